"""A phone sends the same cookie, and needs the same CSRF token, all game long.

Checking the one and signing the other would be a third of a poll's work, so both are remembered.
"""

import threading
from copy import deepcopy
from typing import Any

from cachetools import TTLCache
from flask import Flask, Request, current_app, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import generate_csrf

_PHONES, _SECONDS = 1024, 600


class Signatures(SecureCookieSessionInterface):
    """Only a cookie whose signature held is remembered, and by its whole text."""

    def __init__(self) -> None:
        self._cookies: TTLCache[str, dict[str, Any]] = TTLCache(_PHONES, _SECONDS)
        self._tokens: TTLCache[str | None, str] = TTLCache(_PHONES, _SECONDS)
        self._lock = threading.Lock()

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        with self._lock:
            known = self._cookies.get(cookie)
        if known is not None:
            return self.session_class(deepcopy(known))
        if opened := super().open_session(app, request):
            with self._lock:
                self._cookies[cookie] = deepcopy(dict(opened))
        return opened

    def token(self) -> str:
        with self._lock:
            token = self._tokens.get(session.get("csrf_token"))
            if token is None:
                # This gives the session its secret, if it had none.
                token = str(generate_csrf())
                self._tokens[session["csrf_token"]] = token
        return token


def csrf_token() -> str:
    signatures: Signatures = current_app.extensions["signatures"]
    return signatures.token()
