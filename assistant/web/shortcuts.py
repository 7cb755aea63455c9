"""The two commonest requests, answered before Flask: an unchanged poll, and a static file."""

from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from assistant.services.library import Library
from assistant.store.failures import StoreFailure
from assistant.web.assets import assets


class Shortcuts:
    def __init__(self, app: WSGIApplication, library: Library) -> None:
        self.app = app
        self.library = library
        self.files = {asset.url: asset for asset in assets().values()}

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if environ["REQUEST_METHOD"] != "GET":
            return self.app(environ, start)
        if self._unchanged(path, environ.get("HTTP_X_SEEN")):
            start("204 No Content", [("Cache-Control", "no-store")])
            return []
        asset = self.files.get(path)
        if asset is None:
            return self.app(environ, start)
        zipped = "gzip" in environ.get("HTTP_ACCEPT_ENCODING", "")
        body = asset.gzipped if zipped else asset.plain
        headers = [
            ("Content-Type", asset.content_type),
            ("Content-Length", str(len(body))),
            ("Cache-Control", "max-age=31536000, immutable"),
            ("Vary", "Accept-Encoding"),
        ]
        start("200 OK", headers + [("Content-Encoding", "gzip")] * zipped)
        return [body]

    def _unchanged(self, path: str, seen: str | None) -> bool:
        if seen and path.startswith("/t/"):
            with suppress(StoreFailure):
                return seen == self.library.version(path.split("/")[2])
        return False
