"""A table's moves while two other groups each import 20 MB."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from scripts.benchmark.client import Client
from tests.support import crashes, histories
from tests.support.server import Server

MEGABYTES = 20
_BYTES_A_GAME = 11_000


def run(folder: Path) -> list[str]:
    backup = "".join(histories.long_backup(MEGABYTES * 1_000_000 // _BYTES_A_GAME + 1)).encode()
    with Server(folder / "ours") as server:
        times = asyncio.run(_moves_during(server, backup))
    return [
        f"During two imports of {len(backup) / 1e6:.0f} MB: {len(times)} moves, "
        f"median {median(times):.0f} ms, worst {max(times):.0f} ms"
    ]


def _import(server: Server, backup: bytes) -> None:
    reply = crashes.Client(server).visit().upload(backup)
    if "Games added" not in reply.text:
        raise RuntimeError(f"An import was answered with {reply.status}")


async def _moves_during(server: Server, backup: bytes) -> list[float]:
    table, times = Client(server), []
    await table.open_table()
    with ThreadPoolExecutor() as pool:
        imports = [pool.submit(_import, server, backup) for _ in range(2)]
        while not all(each.done() for each in imports):
            times.append((await table.move()).milliseconds)
            await asyncio.sleep(0.2)
    for each in imports:
        each.result()
    return times
