"""What was changed in two ways on two copies: both are shown, and one tap chooses."""

from flask import Blueprint, Response, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.services.copies import versions
from assistant.services.group import boxes
from assistant.web.http import visitor
from assistant.web.http.pages import game_or_404, render, see_other
from assistant.web.settings import library
from assistant.words.differences import compared
from assistant.words.language import _
from assistant.words.voice import Voice

blueprint = Blueprint("versions", __name__)


@blueprint.get("/history/versions")
def index() -> AnyResponse:
    offers = versions.of_group(library(), visitor.group_id())
    if offers.games and offers.total == 1:
        return see_other(url_for(".of_table", key=offers.games[0].key))
    games = {each.game for each in offers.parts}
    known = {game.id: boxes.current(library(), visitor.group_id(), game) for game in games}
    return render("history/versions.html", offers=offers, boxes=known)


@blueprint.post("/history/versions/players/<int:player_id>")
def name(player_id: int) -> AnyResponse:
    versions.choose_name(library(), visitor.group_id(), player_id, request.form["name"])
    return _chosen()


@blueprint.post("/history/versions/boxes/<game_id>")
def part(game_id: str) -> AnyResponse:
    if group_id := visitor.group_id():
        versions.choose_part(library(), group_id, game_or_404(game_id), request.form["choice"])
    return _chosen()


@blueprint.get("/t/<key>/versions")
def of_table(key: str) -> Response:
    table = library().table(key)
    every = versions.of_table(library(), table)
    # One that was passed over before is no part of a new question.
    others = [each for each in every if not each.settled] or every
    voices = [Voice(each, table.box) for each in (table.timeline, *(o.timeline for o in others))]
    return render(
        "table/versions.html",
        table=table,
        game=table.game,
        others=others,
        offered=[each.id for each in every],
        compared=compared(voices, table.row),
    )


@blueprint.post("/t/<key>/versions")
def choose(key: str) -> AnyResponse:
    offered = request.form.getlist("offered")
    if not versions.choose(library(), key, request.form.get("use"), offered):
        flash(_("Another phone has just chosen, or changed this game. Look again, and choose."))
        return see_other(url_for(".of_table", key=key))
    flash(_("Saved."))
    return see_other(url_for("table.screen", key=key))


def _chosen() -> AnyResponse:
    flash(_("Saved."))
    left = versions.of_group(library(), visitor.group_id()).total
    return see_other(url_for(".index" if left else "history.index"))
