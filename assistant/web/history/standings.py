"""The standings and statistics, as a page and as a picture to share."""

from typing import Any

from flask import Blueprint, Response, abort, render_template
from werkzeug import Response as AnyResponse

from assistant.services.group import boxes, looks
from assistant.services.history import selection, standings, statistics, streaks
from assistant.web.group.players import player_or_404
from assistant.web.history.filters import StatisticsFilter
from assistant.web.http import visitor
from assistant.web.http.pages import game_or_404, render, see_other
from assistant.web.settings import library

blueprint = Blueprint("standings", __name__)

MOST_PICTURED = 12


@blueprint.get("/stats")
@blueprint.get("/stats/<game_id>")
def stats(game_id: str | None = None) -> Response:
    """Of one game, or of all. With `player`, only that player's part."""
    game, group_id = game_or_404(game_id) if game_id else None, visitor.group_id()
    form = StatisticsFilter(game)
    who = player_or_404(form.player.data) if form.player.data else None
    selected = selection.select(library(), group_id, form.selection)
    form.offer(selected)
    figures = statistics.count(selected, game)
    of_game: dict[str, Any] = {}
    if game:
        of_game = {"game": game, "box": boxes.current(library(), group_id, game)}
    return render(
        [f"games/{game.id}/stats.html", "history/stats.html"] if game else "history/stats.html",
        form=form,
        periods=selection.Period,
        selected=selected,
        ranking=standings.rank(selected),
        time=standings.time_played(selected.plays, who),
        records=streaks.records(selected.plays, [who] if who else selected.players),
        figures=figures,
        looks=looks.of_group(library().store.db, group_id),
        who=who,
        person=next((each for each in figures.players if who and each.id == who.id), None),
        **of_game,
    )


@blueprint.get("/standings")
@blueprint.get("/standings/<game_id>")
def share(game_id: str | None = None) -> AnyResponse:
    found = _standings(game_id)
    if not found["pictured"]:
        return see_other(found["form"].url())
    return render("history/share.html", **found)


@blueprint.get("/standings.svg")
@blueprint.get("/standings/<game_id>.svg")
def picture(game_id: str | None = None) -> Response:
    found = _standings(game_id)
    if not found["pictured"]:
        abort(404)
    return Response(render_template("history/standings.svg", **found), mimetype="image/svg+xml")


def _standings(game_id: str | None) -> dict[str, Any]:
    form = StatisticsFilter(game_or_404(game_id) if game_id else None)
    selected = selection.select(library(), visitor.group_id(), form.selection)
    ranked = standings.rank(selected)
    return {
        "form": form,
        "plays": selected.plays,
        "ranking": ranked,
        "pictured": ranked.standings[:MOST_PICTURED] if ranked.leaders else [],
    }
