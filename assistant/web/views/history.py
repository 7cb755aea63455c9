"""The group's past games, its players and its statistics."""

from typing import Any

from flask import Blueprint, Response, abort, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.games import GAMES
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.services import (
    boxes,
    erasing,
    history,
    looks,
    ranking,
    records,
    selection,
    statistics,
)
from assistant.store.players import Player
from assistant.web import visitor
from assistant.web.filters import StatisticsFilter
from assistant.web.forms import HistoryFilter, RenameForm, whole_number
from assistant.web.pages import Notice, notify, notify_errors, render, see_other
from assistant.web.settings import library
from assistant.web.views.home import game_or_404
from assistant.words.direction import isolated
from assistant.words.language import _
from assistant.words.voice import explain

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def games() -> Response:
    group_id = visitor.group_id()
    asked, everyone = whole_number(request.args.get("player")), _everyone()
    form = HistoryFilter([each for each in everyone if not each.put_away or each.id == asked])
    # A player who has since been merged away filters nothing, and the form says so.
    player_id = asked if any(each.id == asked for each in everyone) else None
    form.player.data = player_id
    game, before = GAMES.get(form.game.data or ""), form.after_game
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
    return render("history/deleted.html", deleted=games, days=erasing.DAYS_KEPT_DELETED)


@blueprint.post("/history/deleted/<uid>")
def restore(uid: str) -> AnyResponse:
    history.restore(library(), visitor.group_id(), uid)
    flash(_("The game is back."))
    return see_other(url_for(".games"))


@blueprint.get("/stats")
@blueprint.get("/stats/<game_id>")
def stats(game_id: str | None = None) -> Response:
    """Of one game, or of all. With `player`, only that player's part."""
    game, group_id = game_or_404(game_id) if game_id else None, visitor.group_id()
    form = StatisticsFilter(game)
    who = _player_or_404(form.player.data) if form.player.data else None
    selected = selection.select(library(), group_id, form.selection)
    form.offer(selected)
    figures = statistics.count(selected, game)
    of_game: dict[str, Any] = {}
    if game:
        of_game = {"game": game, "box": boxes.current(library(), group_id, game)}
    return render(
        [f"{game.id}/stats.html", "history/stats.html"] if game else "history/stats.html",
        form=form,
        periods=selection.Period,
        selected=selected,
        ranking=ranking.rank(selected),
        records=records.records(selected.plays, [who] if who else selected.players),
        figures=figures,
        looks=looks.of_group(library().store.db, group_id),
        who=who,
        person=next((each for each in figures.players if who and each.id == who.id), None),
        **of_game,
    )


@blueprint.route("/players/<int:player_id>", methods=["GET", "POST"])
def player(player_id: int) -> AnyResponse:
    group_id, person = visitor.group_id(), _player_or_404(player_id)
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
        look=looks.of_player(library().store.db, group_id, person.id),
        others=history.never_met(library(), group_id, person),
        merging=merging,
    )


@blueprint.post("/players/<int:player_id>/put-away")
def put_away(player_id: int) -> AnyResponse:
    person = _player_or_404(player_id)
    history.put_away(library(), person, away=True)
    flash(_("%(name)s is put away. Their games are kept.", name=isolated(person.name)))
    return see_other(url_for("group.group"))


@blueprint.post("/players/<int:player_id>/bring-back")
def bring_back(player_id: int) -> AnyResponse:
    person = _player_or_404(player_id)
    history.put_away(library(), person, away=False)
    flash(_("%(name)s is back.", name=isolated(person.name)))
    return see_other(url_for("group.group"))


def _everyone() -> list[Player]:
    return history.all_players(library(), visitor.group_id())


def _player_or_404(player_id: int) -> Player:
    return next((each for each in _everyone() if each.id == player_id), None) or abort(404)
