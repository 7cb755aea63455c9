"""A table's routes."""

from flask import Blueprint, abort, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.services.table import evening, opening, own_cards
from assistant.web.http import visitor
from assistant.web.http.pages import from_htmx, render, see_other
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table.forms import AgainForm, SeatForm
from assistant.web.table.place import Place
from assistant.web.table.posts import submit
from assistant.web.table.screens import show, template_of
from assistant.web.table.view import TableView
from assistant.words.language import _

blueprint = Blueprint("table", __name__, url_prefix="/t/<key>")


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/<panel>", methods=["GET", "POST"])
@blueprint.route("/<panel>/<int:seat>", methods=["GET", "POST"])
def screen(key: str, panel: str = "", seat: int | None = None) -> AnyResponse:
    table, place = library().table(key), Place(panel, seat, request.args.to_dict())
    # A tap may have waited on a phone since a release that had other panels.
    if request.method == "POST":
        return submit(table, place)
    if template_of(table, place) is None and "X-Seen" not in request.headers:
        abort(404)
    if "X-Seen" not in request.headers and not own_cards.is_a_count(table):
        table = visitor.arrive(table)
    return show(table, place)


@blueprint.post("/again")
def play_again(key: str) -> AnyResponse:
    table, form = library().table(key), AgainForm()
    member = visitor.is_member(table)
    waits = not (member or form.own.data) and evening.leads_on(library(), table.row, member=False)
    if waits or form.follow.data:
        return see_other(url_for(".next_game", key=key))
    count_against_limit("new table")
    # A guest's rematch goes in the guest's own group.
    new_key = opening.play_again(library(), visitor.own_group().id, table, visitor.been_at())
    if not member:
        flash(_("This game is your own. It will not be in the other group’s history."))
    new, seat = library().table(new_key), visitor.seat_at(table)
    # Along a trail, seats follow by themselves.
    if seat in table.state.present and (new.row.trail is None or not member):
        visitor.remember("seat", [new.row.id, table.state.present.index(seat)])
    return see_other(url_for(".screen", key=new_key))


@blueprint.get("/next")
def next_game(key: str) -> AnyResponse:
    """The game that is on. Until there is one, a screen whose poll will find it."""
    t = TableView(library().table(key), Place("next"))
    row = evening.game_on(library(), t.table.row, member=t.member)
    if row is None:
        return see_other(t.url()) if t.member else render("table/waiting.html", t=t)
    # A poll that was redirected would ask the new table about the old one's version.
    if from_htmx():
        return show(visitor.arrive(library().load(row)), Place())
    return see_other(url_for(".screen", key=row.key))


@blueprint.post("/seat")
def pick_seat(key: str) -> AnyResponse:
    table, seat = library().table(key), SeatForm().seat.data
    if seat is None:
        visitor.remember("no_seat", True)
    if seat is not None or visitor.seat_at(table) is not None:
        visitor.remember("seat", [table.row.id, seat])
    return see_other(url_for(".screen", key=key))
