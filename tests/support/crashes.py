"""Kill a real server at random moments, and check that it has kept what it acknowledged.

    python -m tests.support.crashes --kills 200

The seed fixes the moves and the delays. Where a kill falls within a request is up to the scheduler.
"""

import json
import random
import shutil
import sqlite3
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict, dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

import click
from selectolax.lexbor import LexborHTMLParser, LexborNode

from assistant.games.timeline import MAX_ENTRIES
from assistant.store.folder import DATABASE
from tests.support.server import Server

NAMES = ("Ana", "Luis", "Marta", "Pau")
LONGEST_LIFE = 0.5
"""Seconds from when the writers start to the kill, at most."""
MOST_PER_LIFE = 250
"""Submissions of one writer, so that even a very fast server cannot fill a table."""


class Reply(NamedTuple):
    status: int
    text: str
    location: str

    def select(self, selector: str) -> list[LexborNode]:
        return LexborHTMLParser(self.text).css(selector)


class Client:
    """Plain HTTP to a server on loopback, with a cookie and a CSRF token."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.cookie = ""
        self.token = ""

    def join_host(self) -> Self:
        self.request(f"/g/{self.server.key}")
        return self.visit()

    def visit(self) -> Self:
        self.token = self.request("/data").select("[name=csrf_token]")[0].attrs.sget("value")
        return self

    def request(
        self, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> Reply:
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=300)) as connection:
            method = "GET" if body is None else "POST"
            connection.request(method, path, body, {"Cookie": self.cookie, **(headers or {})})
            reply = connection.getresponse()
            self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return Reply(reply.status, reply.read().decode(), reply.getheader("Location", ""))

    def post(self, path: str, fields: Mapping[str, object]) -> Reply:
        body = urlencode({"csrf_token": self.token, **fields}, doseq=True).encode()
        return self.request(path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def upload(self, content: bytes) -> Reply:
        """Send a file as the form at /data does."""
        part = "--edge\r\nContent-Disposition: form-data; name="
        head = f'{part}"csrf_token"\r\n\r\n{self.token}\r\n{part}"file"; filename="a.json"\r\n\r\n'
        body = b"".join([head.encode(), content, b"\r\n--edge--\r\n"])
        return self.request("/data", body, {"Content-Type": "multipart/form-data; boundary=edge"})

    def open_sheet(self, names: Sequence[str] = NAMES) -> str:
        """The path of a new Carnuta table that is only scored."""
        return self.post("/new/carnuta?score=1", {"name": names}).location


class BrokenPromise(Exception):
    """The server lost, doubled, reordered or refused something."""


class Stored(NamedTuple):
    table: str
    value: str | int
    """A note's text, or a cell's points."""


class Submission(NamedTuple):
    table: str
    fields: dict[str, object]
    moves: list[Stored]


class Writer:
    """A phone's outbox: one submission at a time, sent with the same `sid` until it is answered."""

    def __init__(self, server: Server, seat: int, chance: random.Random) -> None:
        self.client = Client(server).join_host()
        self.seat = seat
        self.chance = chance
        self.answered = 0
        self.acknowledged: list[Stored] = []
        self.waiting: Submission | None = None

    def write(self, table: str) -> None:
        for _ in range(MOST_PER_LIFE):
            self.waiting = self.waiting or self._next(table)
            try:
                self.flush()
            except (OSError, HTTPException):
                return

    def flush(self) -> None:
        if self.waiting:
            reply = self.client.post(self.waiting.table, self.waiting.fields)
            # The server was too busy to store it, and asks for it again.
            if reply.status == 503:
                return
            if reply.status != 303:
                raise BrokenPromise(f"{self.waiting.fields} was answered with {reply.status}")
            self.acknowledged += self.waiting.moves
            self.answered += 1
            self.waiting = None

    def _next(self, table: str) -> Submission:
        sid = f"{self.seat}.{self.answered}"
        if self.chance.random() < 0.5:
            # Only its `sid` keeps a note that is sent again from being stored again.
            fields = {"sid": sid, "act": urlencode({"do": "annotate", "note": sid})}
            return Submission(table, dict(fields), [Stored(table, sid)])
        # Two entries in one transaction: both must be there, or neither.
        points = self.answered % 999 + 1
        cells = {f"c-{self.seat}-day1": points, f"c-{self.seat}-day2": -points}
        moves = [Stored(table, value) for value in cells.values()]
        return Submission(table, {"sid": sid, **cells}, moves)


