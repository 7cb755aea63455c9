"""The home page, and seating the players of a new game."""

import hashlib
import secrets
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, session, url_for
from werkzeug import Response as AnyResponse

from assistant.games import GAMES
from assistant.games.game import AnyGame
from assistant.services import history, opening, trails
from assistant.web import visitor
from assistant.web.forms import PlayersForm
from assistant.web.hosts import current_host
from assistant.web.pages import draw, local_path, notify_errors, render, see_other
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table.view import TableView
from assistant.words.language import LANGUAGES

blueprint = Blueprint("home", __name__)


def game_or_404(game_id: str) -> AnyGame:
    return GAMES.get(game_id) or abort(404)


@blueprint.get("/")
def index() -> Response:
    return render(
        "home/index.html",
        results=history.latest_results(library(), visitor.group_id(), 3),
        group=visitor.group(),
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
        *trails.visited(library(), session.get("table", ""), group_id),
        *history.unfinished(library(), group_id, 4),
    ]
    # An old visit's result must not take the place of a game in play.
    found.sort(key=lambda table: table.row.status != "open")
    versions = repr([(table.row.key, table.version) for table in found])
    seen = hashlib.sha256(versions.encode()).hexdigest()[:12]
    return {"tables": [TableView(table) for table in found], "seen": seen}


@blueprint.route("/new/<game_id>", methods=["GET", "POST"])
def new_game(game_id: str) -> AnyResponse:
    form, status = PlayersForm(game_or_404(game_id)), 200
    just_score = "score" in request.args
    if form.is_submitted() and not form.rearrange():
        count_against_limit("new table")
        if form.validate():
            return _open_table(form, just_score=just_score)
        notify_errors(form)
        status = 422
    last = _last_table()
    return render(
        "home/players.html",
        status,
        game=form.game,
        form=form,
        earlier=history.recent_names(library(), visitor.group_id())[:12],
        just_score=just_score,
        last=last,
        invites=last and trails.follows_on(last.table.row, visitor.been_at()),
    )


def _last_table() -> TableView | None:
    if not current_host().shares_links:
        return None
    row = trails.last_table(library(), visitor.group_id(), visitor.been_at())
    return TableView(library().load(row)) if row else None


def _open_table(form: PlayersForm, *, just_score: bool) -> AnyResponse:
    key = opening.open_table(
        library(),
        visitor.own_group().id,
        form.game,
        form.seated,
        just_score=just_score,
        zone=form.zone.data,
        submission=form.nonce.data or secrets.token_hex(),
        invite=form.invite.data,
    )
    return see_other(url_for("table.screen", key=key))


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
