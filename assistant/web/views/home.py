"""The home page, and seating the players of a new game."""

import secrets
from contextlib import suppress

from flask import Blueprint, Response, abort, jsonify, request, session
from werkzeug import Response as AnyResponse

from assistant.games import GAMES
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed
from assistant.services import history, opening
from assistant.services.library import NoSuchTable
from assistant.web import visitor
from assistant.web.assets import asset_url
from assistant.web.forms import PlayersForm
from assistant.web.pages import Notice, local_path, notify, render, see_other
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table_view import TableView
from assistant.words.language import LANGUAGES
from assistant.words.voice import explain

blueprint = Blueprint("home", __name__)


def game_or_404(game_id: str) -> AnyGame:
    return GAMES.get(game_id) or abort(404)


@blueprint.get("/")
def index() -> Response:
    tables = history.unfinished(library(), visitor.group_id(), 4)
    with suppress(NoSuchTable):
        visited = library().table(session.get("table", ""))
        if visited.row.status == "open" and not visitor.is_member(visited):
            tables.insert(0, visited)
    return render(
        "home/index.html",
        unfinished=[TableView(table) for table in tables],
        results=history.latest_results(library(), visitor.group_id(), 3),
        group=visitor.group(),
    )


@blueprint.route("/new/<game_id>", methods=["GET", "POST"])
def new_game(game_id: str) -> AnyResponse:
    game, form = game_or_404(game_id), PlayersForm()
    just_score = "score" in request.args
    rows, status = form.rearranged(game.most), 200
    if request.method == "POST" and rows is None:
        count_against_limit("new table")
        try:
            names = form.seated(game)
            key = opening.open_table(
                library(),
                visitor.own_group().id,
                game,
                names,
                just_score=just_score,
                zone=form.zone.data,
                submission=form.nonce.data or secrets.token_hex(),
            )
        except Malformed as problem:
            notify(Notice(explain(problem)))
            rows, status = form.rows[: game.most], 422
        else:
            visitor.remember("table", key)
            return see_other(f"/t/{key}")
    earlier = history.recent_names(library(), visitor.group_id())[:12]
    context = {"game": game, "rows": rows or [], "earlier": earlier, "just_score": just_score}
    return render("home/players.html", status, **context)


@blueprint.get("/language/<code>")
def switch_language(code: str) -> AnyResponse:
    visitor.remember("language", code if code in LANGUAGES else abort(404))
    return see_other(local_path(request.args.get("back")))


@blueprint.get("/manifest.json")
def manifest() -> Response:
    """iOS gives a home-screen icon cookies of its own, so the icon opens the group's link."""
    group = visitor.group()
    icons = [
        {"src": asset_url(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    response = jsonify(
        id="/",
        name="Sobremesa",
        display="standalone",
        scope="/",
        start_url=f"/g/{group.key}" if group else "/",
        background_color="#faf5ec",
        theme_color="#faf5ec",
        icons=icons,
    )
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response
