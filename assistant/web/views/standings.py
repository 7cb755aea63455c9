"""The standings as a picture to share."""

from typing import Any

from flask import Blueprint, Response, abort, render_template
from werkzeug import Response as AnyResponse

from assistant.services import ranking, selection
from assistant.web import visitor
from assistant.web.filters import StatisticsFilter
from assistant.web.pages import render, see_other
from assistant.web.settings import library
from assistant.web.views.home import game_or_404

blueprint = Blueprint("standings", __name__)

MOST_PICTURED = 12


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
    ranked = ranking.rank(selected)
    return {
        "form": form,
        "plays": selected.plays,
        "ranking": ranked,
        "pictured": [each for each in ranked.standings if each.rank][:MOST_PICTURED],
    }
