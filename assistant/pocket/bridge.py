"""What the worker calls. It does a browser's part: it keeps the cookie and follows redirects."""

import json
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.test import Client

from assistant.games.reasons import Reason
from assistant.pocket import copies
from assistant.pocket.host import PocketHost
from assistant.store.failures import StoreFailure
from assistant.web.app import create_app
from assistant.web.settings import Settings

COOKIE = "sobremesa"

log = logging.getLogger(__name__)


class Bytes(Protocol):
    """A JavaScript Uint8Array."""

    def to_bytes(self) -> bytes: ...


class Bridge:
    def __init__(self, folder: str, root: str, cookie: str = "") -> None:
        """`root` is the site's address, and `cookie` what the last answer said that it was."""
        self._settings = Settings(Path(folder))
        self._root = root
        self.app = self._create_app()
        # Werkzeug's client is the library's way to call a WSGI app with no socket.
        self._client = Client(self.wsgi)
        self._domain = urlsplit(root).hostname or ""
        self._path = urlsplit(root).path.rstrip("/") or "/"
        if cookie:
            self._client.set_cookie(COOKIE, cookie, domain=self._domain, path=self._path)

    def answer(self, method: str, url: str, headers: str, body: Bytes | None) -> tuple[str, bytes]:
        """The reply's head, as JSON, and its body. `headers` is JSON too: a list of pairs."""
        path, _, query = url.partition("#")[0].removeprefix(self._root).partition("?")
        reply = self._client.open(
            f"/{path}",
            base_url=self._root,
            query_string=query,
            method=method,
            headers=json.loads(headers),
            data=body.to_bytes() if body is not None else b"",
            follow_redirects=True,
            buffered=True,
        )
        cookie = self._client.get_cookie(COOKIE, self._domain, self._path)
        head = {
            "status": reply.status_code,
            "url": reply.request.url if reply.history else url,
            "headers": list(reply.headers),
            "cookie": cookie.value if cookie else "",
        }
        return json.dumps(head), reply.get_data()

    def no_room(self, headers: str) -> tuple[str, bytes]:
        """The answer when the app has written, but the browser has had no room to keep it."""
        return self.answer("GET", f"{self._root}pocket/no-room", headers, None)

    def wsgi(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        # The app remembers games, and a restored database has others under the same ids.
        if self.app.config.get("DATABASE_REPLACED"):
            self.app = self._create_app()
        return self.app(environ, start)

    def _create_app(self) -> Flask:
        try:
            return create_app(self._settings, PocketHost())
        except StoreFailure as failure:
            if failure.code != Reason.DATABASE_DAMAGED:
                raise
            log.warning("The database is damaged, and is set aside: %s", failure.__cause__)
            copies.set_aside_damaged(self._settings.data)
            return create_app(self._settings, PocketHost())
