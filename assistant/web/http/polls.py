"""The commonest request by far, a poll that finds no change, is answered before Flask."""

from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from assistant.services.library import Library
from assistant.store.failures import StoreFailure
from assistant.web.http.protection import our_mark


class UnchangedPolls:
    def __init__(self, app: WSGIApplication, library: Library) -> None:
        self.app = app
        self.library = library

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if not self._unchanged(environ):
            return self.app(environ, start)
        start("204 No Content", [("Cache-Control", "no-store"), *our_mark().items()])
        return []

    def _unchanged(self, environ: WSGIEnvironment) -> bool:
        path, seen = environ.get("PATH_INFO", ""), environ.get("HTTP_X_SEEN")
        if seen and environ["REQUEST_METHOD"] == "GET" and path.startswith("/t/"):
            with suppress(StoreFailure):
                return bool(seen == self.library.version(path.split("/")[2]))
        return False
