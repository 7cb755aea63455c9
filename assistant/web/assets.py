"""Static files, bundled and compressed once at start and served under their content's hash.

There is no build step. Bundling keeps a cold page within one wave of a browser's six connections.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import zopfli.gzip
from rjsmin import jsmin

from assistant.resources import STATIC

SCRIPTS = (
    *("screen", "retouch", "shield", "kept", "pace", "ask"),
    *("outbox", "live", "cells", "cursor", "keypad", "forms"),
)
STYLES = ("tokens", "layout", "parts", "table", "sheet", "group", "media")

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


@dataclass(frozen=True)
class Asset:
    url: str
    content_type: str
    plain: bytes
    gzipped: bytes


@cache
def assets() -> dict[str, Asset]:
    scripts = [STATIC / "js" / f"{name}.js" for name in SCRIPTS]
    styles = [STATIC / "css" / f"{name}.css" for name in STYLES]
    # The games' pictures are apart from the controls', which are all that some pages need.
    art = [*STATIC.glob("vendor/lucide/art/*.svg"), *STATIC.glob("icons/*.svg")]
    contents = {
        "app.js": f'"use strict";{{{_script(scripts)}}}'.encode(),
        "share.js": _script([STATIC / "js" / "share.js"]).encode(),
        "app.css": _style([*styles, *sorted(STATIC.glob("css/games/*.css"))]).encode(),
        "noscript.css": _style([STATIC / "css" / "noscript.css"]).encode(),
        "icons.svg": _sprite(sorted(STATIC.glob("vendor/lucide/*.svg"))).encode(),
        "art.svg": _sprite(sorted(art)).encode(),
        "htmx.js": (STATIC / "vendor" / "htmx" / "htmx.min.js").read_bytes(),
        **{path.name: path.read_bytes() for path in STATIC.glob("app/*")},
    }
    return {
        name: Asset(
            f"/static/{hashlib.sha256(content).hexdigest()[:8]}/{name}",
            _TYPES[Path(name).suffix],
            content,
            _gzipped(content),
        )
        for name, content in contents.items()
    }


def asset_url(name: str) -> str:
    return assets()[name].url


def icon_url(name: str) -> str:
    sprite = "art.svg" if f'id="{name}"'.encode() in assets()["art.svg"].plain else "icons.svg"
    return f"{asset_url(sprite)}#{name}"


def _gzipped(content: bytes) -> bytes:
    """Zopfli takes 1 kB more off a cold page than zlib. Browsers take brotli only over HTTPS."""
    return bytes(zopfli.gzip.compress(content, numiterations=1))


def _read(paths: list[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _script(paths: list[Path]) -> str:
    """Without comments and needless spaces. rjsmin cannot read a template string within another."""
    return str(jsmin(_read(paths)))


def _style(paths: list[Path]) -> str:
    text = " ".join(re.sub(r"/\*.*?\*/", "", _read(paths), flags=re.DOTALL).split())
    return re.sub(r" ?([{};,>]) ?", r"\1", text).replace(": ", ":").replace(";}", "}")


def _sprite(paths: list[Path]) -> str:
    symbols = []
    for path in paths:
        drawing = re.split(r"<svg[^>]*>|</svg>", _read([path]))[1]
        drawing = re.sub(r"\s*(/?>)\s*", r"\1", drawing.strip())
        symbols.append(f'<symbol id="{path.stem}" viewBox="0 0 24 24">{drawing}</symbol>')
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'
