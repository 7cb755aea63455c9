"""After a move, every other phone at the table asks for the same screen. It is drawn once."""

import threading
from collections.abc import Hashable

from cachetools import TTLCache
from flask import Response

from assistant.web.signatures import csrf_token

_SECONDS = 2


class SharedScreens:
    """The last moment's screens, each in pieces between the places of its phone's CSRF token."""

    def __init__(self) -> None:
        self._pieces: TTLCache[Hashable, list[bytes]] = TTLCache(256, _SECONDS)
        self._lock = threading.Lock()

    def keep(self, key: Hashable, response: Response) -> None:
        pieces = response.get_data().split(csrf_token().encode())
        with self._lock:
            self._pieces[key] = pieces

    def find(self, key: Hashable) -> Response | None:
        with self._lock:
            pieces = self._pieces.get(key)
        return Response(csrf_token().encode().join(pieces)) if pieces else None
