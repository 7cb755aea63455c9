"""A convention hall: 100 tables of 4 phones that poll each second, and a move at each every 5 s."""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

import psutil

from scripts.benchmark.client import Client
from tests.support.server import Server

TABLES, PHONES, SECONDS, MOVE_EVERY = 100, 4, 60, 5


@dataclass
class Tally:
    moves: list[float] = field(default_factory=list)
    polls: int = 0
    errors: int = 0
    lost: int = 0
    megabytes: float = 0

    @property
    def p95(self) -> float:
        return quantiles(self.moves, n=20)[-1]

    def __str__(self) -> str:
        return (
            f"{len(self.moves)} moves, {self.polls} polls, {self.errors} errors, "
            f"{self.megabytes:.0f} MB at most; "
            f"a move {median(self.moves):.1f} ms, p95 {self.p95:.1f} ms"
        )


def run(folder: Path) -> Iterator[str]:
    with Server(folder / "ours") as server:
        tally = asyncio.run(_hall(server))
    yield f"Hall: {tally}; {tally.lost} lost"


async def _hall(server: Server) -> Tally:
    tables = [[Client(server) for _ in range(PHONES)] for _ in range(TABLES)]
    for first, *guests in tables:
        await first.open_table()
        for guest in guests:
            guest.table = first.table
            await guest.request(guest.table)
    tally, chance, start = Tally(), random.Random(1), time.monotonic() + 1
    phones = [
        _phone(
            phone, tally, start + chance.random(), None if seat else chance.randrange(MOVE_EVERY)
        )
        for table in tables
        for seat, phone in enumerate(table)
    ]
    await asyncio.gather(_watch_memory(server, tally), *phones)
    for first, *_ in tables:
        stored = json.loads((await first.request(first.table + "/record.json")).html)["moves"]
        tally.lost += abs(1 + SECONDS // MOVE_EVERY - len(stored))
    return tally


async def _phone(client: Client, tally: Tally, start: float, moves_at: int | None) -> None:
    for second in range(SECONDS):
        try:
            await asyncio.sleep(start + second - time.monotonic())
            tally.errors += (await client.poll()).status not in (200, 204)
            tally.polls += 1
            if second % MOVE_EVERY == moves_at:
                await asyncio.sleep(start + second + 0.5 - time.monotonic())
                tally.moves.append((await client.move()).milliseconds)
        except (OSError, EOFError, RuntimeError):
            tally.errors += 1
            client.close()


async def _watch_memory(server: Server, tally: Tally) -> None:
    process = psutil.Process(server.process.pid)
    for _ in range(SECONDS):
        await asyncio.sleep(1)
        tally.megabytes = max(tally.megabytes, process.memory_info().rss / 1e6)
