"""The screen of copies, and what the shell asks of the app."""

from datetime import date

from babel.dates import format_date
from flask import Blueprint, Response, abort, current_app, flash, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response as AnyResponse
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from assistant import clock
from assistant.games.reasons import Reason
from assistant.pocket import copies
from assistant.services.history import games
from assistant.services.table.table import LONG_BREAK
from assistant.store.failures import StoreFailure
from assistant.web.http import visitor
from assistant.web.http.pages import Notice, notify, render, see_other
from assistant.web.settings import library, settings
from assistant.words.language import _, locale

blueprint = Blueprint("pocket", __name__, url_prefix="/pocket")

_MOST_AT_ONCE = 20


@blueprint.get("/copies")
def list_copies() -> Response:
    return render("pocket/copies.html", copies=copies.listed(settings().data))


@blueprint.route("/copies/<name>", methods=["GET", "POST"])
def restore(name: str) -> AnyResponse:
    copy = next((c for c in copies.listed(settings().data) if c.name == name), None) or abort(404)
    if request.method == "GET":
        return render("pocket/restore.html", copy=copy)
    try:
        copies.restore(library().store, copy)
    except StoreFailure as failure:
        if failure.code not in (Reason.DATABASE_DAMAGED, Reason.DATABASE_NEWER):
            raise
        notify(Notice(_("This copy cannot be read. Nothing was changed: try another.")))
        return render("pocket/restore.html", 422, copy=copy)
    current_app.config["DATABASE_REPLACED"] = True
    flash(_("The copy is restored."))
    return see_other(url_for("home.index"))


@blueprint.post("/erase-copies")
def erase_copies() -> AnyResponse:
    copies.erase_all(settings().data)
    flash(_("Erased."))
    return see_other(url_for(".list_copies"))


@blueprint.app_template_filter()
def long_date(day: date) -> str:
    return format_date(day, "long", locale=locale())


@blueprint.app_template_global()
def was_damaged() -> bool:
    """Whether the games had to be set aside, and none has been restored or played since."""
    found = copies.has_set_aside(settings().data)
    return found and not games.page(library(), visitor.group_id()).games


@blueprint.get("/playing")
def playing() -> dict[str, bool]:
    """Whether a game is under way. One that was left days ago must not hold up every update."""
    tables = games.unfinished(library(), visitor.group_id(), _MOST_AT_ONCE)
    times = [table.row.created_at for table in tables]
    times += [entry.at or 0 for table in tables for entry in table.timeline.entries[-1:]]
    return {"playing": any(clock.now() - time < LONG_BREAK for time in times)}


@blueprint.app_errorhandler(StoreFailure)
def in_a_phones_words(failure: StoreFailure) -> ResponseReturnValue | HTTPException:
    """The usual ones speak of a server and its folders."""
    if failure.code == Reason.DISK_FULL:
        cause = _("This phone’s storage is full. Free some space; nothing saved is lost.")
    elif failure.code == Reason.DATABASE_DAMAGED:
        cause = _(
            "The stored games are damaged. Close Sobremesa and open it again to restore a copy."
        )
    else:
        cause = _("The browser is not letting Sobremesa save. Check that the phone has free space.")
    return current_app.handle_http_exception(ServiceUnavailable(cause))


@blueprint.get("/no-room")
def no_room() -> Response:
    raise StoreFailure(Reason.DISK_FULL, path=settings().data)
