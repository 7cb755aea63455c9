"""The home page, the language and the manifest."""

import hashlib
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, session, url_for
from werkzeug import Response as AnyResponse

from assistant.services.copies import versions
from assistant.services.history import games
from assistant.services.table import evening, own_cards
from assistant.web.http import visitor
from assistant.web.http.pages import draw, local_path, render, see_other
from assistant.web.settings import library
from assistant.web.table.view import TableView
from assistant.words.language import LANGUAGES

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> Response:
    return render(
        "home/index.html",
        results=games.latest_results(library(), visitor.group_id(), 3),
        group=visitor.group(),
        offers=versions.of_group(library(), visitor.group_id()).total,
        counts=[TableView(c) for c in own_cards.tonights(library(), session.get("counts", ()))],
        **_tables(),
    )


@blueprint.get("/tables")
def tables() -> Response:
    """The home page's way back to its tables, if it differs from the one that the phone has."""
    found = _tables()
    if request.args.get("seen") == found["seen"]:
        return Response(status=204)
    return Response(draw("home/tables.html", **found))


def _tables() -> dict[str, Any]:
    group_id = visitor.group_id()
    found = [
        *evening.visited(library(), session.get("table", ""), group_id),
        *games.unfinished(library(), group_id, 4),
    ]
    # An old visit's result must not take the place of a game in play.
    found.sort(key=lambda table: table.row.status != "open")
    shown = repr([(table.row.key, table.version) for table in found])
    seen = hashlib.sha256(shown.encode()).hexdigest()[:12]
    return {"tables": [TableView(table) for table in found], "seen": seen}


@blueprint.get("/language/<code>")
def switch_language(code: str) -> AnyResponse:
    visitor.remember("language", code if code in LANGUAGES else abort(404))
    return see_other(local_path(request.args.get("back")))


@blueprint.get("/manifest.json")
def manifest() -> Response:
    """iOS gives a home-screen icon cookies of its own, so the icon opens the group's link."""
    group, home = visitor.group(), url_for(".index")
    icons = [
        {
            "src": url_for("static", filename=f"app/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    response = jsonify(
        id=home,
        name="Sobremesa",
        display="standalone",
        scope=home,
        start_url=url_for("group.join", key=group.key) if group else home,
        background_color="#faf5ec",
        theme_color="#faf5ec",
        icons=icons,
    )
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response
