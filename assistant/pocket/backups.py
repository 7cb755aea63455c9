"""Offering a backup of the games that exist only on this phone.

The cookie remembers how far the last one reached. Losing it only brings the offer back.
"""

from flask import Blueprint, Response, g, request, session, url_for
from werkzeug import Response as AnyResponse

from assistant import clock
from assistant.pocket import sync
from assistant.services.history import games, logbook
from assistant.services.transfer import past_plays
from assistant.store import tables
from assistant.store.batches import Batch
from assistant.store.results import Listed
from assistant.web.http import visitor
from assistant.web.http.pages import see_other
from assistant.web.settings import library
from assistant.words.environment import day

blueprint = Blueprint("backups", __name__, url_prefix="/pocket/backup")

FIRST_OFFER = 3
"""Games at risk before a backup is offered."""
NEXT_OFFER = 10
"""Games to go by after a "Another day"."""


def _finished_since(mark: str, most: int) -> int:
    """Played here or read from a sheet, whose games have their own old dates. Up to `most`."""
    since, latest = session.get(mark, 0), games.latest_results(library(), visitor.group_id(), most)
    played = sum(_last_played(game) > since for game in latest)
    read = sum(sheet.games for sheet in _sheets() if sheet.at > since)
    return min(most, max(played, read))


def _at_risk(mark: str, most: int) -> int:
    """What a linked server holds is backed up."""
    status = sync.sync_status()
    if status and status.is_held and not status.to_send:
        return 0
    found = _finished_since(mark, most)
    return min(found, status.to_send) if status and status.is_held else found


def _sheets() -> list[Batch]:
    return past_plays.latest_imports(library(), visitor.group_id())


def _last_played(game: Listed) -> int:
    """A backup that was made in mid-game lacks its end."""
    last = tables.entries(library().store.db, game.id)[-1:]
    return max([game.created_at, *(entry.at or 0 for entry in last)])


@blueprint.app_template_global()
def has_games_at_risk() -> bool:
    return bool(_at_risk("backed_up", 1))


@blueprint.app_template_global()
def last_backup() -> str | None:
    made = session.get("backup_made")
    return day(made, logbook.usual_zone(library(), visitor.group_id())) if made else None


@blueprint.app_template_global()
def backup_is_due() -> bool:
    if "put_off" in session:
        return _at_risk("put_off", NEXT_OFFER) == NEXT_OFFER
    return _at_risk("backed_up", FIRST_OFFER) == FIRST_OFFER


@blueprint.post("/made")
def made() -> Response:
    """The page says so once the file has been shared, or the player says that they have it."""
    session["backed_up"] = session["backup_made"] = clock.now()
    session.pop("put_off", None)
    return Response(status=204)


@blueprint.post("/later")
def put_off() -> AnyResponse:
    session["put_off"] = clock.now()
    return see_other(url_for("home.index"))


@blueprint.before_app_request
def _before_an_import() -> None:
    importing = request.endpoint == "transfer.take_in" and request.method == "POST"
    g.imports_with_none_at_risk = importing and not _finished_since("backed_up", 1)


@blueprint.after_app_request
def _after_an_import(response: Response) -> Response:
    """What has come from one of our own files is backed up by that file. A sheet is no backup."""
    made = session.get("backed_up", 0)
    if g.get("imports_with_none_at_risk") and all(sheet.at <= made for sheet in _sheets()):
        session["backed_up"] = clock.now()
    return response
