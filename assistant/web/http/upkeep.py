"""What is seen to before a request: the purges, a group's last use, and its quota."""

from contextlib import suppress

from flask import Flask, current_app, request

from assistant.services.group import groups
from assistant.services.group.erasing import Sweeper
from assistant.store.failures import StoreFailure
from assistant.web.http import assets, visitor
from assistant.web.settings import library


def install(app: Flask) -> None:
    app.extensions["sweeper"] = Sweeper(app.extensions["library"])
    app.before_request(_keep_up)


def _keep_up() -> None:
    # No table waits for any of this, nor behind a pocket's errand that does.
    if assets.is_static_request() or request.path.startswith(("/t/", "/pocket/errand")):
        return
    group = visitor.group()
    if group:
        with suppress(StoreFailure):
            groups.note_use(library(), group)
    current_app.extensions["sweeper"].sweep_if_due()
    # A file can also lengthen games that are here already, so a full group's is not read at all.
    if request.mimetype == "multipart/form-data":
        groups.check_room(library(), group)
