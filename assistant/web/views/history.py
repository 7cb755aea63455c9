"""The group's past games, its players and its statistics."""

from flask import Blueprint, Response, abort, flash, request
from werkzeug import Response as AnyResponse

from assistant.games import GAMES
from assistant.games.problems import Malformed, Refusal
from assistant.games.reasons import Reason
from assistant.services import boxes, history, statistics
from assistant.web import visitor
from assistant.web.forms import RenameForm, whole_number
from assistant.web.pages import Notice, notify, render, see_other
from assistant.web.settings import library
from assistant.web.views.home import game_or_404
from assistant.words.language import _
from assistant.words.voice import explain

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def games() -> Response:
    game = GAMES.get(request.args.get("game", ""))
    player_id = whole_number(request.args.get("player"))
    at, table_id = (whole_number(request.args.get(part)) for part in ("before", "n"))
    before = None if at is None or table_id is None else (at, table_id)
    group_id = visitor.group_id()
    return render(
        "history/games.html",
        page=history.page(library(), group_id, game.id if game else None, player_id, before),
        players=history.all_players(library(), group_id),
        chosen=game,
        player_id=player_id,
        in_group=bool(group_id),
    )


@blueprint.get("/history/deleted")
def deleted() -> Response:
    games = history.deleted(library(), visitor.group_id())
    return render("history/deleted.html", deleted=games, days=history.DAYS_KEPT_DELETED)


@blueprint.post("/history/deleted/<uid>")
def restore(uid: str) -> AnyResponse:
    history.restore(library(), visitor.group_id(), uid)
    flash(_("The game is back."))
    return see_other("/history")


@blueprint.get("/stats/<game_id>")
def stats(game_id: str) -> Response:
    game, group_id = game_or_404(game_id), visitor.group_id()
    figures = statistics.figures(library(), group_id, game)
    player_id = whole_number(request.args.get("player"))
    return render(
        [f"{game.id}/stats.html", "history/stats.html"],
        game=game,
        figures=figures,
        person=next((each for each in figures.players if each.id == player_id), None),
        box=boxes.current(library(), group_id, game),
    )


@blueprint.route("/players/<int:player_id>", methods=["GET", "POST"])
def player(player_id: int) -> AnyResponse:
    group_id, form = visitor.group_id(), RenameForm()
    everyone = history.all_players(library(), group_id)
    person = next((each for each in everyone if each.id == player_id), None) or abort(404)
    status, merging = 200, None
    if request.method == "POST":
        try:
            name = form.name.data or ""
            history.rename_player(library(), group_id, person, name, merge_into=form.merge.data)
        except (Malformed, Refusal) as problem:
            notify(Notice(explain(problem)))
            status, merging = (
                422,
                problem.params["other"] if problem.code == Reason.WOULD_MERGE else None,
            )
        else:
            flash(_("Saved."))
            return see_other("/group")
    others = history.never_met(library(), group_id, person)
    return render("history/player.html", status, person=person, others=others, merging=merging)
