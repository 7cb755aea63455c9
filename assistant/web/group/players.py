"""A player's own page: their name, their look, and putting them away."""

from flask import Blueprint, abort, flash, request, url_for
from werkzeug import Response as AnyResponse
from wtforms import StringField
from wtforms.validators import AnyOf

from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.values import NAME
from assistant.services.group import looks, players
from assistant.store.players import Player
from assistant.web.http import visitor
from assistant.web.http.forms import Form, NumberField, engine_limits
from assistant.web.http.pages import Notice, local_path, notify, notify_errors, render, see_other
from assistant.web.settings import library
from assistant.words.direction import isolated
from assistant.words.language import _, lazy_gettext
from assistant.words.voice import explain

blueprint = Blueprint("players", __name__)


class RenameForm(Form):
    name = StringField(lazy_gettext("Name"))
    merge = StringField()

    def validate_name(self, field: StringField) -> None:
        with engine_limits():
            NAME.clean(field.data or "")


@blueprint.route("/players/<int:player_id>", methods=["GET", "POST"])
def player(player_id: int) -> AnyResponse:
    group_id, person = visitor.group_id(), player_or_404(player_id)
    form, merging = RenameForm(obj=person), None
    if form.validate_on_submit():
        try:
            name, other = form.name.data or "", form.merge.data
            players.rename_player(library(), group_id, person, name, merge_into=other)
        except Refusal as refusal:
            notify(Notice(explain(refusal)))
            merging = refusal.params["other"] if refusal.code == Reason.WOULD_MERGE else None
        else:
            flash(_("Saved."))
            return see_other(url_for("group.group"))
    notify_errors(form)
    return render(
        "group/player.html",
        422 if form.is_submitted() else 200,
        form=form,
        person=person,
        look=looks.of_player(library().store.db, group_id, person.id),
        others=players.never_met(library(), group_id, person),
        merging=merging,
    )


@blueprint.post("/players/<int:player_id>/put-away")
def put_away(player_id: int) -> AnyResponse:
    person = player_or_404(player_id)
    players.put_away(library(), person, away=True)
    flash(_("%(name)s is put away. Their games are kept.", name=isolated(person.name)))
    return see_other(url_for("group.group"))


@blueprint.post("/players/<int:player_id>/bring-back")
def bring_back(player_id: int) -> AnyResponse:
    person = player_or_404(player_id)
    players.put_away(library(), person, away=False)
    flash(_("%(name)s is back.", name=isolated(person.name)))
    return see_other(url_for("group.group"))


def player_or_404(player_id: int) -> Player:
    everyone = players.all_players(library(), visitor.group_id())
    return next((each for each in everyone if each.id == player_id), None) or abort(404)


class LookForm(Form):
    colour = NumberField(validators=[AnyOf(looks.COLOURS)])
    icon = StringField(validators=[AnyOf(looks.ICONS)])


@blueprint.post("/t/<key>/look/<int:seat>")
def look_at_table(key: str, seat: int) -> AnyResponse:
    """A guest may too, but only while the game lasts."""
    table = library().table(key)
    if table.row.status != "open":
        visitor.require_member(table)
    return _change_look(looks.player_at(library().store.db, table.row.id, seat) or abort(404))


@blueprint.post("/players/<int:player_id>/look")
def look(player_id: int) -> AnyResponse:
    if not looks.is_of_group(library().store.db, player_id, visitor.group_id()):
        abort(404)
    return _change_look(player_id)


def _change_look(player_id: int) -> AnyResponse:
    form = LookForm()
    if not form.validate():
        abort(400)
    with library().store.writing() as db:
        looks.change(db, player_id, looks.Look(**form.data))
    return see_other(local_path(request.form.get("back")))
