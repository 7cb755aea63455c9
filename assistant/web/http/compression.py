"""Fewer bytes on a server's wire: static files lose their comments, and all text is gzipped.

Browsers take brotli only over HTTPS.
"""

import gzip
from functools import lru_cache

from flask import Flask, Response, current_app, request
from rcssmin import cssmin
from rjsmin import jsmin

_WORTH_IT = 500
_MINIFIERS = {"text/css": cssmin, "text/javascript": jsmin}


def install(app: Flask) -> None:
    app.after_request(_compress)


def _compress(response: Response) -> Response:
    """A download that is streamed has no length, and is left as it is."""
    whole = response.status_code != 206 and (response.content_length or 0) > _WORTH_IT
    if not whole or response.mimetype == "image/png":
        return response
    response.direct_passthrough = False
    if response.mimetype in _MINIFIERS and not (current_app.debug or ".min." in request.path):
        response.set_data(_minified(response.mimetype, response.get_data()))
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        # A style sheet or a script is fetched once, and a page at every tap.
        level = 9 if response.mimetype in _MINIFIERS else 6
        response.set_data(gzip.compress(response.get_data(), level, mtime=0))
        response.content_encoding = "gzip"
    return response


@lru_cache(maxsize=64)
def _minified(mimetype: str, source: bytes) -> bytes:
    """rjsmin cannot read a template string within another, so our scripts have none."""
    return bytes(_MINIFIERS[mimetype](source))
