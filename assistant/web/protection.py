"""Security headers, rate limits, and keeping keys out of the log."""

import logging
import re

from flask import Flask, Response, abort, current_app, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

PER_MINUTE = 300

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # Flask-WTF needs the referrer over HTTPS. No other site ever gets one.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    app.extensions["limiter"] = MovingWindowRateLimiter(MemoryStorage())
    app.after_request(_add_headers)


def count_against_limit(what: str) -> None:
    limiter = current_app.extensions["limiter"]
    if not limiter.hit(RateLimitItemPerMinute(PER_MINUTE), what, request.remote_addr or ""):
        abort(429)


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


class KeylessFormatter(logging.Formatter):
    """Flask and waitress both log a failing request's path, which may hold a link's key."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"[0-9a-f]{32}", "<key>", super().format(record))
