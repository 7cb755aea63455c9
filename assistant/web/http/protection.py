"""Security headers, rate limits, and keeping keys out of the log."""

import logging
import re

from flask import Flask, Response, abort, request

from assistant.web.hosts import current_host
from assistant.web.http.assets import build, is_static_request

PER_MINUTE = 300

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # Flask-WTF needs the referrer over HTTPS. No other site ever gets one.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    app.after_request(_add_headers)


def our_mark() -> dict[str, str]:
    """It tells our replies from those of a proxy or a Wi-Fi sign-in page."""
    return {"X-Sobremesa": build()}


def count_against_limit(what: str) -> None:
    if not current_host().allows(what, request.remote_addr or "", PER_MINUTE):
        abort(429)


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS if is_static_request() else HEADERS | our_mark())
    response.headers.setdefault("Cache-Control", "no-store")
    return response


class KeylessFormatter(logging.Formatter):
    """Flask and waitress both log a failing request's path, which may hold a link's key."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"[0-9a-f]{32}", "<key>", super().format(record))
