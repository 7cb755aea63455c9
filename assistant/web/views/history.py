"""The group's past games, its players and its statistics."""

from flask import Blueprint, Response, abort, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.games import GAMES
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.services import boxes, history, statistics
from assistant.web import visitor
from assistant.web.forms import HistoryFilter, RenameForm, whole_number
from assistant.web.pages import Notice, notify, notify_errors, render, see_other
from assistant.web.settings import library
from assistant.web.views.home import game_or_404
from assistant.words.language import _
from assistant.words.voice import explain

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def games() -> Response:
    group_id = visitor.group_id()
    form = HistoryFilter(history.all_players(library(), group_id))
    game, player_id, before = GAMES.get(form.game.data or ""), form.player.data, form.after_game
    return render(
        "history/games.html",
        page=history.page(library(), group_id, game.id if game else None, player_id, before),
        form=form,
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
    return see_other(url_for(".games"))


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
    group_id = visitor.group_id()
    everyone = history.all_players(library(), group_id)
    person = next((each for each in everyone if each.id == player_id), None) or abort(404)
    form, merging = RenameForm(obj=person), None
    if form.validate_on_submit():
        try:
            name, other = form.name.data or "", form.merge.data
            history.rename_player(library(), group_id, person, name, merge_into=other)
        except Refusal as refusal:
            notify(Notice(explain(refusal)))
            merging = refusal.params["other"] if refusal.code == Reason.WOULD_MERGE else None
        else:
            flash(_("Saved."))
            return see_other(url_for("group.group"))
    notify_errors(form)
    return render(
        "history/player.html",
        422 if form.is_submitted() else 200,
        form=form,
        person=person,
        others=history.never_met(library(), group_id, person),
        merging=merging,
    )
