"""A table's routes."""

from flask import Blueprint, abort, request
from werkzeug import Response as AnyResponse

from assistant.services import opening
from assistant.web import visitor
from assistant.web.forms import SeatForm
from assistant.web.pages import from_htmx, see_other
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table_posts import submit
from assistant.web.table_screens import already_drawn, show, template_of
from assistant.web.table_view import Place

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
    if not from_htmx():
        visitor.remember("table", key)
    elif "X-Seen" in request.headers and (drawn := already_drawn(table, place)):
        return drawn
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
    return see_other(f"/t/{new_key}")


@blueprint.post("/seat")
def pick_seat(key: str) -> AnyResponse:
    visitor.remember("seat", [library().table(key).row.id, SeatForm().seat.data])
    return see_other(f"/t/{key}")
