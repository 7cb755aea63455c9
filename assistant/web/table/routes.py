"""A table's routes."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response as AnyResponse

from assistant.services import opening
from assistant.web import visitor
from assistant.web.pages import see_other
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table.forms import SeatForm
from assistant.web.table.place import Place
from assistant.web.table.posts import submit
from assistant.web.table.screens import show, template_of

blueprint = Blueprint("table", __name__, url_prefix="/t/<key>")


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/<panel>", methods=["GET", "POST"])
@blueprint.route("/<panel>/<int:seat>", methods=["GET", "POST"])
def screen(key: str, panel: str = "", seat: int | None = None) -> AnyResponse:
    table, place = library().table(key), Place(panel, seat, request.args.to_dict())
    if template_of(table, place) is None:
        abort(404)
    if request.method == "POST":
        return submit(table, place)
    if "X-Seen" not in request.headers:
        visitor.remember("table", key)
    return show(table, place)


@blueprint.post("/again")
def play_again(key: str) -> AnyResponse:
    table = library().table(key)
    count_against_limit("new table")
    # A guest's rematch goes in the guest's own group.
    new_key = opening.play_again(library(), visitor.own_group().id, table)
    visitor.remember("table", new_key)
    if (seat := visitor.seat_at(table)) in table.state.present:
        visitor.remember("seat", [library().table(new_key).row.id, table.state.present.index(seat)])
    return see_other(url_for(".screen", key=new_key))


@blueprint.post("/seat")
def pick_seat(key: str) -> AnyResponse:
    visitor.remember("seat", [library().table(key).row.id, SeatForm().seat.data])
    return see_other(url_for(".screen", key=key))
