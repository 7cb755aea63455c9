"""Flask's signed cookie, with no trust in the server's clock.

The cookie is a phone's only key to its group, and a Raspberry Pi has no clock of its own: after a
power cut it starts in the past.
"""

from datetime import UTC, datetime

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

# Browsers cut this to 400 days by their own clock. Opening a table renews it.
_FAR_OFF = datetime(2999, 1, 1, tzinfo=UTC)


class ClocklessSessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """As Flask does, but without a `max_age`, which also refuses a cookie from the future."""
        serializer = self.get_signing_serializer(app)
        cookie = request.cookies.get(self.get_cookie_name(app))
        try:
            return self.session_class(serializer.loads(cookie) if serializer and cookie else None)
        except BadSignature:
            return self.session_class()

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return _FAR_OFF

    def get_cookie_path(self, app: Flask) -> str:
        """Two Sobremesas under one name must not overwrite each other's cookie."""
        return request.script_root or "/"
