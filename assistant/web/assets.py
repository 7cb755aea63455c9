"""Static files: Flask's own route, and the two files that are put together from many.

Their prefix holds a hash of them all, so browsers keep them for good, and modules that import each
other are never of two versions.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from flask import Flask, Response, request

from assistant.resources import STATIC

STYLES = ("tokens", "layout", "parts", "table", "sheet", "group", "media")
# A page names every module that it starts with, so that none waits for another's imports.
MODULES = (
    *("page.js", "transport.js", "screen.js", "navigation.js", "outbox.js"),
    *("waiting.js", "live.js", "forms.js", "sheet/cells.js", "sheet/keypad.js"),
)


@cache
def build() -> str:
    digest = hashlib.sha256()
    for path in sorted(path for path in STATIC.rglob("*") if path.is_file()):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:8]


def url_prefix() -> str:
    return f"/static/{build()}"


def is_static_request() -> bool:
    return request.path.startswith(url_prefix())


def install(app: Flask) -> None:
    app.add_url_rule(f"{url_prefix()}/app.css", view_func=style_sheet)
    app.add_url_rule(f"{url_prefix()}/icons.svg", view_func=icon_sprite)
    app.after_request(_keep_for_good)


def style_sheet() -> Response:
    """The shared sheets in their order, then each game's."""
    shared = [STATIC / "css" / f"{name}.css" for name in STYLES]
    sheets = _texts([*shared, *sorted(STATIC.glob("css/games/*.css"))])
    return Response("\n".join(sheets.values()), mimetype="text/css")


def icon_sprite() -> Response:
    """Every icon as a `<symbol>` with its file's name."""
    files = [*STATIC.glob("vendor/lucide/**/*.svg"), *STATIC.glob("icons/*.svg")]
    symbols = [
        f'<symbol id="{path.stem}" viewBox="0 0 24 24">{re.split("</?svg[^>]*>", text)[1]}</symbol>'
        for path, text in _texts(sorted(files)).items()
    ]
    sprite = f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'
    return Response(sprite, mimetype="image/svg+xml")


def _texts(paths: Iterable[Path]) -> dict[Path, str]:
    return {path: path.read_text(encoding="utf-8") for path in paths}


def _keep_for_good(response: Response) -> Response:
    if is_static_request() and response.status_code < 400:
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        # A file that is never asked for twice has no use for these.
        for name in ("ETag", "Last-Modified", "Accept-Ranges", "Content-Disposition"):
            del response.headers[name]
    return response