@dataclass
class Figures:
    kills: int = 0
    submissions: int = 0
    entries: int = 0
    cut_off: int = 0
    """Submissions that had no answer at a kill, and were sent again."""
    stored_unanswered: int = 0
    """Those of them that the server had already stored."""


def stored_moves(data: Path) -> dict[int, list[Stored]]:
    """Each seat's moves. It reads a copy, so that recovering the real files is left to `serve`."""
    with TemporaryDirectory() as scratch:
        for file in data.glob(f"{DATABASE}*"):
            shutil.copy(file, scratch)
        with closing(sqlite3.connect(Path(scratch, DATABASE))) as db:
            if (verdict := db.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
                raise BrokenPromise(f"integrity_check says {verdict}")
            if db.execute(
                """SELECT 1 FROM tables JOIN entries ON table_id = id GROUP BY id
                HAVING length != count(*) OR length != max(number)"""
            ).fetchall():
                raise BrokenPromise("A table's entries are not numbered from 1 to its length")
            rows = db.execute(
                "SELECT key, move FROM tables JOIN entries ON table_id = id ORDER BY id, number"
            ).fetchall()
    moves: dict[int, list[Stored]] = {seat: [] for seat in range(len(NAMES))}
    for key, text in rows:
        move: dict[str, Any] = json.loads(text)
        if move["do"] == "annotate":
            moves[int(move["note"].partition(".")[0])].append(Stored(f"/t/{key}", move["note"]))
        elif move["do"] == "score":
            moves[move["seat"]].append(Stored(f"/t/{key}", move["points"]))
    return moves


def check(stored: Sequence[Stored], acknowledged: Sequence[Stored], waiting: list[Stored]) -> bool:
    """Whether the unanswered submission is stored too. Any other difference is a fault."""
    if list(stored) not in ([*acknowledged], [*acknowledged, *waiting]):
        raise BrokenPromise(
            f"{len(acknowledged)} moves were acknowledged, ending in {acknowledged[-3:]}, "
            f"but {len(stored)} are stored, ending in {stored[-3:]}"
        )
    return len(stored) > len(acknowledged)


def crash(data: Path, kills: int, seed: int) -> Figures:
    chance, figures = random.Random(seed), Figures()
    with ThreadPoolExecutor(len(NAMES)) as pool, Server(data) as server:
        writers = [
            Writer(server, seat, random.Random(chance.random())) for seat in range(len(NAMES))
        ]
        table, room = "", 0
        for _ in range(kills):
            if room < 2 * (MOST_PER_LIFE + 1) * len(writers):
                table, room = writers[0].client.open_sheet(), MAX_ENTRIES - 1
            writing = [pool.submit(writer.write, table) for writer in writers]
            time.sleep(chance.uniform(0, LONGEST_LIFE))
            server.kill()
            figures.kills += 1
            for each in writing:
                each.result()
            if "Traceback" in server.output:
                raise BrokenPromise(server.output)
            stored = stored_moves(data)
            for writer in writers:
                waiting = writer.waiting.moves if writer.waiting else []
                figures.cut_off += bool(waiting)
                figures.stored_unanswered += check(
                    stored[writer.seat], writer.acknowledged, waiting
                )
            used = sum(move.table == table for moves in stored.values() for move in moves)
            room = MAX_ENTRIES - 1 - used
            server.start()
        for writer in writers:
            writer.flush()
    stored = stored_moves(data)
    for writer in writers:
        check(stored[writer.seat], writer.acknowledged, [])
        figures.submissions += writer.answered
        figures.entries += len(writer.acknowledged)
    return figures


@click.command(help="Kill a real server at random moments, and check what it has kept.")
@click.option("--kills", default=20, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(kills: int, seed: int) -> None:
    with TemporaryDirectory() as folder:
        try:
            figures = crash(Path(folder, "data"), kills, seed)
        except BrokenPromise as fault:
            raise click.ClickException(str(fault)) from None
    for name, value in asdict(figures).items():
        click.echo(f"{name.replace('_', ' ')}: {value}")
    click.echo("Every acknowledged move is stored once and in order, and the database is sound.")


if __name__ == "__main__":
    main()
