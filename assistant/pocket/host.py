"""The app's host in a browser."""

from pathlib import Path

from flask import Flask, request
from jinja2 import FileSystemBytecodeCache
from werkzeug import Response

from assistant.pocket import backups, copies, errands, sync, views
from assistant.resources import TEMPLATES
from assistant.services.library import Library
from assistant.web.hosts import PhoneHost

COMPILED_TEMPLATES: Path = TEMPLATES.with_name("compiled")
"""The build makes this folder and fills it, so that no phone compiles a template."""


class PocketHost(PhoneHost):
    slots = "pocket"

    def __init__(self) -> None:
        if COMPILED_TEMPLATES.is_dir():
            self.compiled_templates = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))

    def link_to(self, path: str) -> str:
        """As `addressOf` in static/pocket/site.js."""
        return f"{request.url_root}?at={path.removeprefix(request.script_root)}"

    def group_link_scanned(self, link: str) -> Response:
        return sync.consider(link)

    def group_erased(self, library: Library) -> None:
        """A phone's copies hold this group and no other."""
        sync.phone().unlink()
        copies.erase_all(library.store.folder)

    def extend(self, app: Flask) -> None:
        # Only the page itself can send a request to its worker, so none can be forged. The home
        # screen that the build draws has no token that this phone would take.
        app.config["WTF_CSRF_ENABLED"] = False
        app.register_blueprint(views.blueprint)
        app.register_blueprint(backups.blueprint)
        sync.install(app)
        errands.install(app)
