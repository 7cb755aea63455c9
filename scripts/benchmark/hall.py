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

from scripts.benchmark.client import Client, bare_server
from scripts.server import Server

TABLES, PHONES, SECONDS, MOVE_EVERY = 100, 4, 60, 5
ROUNDS = 3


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
    """Several halls, in turns with the bare route: one stall of the disk can set a minute's p95."""
    ratios = []
    for number in range(ROUNDS):
        own = folder / str(number)
        own.mkdir()
        with bare_server(own) as server:
            bare = asyncio.run(_hall(server, real=False))
        yield f"Hall, bare route: {bare}"
        with Server(own / "ours") as server:
            ours = asyncio.run(_hall(server, real=True))
        ratios.append(ours.p95 / bare.p95)
        yield f"Hall, ours: {ours}, {ratios[-1]:.1f}x the bare route's; {ours.lost} lost"
    yield f"Hall, the median of {ROUNDS}: {median(ratios):.1f}x"


async def _hall(server: Server, *, real: bool) -> Tally:
    tables = [[Client(server) for _ in range(PHONES)] for _ in range(TABLES)]
    for first, *guests in tables if real else ():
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
    for first, *_ in tables if real else ():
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
