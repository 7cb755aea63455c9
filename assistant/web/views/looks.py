"""Changing a player's colour and icon."""

from flask import Blueprint, abort, request
from werkzeug import Response as AnyResponse
from wtforms import StringField
from wtforms.validators import AnyOf

from assistant.services import looks
from assistant.web import visitor
from assistant.web.forms import Form, NumberField
from assistant.web.pages import local_path, see_other
from assistant.web.settings import library

blueprint = Blueprint("looks", __name__)


class LookForm(Form):
    colour = NumberField(validators=[AnyOf(looks.COLOURS)])
    icon = StringField(validators=[AnyOf(looks.ICONS)])


@blueprint.post("/t/<key>/look/<int:seat>")
def at_table(key: str, seat: int) -> AnyResponse:
    """A guest may too, but only while the game lasts."""
    table = library().table(key)
    if table.row.status != "open":
        visitor.require_member(table)
    return _change(looks.player_at(library().store.db, table.row.id, seat) or abort(404))


@blueprint.post("/players/<int:player_id>/look")
def in_group(player_id: int) -> AnyResponse:
    if not looks.is_of_group(library().store.db, player_id, visitor.group_id()):
        abort(404)
    return _change(player_id)


def _change(player_id: int) -> AnyResponse:
    form = LookForm()
    if not form.validate():
        abort(400)
    with library().store.writing() as db:
        looks.change(db, player_id, looks.Look(**form.data))
    return see_other(local_path(request.form.get("back")))
