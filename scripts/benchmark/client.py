"""The requests that a phone's script makes, over one kept-alive loopback connection."""

import asyncio
import gzip
import re
import secrets
import sys
import time
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.server import Server

NAMES = ("Ana", "Luis", "Marta", "Íñigo")
# Turns that never end the game, so that a table can grow as long as is needed.
TURNS = {
    "carnuta": ("take_card", "take_runes", "end_turn"),
    "gatitos": ("play_ingredient", "end_turn"),
}


def bare_server(folder: Path) -> Server:
    return Server(folder / "bare", command=(sys.executable, "-m", "scripts.benchmark.bare"))


class Reply(NamedTuple):
    status: int
    head: str
    html: str
    milliseconds: float


class Client:
    def __init__(self, server: Server, game: str = "carnuta") -> None:
        self.server = server
        self.game = game
        self.cookie = ""
        self.table = "/t/none"
        self.shown = dict.fromkeys(("csrf_token", "seen", "step", "data-version"), "0")
        self._sids = (f"{sender}.{n}" for sender in [secrets.token_hex(4)] for n in count())
        self._turn = cycle(TURNS[game])
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, path: str, form: object = None, header: str = "") -> Reply:
        self._streams = self._streams or await asyncio.open_connection(
            "127.0.0.1", self.server.port
        )
        reader, writer = self._streams
        body = urlencode(form, doseq=True) if isinstance(form, dict) else ""
        started = time.perf_counter()
        writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: table.test\r\n{header}"
            f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip\r\nAccept-Language: es\r\n"
            "HX-Request: true\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 30)).decode()
        length = re.search(r"Content-Length: (\d+)", head)
        content = await reader.readexactly(int(length[1])) if length else b""
        milliseconds = (time.perf_counter() - started) * 1000
        if "Connection: close" in head:
            self.close()
        html = (gzip.decompress(content) if "Encoding: gzip" in head else content).decode()
        if cookie := re.search(r"Set-Cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        # A parser here would take the cores from the server that is being timed.
        self.shown |= re.findall(r'(csrf_token|seen|step|data-version)(?:" value)?="(.*?)"', html)
        if version := re.search(r"X-Version: (\S+)", head):
            self.shown["data-version"] = version[1]
        return Reply(int(head[9:12]), head, html, milliseconds)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def open_table(self) -> None:
        await self.request(f"/new/{self.game}")
        form = {"csrf_token": self.shown["csrf_token"], "name": NAMES}
        self.table = re.findall(
            r"Location: (\S+)", (await self.request(f"/new/{self.game}", form)).head
        )[0]
        await self.request(self.table)
        await self.send({"act": "do=start&seat=0"})

    async def send(self, fields: dict[str, str]) -> Reply:
        form = self.shown | fields | {"sid": next(self._sids)}
        reply = await self.request(self.table, form, self._seen)
        if reply.status != 200:
            raise RuntimeError(f"{fields} was answered with {reply.status}")
        return reply

    async def move(self) -> Reply:
        return await self.send({"act": f"do={next(self._turn)}"})

    async def poll(self) -> Reply:
        return await self.request(self.table, header=self._seen)

    @property
    def _seen(self) -> str:
        return f"X-Seen: {self.shown['data-version']}\r\n"
