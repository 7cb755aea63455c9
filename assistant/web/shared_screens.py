"""After a move, every other phone at the table asks for the same screen. It is drawn once."""

import threading
from collections.abc import Hashable

from cachetools import TTLCache
from flask import Response
from flask_wtf.csrf import generate_csrf

_SECONDS = 2


class SharedScreens:
    """The last moment's screens, each in pieces between the places of its phone's CSRF token."""

    def __init__(self) -> None:
        self._pieces: TTLCache[Hashable, list[bytes]] = TTLCache(256, _SECONDS)
        self._lock = threading.Lock()

    def keep(self, key: Hashable, response: Response) -> None:
        with self._lock:
            self._pieces[key] = response.get_data().split(generate_csrf().encode())

    def find(self, key: Hashable) -> Response | None:
        with self._lock:
            pieces = self._pieces.get(key)
        return Response(generate_csrf().encode().join(pieces)) if pieces else None
