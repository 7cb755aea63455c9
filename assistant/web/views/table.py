"""A table's screens, and the moves posted to them.

The main screen is the template for the phase. A panel is `panels/<name>.html`. Both are looked
for in the game's template folder first, then in `table/`.
"""

import hashlib
import secrets
from collections.abc import Hashable

from flask import Blueprint, Response, abort, current_app, request
from werkzeug import Response as AnyResponse

from assistant import codec
from assistant.games.problems import Malformed, Problem, Refusal
from assistant.games.values import Phase
from assistant.services import boxes, opening, play, sheet
from assistant.services.play import Submission
from assistant.services.table import Table
from assistant.web import visitor
from assistant.web.cell_forms import cell_name, read_cells
from assistant.web.forms import SeatForm, SubmissionForm
from assistant.web.move_forms import Fields, act_of, fields_of, read_move
from assistant.web.pages import Notice, from_htmx, has_notices, notify, render, see_other
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.shared_screens import SharedScreens
from assistant.web.table_view import PanelClosed, Place, TableView, find_template
from assistant.words.language import language
from assistant.words.voice import Voice, explain, explain_field

blueprint = Blueprint("table", __name__, url_prefix="/t/<key>")

_SCREENS = {
    Phase.SETUP: "setup",
    Phase.PLAYING: "play",
    Phase.SCORING: "sheet",
    Phase.FINISHED: "result",
}


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/<panel>", methods=["GET", "POST"])
@blueprint.route("/<panel>/<int:seat>", methods=["GET", "POST"])
def screen(key: str, panel: str = "", seat: int | None = None) -> AnyResponse:
    table, place = library().table(key), Place(panel, seat, request.args.to_dict())
    if _template(table, place) is None:
        abort(404)
    if request.method == "POST":
        return _submit(table, place)
    if not from_htmx():
        visitor.remember("table", key)
    elif "X-Seen" in request.headers and (drawn := _screens().find(_likeness(table, place))):
        return drawn
    return _show(table, place)


@blueprint.post("/again")
def play_again(key: str) -> AnyResponse:
    table = library().table(key)
    count_against_limit("new table")
    # A guest's rematch goes in the guest's own group.
    new_key = opening.play_again(library(), visitor.own_group().id, table)
    visitor.remember("table", new_key)
    if (seat := visitor.seat_at(table)) in table.state.present:
        visitor.remember("seat", [library().table(new_key).row.id, table.state.present.index(seat)])
    return see_other(f"/t/{new_key}")


@blueprint.post("/seat")
def pick_seat(key: str) -> AnyResponse:
    visitor.remember("seat", [library().table(key).row.id, SeatForm().seat.data])
    return see_other(f"/t/{key}")


def _submit(table: Table, place: Place) -> AnyResponse:
    key, fields = table.row.key, fields_of(request.form)
    submission = _submission(fields)
    if edits := read_cells(fields, table):
        table, problems = sheet.write_cells(library(), key, edits, f"{submission.id}:cells")
        for edit, problem in problems.items():
            voice = Voice(table.timeline, table.box)
            text = f"{voice.name(edit.seat)}, " + voice.row(edit.row) + ": "
            cell = cell_name(edit.seat, edit.row)
            notify(Notice(text + explain(problem, voice), "error", problem, "", cell, edit.typed))
        if problems:
            return _show(table, place, 422)
    if "do" in fields:
        try:
            table = _make_move(table, fields, submission)
        except (Malformed, Refusal):
            return _show(library().table(key), place, 422)
    then = Place.parse(fields["then"]) if "then" in fields else place
    # For htmx the reply is the next screen itself, which saves a round trip.
    return _show(table, then) if from_htmx() else see_other(_checked(table, then).url(key))


def _make_move(table: Table, fields: Fields, submission: Submission) -> Table:
    game, key, move = table.game, table.row.key, None
    edits = {kind.do: kind for kind in game.box.edits}
    try:
        if fields["do"] in edits and visitor.is_member(table):
            boxes.edit(library(), table.row.group_id, game, read_move(fields, edits, {}))
            return library().table(key)
        if fields["do"] in edits.keys() - game.moves.keys():
            raise Refusal("members_only")
        move = read_move(fields, codec.entry_kinds(game), game.moves, lambda: play.draw_seat(table))
        return play.submit(library(), key, move, submission)
    except (Malformed, Refusal) as problem:
        then = {"then": fields["then"]} if "then" in fields else {}
        _refuse(library().table(key), problem, act_of(move, repair="1", **then) if move else "")
        raise


def _refuse(table: Table, problem: Problem, act: str) -> None:
    text = explain_field(problem, Voice(table.timeline, table.box))
    repairable = isinstance(problem, Refusal) and problem.repair
    notify(Notice(text, problem=problem, act=act if repairable else ""))


def _submission(fields: Fields) -> Submission:
    form = SubmissionForm()
    # Without a script to number them, the same form sent twice is the same submission.
    digest = hashlib.sha256(repr(list(request.form.lists())).encode()).hexdigest()[:16]
    fallback = f"{form.nonce.data or secrets.token_hex(6)}.{digest}"
    return Submission(
        (form.sid.data or fallback)[:80],
        form.seen.data,
        form.step.data or None,
        form.late.data,
        "repair" in fields,
    )


def _show(table: Table, place: Place, status: int = 200) -> Response:
    place = _checked(table, place)
    template = _template(table, place) or abort(404)
    try:
        page = render(template, status, t=TableView(table, place), here=place.url(table.row.key))
    except PanelClosed:
        return _show(table, Place(), status)
    if from_htmx() and not has_notices():
        _screens().keep(_likeness(table, place), page)
    return page


def _screens() -> SharedScreens:
    screens: SharedScreens = current_app.extensions["screens"]
    return screens


def _likeness(table: Table, place: Place) -> Hashable:
    """All that a screen depends on, but for the CSRF token."""
    phone = (language.get(), visitor.is_member(table), visitor.seat_at(table), request.host)
    return (place.url(table.row.key), table.version, phone)


def _checked(table: Table, place: Place) -> Place:
    return place if _template(table, place) else Place()


def _template(table: Table, place: Place) -> str | None:
    name = f"panels/{place.panel}" if place.panel else _SCREENS[table.state.phase]
    return find_template(table.game, name)
