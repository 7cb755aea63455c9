"""A pocket without a browser, whose errands the test carries as static/pocket/sync.js does."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Flask
from werkzeug.test import Client, TestResponse

from assistant.pocket.bridge import Bridge
from assistant.services.group import groups
from assistant.services.library import Library
from tests.support.visitor import Page, Visitor

ROOT = "https://games.example.test"


def link_to(server: Flask) -> str:
    return f"{ROOT}/g/{groups.host(server.extensions['library']).key}"


class Pocket(Visitor):
    def __init__(self, data: Path) -> None:
        self.data = data
        self.sender, self.token = "me", ""
        self.between_slices: Callable[[], object] = lambda: None
        self._open()

    def _open(self) -> None:
        self.bridge = Bridge(str(self.data), "http://localhost/")
        self.client = Client(self.bridge.wsgi)

    @property
    def library(self) -> Library:
        found: Library = self.bridge.app.extensions["library"]
        return found

    def close(self) -> None:
        self.library.store.close()

    def restart(self) -> None:
        self.close()
        self._open()

    def finish(self, games: int = 1) -> None:
        for _ in range(games):
            self.finished_game({"Ana": 5, "Luis": 3})

    @property
    def is_offered_a_backup(self) -> bool:
        return bool(self.get("/").select("#backup-offer"))

    @property
    def games(self) -> int:
        return len(self.get("/history").tables)

    @property
    def status(self) -> str:
        """What the home screen says of the server."""
        return "".join(self.get("/").texts("#in-step"))

    def sliced(self, path: str, **request: Any) -> TestResponse:
        reply = self.client.post(path, **request)
        while reply.status_code == 202:
            self.between_slices()
            reply = self.client.post("/pocket/errand/more")
        return reply

    def errand(self) -> TestResponse | None:
        errand = self.sliced("/pocket/errand")
        assert errand.status_code in (200, 204)
        return errand if errand.status_code == 200 else None

    def tell(self, errand: TestResponse, status: int, slip: str = "", body: bytes = b"") -> float:
        """The seconds that the phone would wait."""
        path = f"/pocket/errand/{errand.headers['X-Errand']}/{status}"
        told = self.sliced(path, headers={"X-Sync": slip}, data=body)
        return float(json.loads(told.data)["wait"])

    def hand_over(self, errand: TestResponse, reply: TestResponse) -> float:
        return self.tell(errand, reply.status_code, reply.headers["X-Sync"], reply.data)

    def sync(self, server: Flask) -> list[tuple[bytes, bytes]]:
        """Until the phone would wait. What went out and what came back, for each errand."""
        trips: list[tuple[bytes, bytes]] = []
        while errand := self.errand():
            reply = carry(errand, server)
            trips.append((errand.data, reply.data))
            assert len(trips) < 200, "It never comes to rest"
            if self.hand_over(errand, reply):
                break
        return trips

    def scan(self, server: Flask, link: str = "") -> Page:
        """The screen that asks whether to link."""
        self.post("/scan", {"code": link or link_to(server)})
        if errand := self.errand():
            self.hand_over(errand, carry(errand, server))
        return self.get("/pocket/link")

    def agree(self, offer: Page, *, are_the_same: bool = True) -> Page:
        """The same answer goes for each question of who is who."""
        who = {
            each.attrs["name"]: each.css_first("[selected]").attrs["value"] * are_the_same
            for each in offer.select("#agree select")
        }
        return self.post("/pocket/link", {"offer": offer.field("offer"), **who})

    def link(self, server: Flask, link: str = "") -> None:
        self.agree(self.scan(server, link))
        self.sync(server)


def carry(errand: TestResponse, server: Flask) -> TestResponse:
    headers = {name: errand.headers[name] for name in ("Authorization", "Content-Type", "X-Sync")}
    return server.test_client().post(errand.headers["Location"], headers=headers, data=errand.data)
