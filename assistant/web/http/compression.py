"""A server gzips its text. Browsers take brotli only over HTTPS."""

import gzip

from flask import Flask, Response, request

_WORTH_IT = 500


def install(app: Flask) -> None:
    app.after_request(_compress)


def _compress(response: Response) -> Response:
    """A download that is streamed has no length, and is left as it is."""
    whole = response.status_code != 206 and (response.content_length or 0) > _WORTH_IT
    if not whole or response.mimetype == "image/png":
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.content_encoding = "gzip"
    return response
