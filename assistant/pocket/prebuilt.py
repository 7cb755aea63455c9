"""What the app makes once, during the build, so that no phone has to wait for it."""

import html
import json
import re
import tempfile
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Flask, Response
from werkzeug.test import Client

from assistant.formats.files import MAX_FILE_MB
from assistant.pocket.host import COMPILED_TEMPLATES, PocketHost
from assistant.resources import STATIC
from assistant.web.app import create_app
from assistant.web.http import assets
from assistant.web.http.pages import render
from assistant.web.settings import Settings
from assistant.words.language import LANGUAGES

ROOT = "/POCKET-ROOT"
"""It stands for the site's path, which only the browser knows."""
NONCE = "POCKET-NONCE"
"""It stands for a form's nonce, which no two phones may share."""

_EARLY = re.compile(rf"{ROOT}/((learn|rules|new)/\w+)?")
"""The screens that are the same for everyone who has no game yet."""


def write(site: Path) -> None:
    """The compiled templates beside the app, and in `site` the shell and the static files."""
    COMPILED_TEMPLATES.mkdir()
    with tempfile.TemporaryDirectory() as data:
        app = create_app(Settings(Path(data)), PocketHost())
        for template in app.jinja_env.list_templates(["html", "svg", "txt"]):
            app.jinja_env.get_template(template)
        files = {"index.html": _shell(app), "manifest.json": _manifest(app)}
        files |= {f"early/{code}": _early_screens(app, code) for code in LANGUAGES}
        files |= {path[1:]: _get(app, path) for path in _static_paths()}
        app.extensions["library"].store.close()
    for path, content in files.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_bytes(content)


def _shell(app: Flask) -> bytes:
    """It carries the screens that static/pocket/screens.js shows before Python has started."""
    pages: dict[str, dict[str, str]] = {}
    scripts = sorted(path.name for path in STATIC.glob("pocket/*.js"))
    modules = [f"pocket/{name}" for name in scripts if name not in ("rescue.js", "sw.js")]

    def draw(name: str) -> Response:
        extra = {"pages": pages, "modules": modules} if name == "shell" else {}
        return render(f"pocket/{name}.html", 200, most_mb=MAX_FILE_MB, **extra)

    app.add_url_rule("/draw/<name>", view_func=draw)
    for code in LANGUAGES:
        pages[code] = {"home": _get(app, "/", code).decode()}
        for name in ("blank", "status", "loading"):
            pages[code][name] = _get(app, f"/draw/{name}", code, partial=True).decode()
    # The shell's own addresses become relative. Those in its JSON, whose quotes are escaped, stay.
    return _get(app, "/draw/shell").replace(f'="{ROOT}/'.encode(), b'="./')


def _early_screens(app: Flask, language: str) -> bytes:
    """By address, for static/pocket/early.js: those that links lead to from the home screen."""
    screens: dict[str, str] = {}
    found = [f"{ROOT}/"]
    while found:
        address = urlsplit(found.pop())
        # These say where the reader came from, and the page puts that in by itself.
        query = [pair for pair in parse_qsl(address.query) if pair[0] not in ("back", "phase")]
        link = address._replace(query=urlencode(query), fragment="").geturl()
        if link not in screens and _EARLY.fullmatch(address.path):
            drawn = _get(app, link.removeprefix(ROOT), language, partial=True).decode()
            screens[link] = re.sub(r"\bonly-[0-9a-f]{12}\b", NONCE, drawn)
            found += map(html.unescape, re.findall(f'href="({ROOT}/[^"]*)"', drawn))
    return json.dumps(screens).encode()


def _manifest(app: Flask) -> bytes:
    manifest = json.loads(_get(app, "/manifest.json").decode().replace(ROOT, "."))
    # An id is read against the origin, which other sites may share. It defaults to the start.
    del manifest["id"]
    return json.dumps(manifest | {"start_url": "./"}).encode()


def _static_paths() -> list[str]:
    """Those that a page can ask for: the icons are drawn in the pages."""
    files = [path.relative_to(STATIC) for path in STATIC.rglob("*") if path.is_file()]
    names = [file.as_posix() for file in files if file.suffix != ".svg" or file.parts[0] == "app"]
    return [f"{assets.url_prefix()}/{name}" for name in ("app.css", *sorted(names))]


def _get(app: Flask, path: str, language: str = "en", *, partial: bool = False) -> bytes:
    headers = {"Accept-Language": language} | ({"HX-Request": "true"} if partial else {})
    with Client(app).get(path, base_url=f"https://localhost{ROOT}", headers=headers) as reply:
        if reply.status_code != 200:
            raise RuntimeError(f"{path} was answered with {reply.status}")
        return reply.get_data()
