"""The group's pages with 1,000 games and with 10,000."""

import asyncio
import json
import subprocess
from pathlib import Path
from statistics import median

from scripts.benchmark.client import Client
from tests.support import histories
from tests.support.server import COMMAND, Server

PAGES = ("/", "/history", "/history?game=gatitos&player=1", "/stats/carnuta", "/stats/gatitos")
TRIES = 30


def run(folder: Path) -> list[str]:
    for games in (1_000, 10_000):
        file = folder / "backup.json"
        file.write_text(json.dumps(histories.backup(games)))
        command = [*COMMAND, "import", str(file), "--data", str(folder / str(games))]
        subprocess.run(command, check=True, capture_output=True)
    with Server(folder / "1000") as small, Server(folder / "10000") as large:
        return asyncio.run(_measure([Client(small), Client(large)]))


async def _measure(clients: list[Client]) -> list[str]:
    for client in clients:
        await client.request(f"/g/{client.server.key}")
    lines = []
    for page in PAGES:
        replies = [[await client.request(page) for client in clients] for _ in range(TRIES)]
        if any(
            reply.status != 200 or "Ana" not in reply.html for pair in replies for reply in pair
        ):
            raise RuntimeError(f"{page} did not show the group's games")
        small, large = (median(r.milliseconds for r in each) for each in zip(*replies, strict=True))
        lines.append(
            f"{page}: {small:.1f} ms, {large:.1f} ms with 10,000 games, {large / small:.1f}x"
        )
    return lines
