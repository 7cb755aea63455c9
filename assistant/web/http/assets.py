"""Static files: Flask's own route, the one style sheet, and the icons.

Their prefix holds a hash of them all, so browsers keep them for good, and modules that import each
other are never of two versions.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from flask import Flask, Response, request
from markupsafe import Markup

from assistant.resources import STATIC

# Later files override earlier ones, and listen after them.
_STYLES = (
    *(f"css/{name}.css" for name in ("tokens", "layout", "parts", "table", "sheet", "evening")),
    *("css/media.css", "games/*/*.css", "css/screens/*.css"),
)
_SCRIPTS = (
    *(f"js/{name}.js" for name in ("page", "transport", "screen", "navigation", "outbox")),
    *(f"js/{name}.js" for name in ("waiting", "live", "forms", "files", "cues", "codes", "table")),
    *("js/sheet/*.js", "js/counting.js", "js/scanner.js", "js/reveal.js", "games/*/*.js"),
)


def _files(patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(STATIC.glob(pattern))]


def scripts() -> list[str]:
    """The page names every module, so that none waits for another's imports."""
    return [path.relative_to(STATIC).as_posix() for path in _files(_SCRIPTS)]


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
    app.after_request(_keep_for_good)


def style_sheet() -> Response:
    text = "\n".join(path.read_text("utf-8") for path in _files(_STYLES))
    return Response(text, mimetype="text/css")


@cache
def shapes(name: str) -> Markup:
    """What an icon is drawn with, on a grid of 24, for use inside another drawing."""
    files = [*STATIC.glob(f"icons/{name}.svg"), *STATIC.glob(f"vendor/lucide/**/{name}.svg")]
    inside = re.split("</?svg[^>]*>", files[0].read_text("utf-8"))[1] if files else ""
    return Markup(" ".join(inside.split()))


@cache
def icon(name: str) -> Markup:
    """Drawn in the page, so that a screen pays only for the icons that it shows."""
    return Markup('<svg class="i" viewBox="0 0 24 24" aria-hidden="true">%s</svg>') % shapes(name)


def _keep_for_good(response: Response) -> Response:
    if is_static_request() and response.status_code < 400:
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        # A file that is never asked for twice has no use for these.
        for name in ("ETag", "Last-Modified", "Accept-Ranges", "Content-Disposition"):
            del response.headers[name]
    return response
