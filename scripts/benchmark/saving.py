"""One client saving a move: against the bare route, and in a game ten times as long."""

import asyncio
from pathlib import Path
from statistics import median

from scripts.benchmark.client import Client, bare_server
from tests.support.server import Server

TABLES, MOVES = 10, 30


def run(folder: Path) -> list[str]:
    with Server(folder / "ours") as ours, bare_server(folder) as bare:
        return asyncio.run(_measure(ours, bare))


async def _grow(client: Client, entries: int) -> None:
    while int(client.shown["seen"]) < entries:
        await client.move()


async def _measure(ours: Server, bare: Server) -> list[str]:
    times: dict[str, list[float]] = {name: [] for name in ("bare", "usual", "long", "cats", "cell")}
    long, yardstick = Client(ours), Client(bare)
    await long.open_table()
    await _grow(long, 1499)
    for _ in range(TABLES):
        usual, sheet, cats = Client(ours), Client(ours), Client(ours, "gatitos")
        for client in (usual, sheet, cats):
            await client.open_table()
            await _grow(client, 149)
        await sheet.send({"act": "do=to_scoring"})
        # In turns, so that whatever else the machine does weighs on all alike.
        for n in range(MOVES):
            for name, client in zip(times, (yardstick, usual, long, cats), strict=False):
                times[name].append((await client.move()).milliseconds)
            cell = {f"c-{n % 4}-day{n // 4 % 4 + 1}": f"2x{n}+1"}
            times["cell"].append((await sheet.send(cell)).milliseconds)
    bare_ms, move, late, gatitos, typed = map(median, times.values())
    return [
        f"Bare route: {bare_ms:.2f} ms",
        f"A Carnuta move at 150 entries: {move:.2f} ms, {move / bare_ms:.1f}x the bare route",
        f"A Gatitos move: {gatitos:.2f} ms, {gatitos / bare_ms:.1f}x the bare route",
        f"A cell at 150 entries: {typed:.2f} ms, {typed / bare_ms:.1f}x the bare route",
        f"A move at 1,500 entries: {late:.2f} ms, {late / move:.1f}x that at 150",
    ]
