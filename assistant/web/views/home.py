"""The home page, and seating the players of a new game."""

import secrets
from contextlib import suppress

from flask import Blueprint, Response, abort, jsonify, request, session, url_for
from werkzeug import Response as AnyResponse

from assistant.games import GAMES
from assistant.games.game import AnyGame
from assistant.services import history, opening
from assistant.services.library import NoSuchTable
from assistant.web import visitor
from assistant.web.forms import PlayersForm
from assistant.web.pages import local_path, notify_errors, render, see_other
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table.view import TableView
from assistant.words.language import LANGUAGES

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
    form, status = PlayersForm(game_or_404(game_id)), 200
    just_score = "score" in request.args
    if form.is_submitted() and not form.rearrange():
        count_against_limit("new table")
        if form.validate():
            return _open_table(form, just_score=just_score)
        notify_errors(form)
        status = 422
    return render(
        "home/players.html",
        status,
        game=form.game,
        form=form,
        earlier=history.recent_names(library(), visitor.group_id())[:12],
        just_score=just_score,
    )


def _open_table(form: PlayersForm, *, just_score: bool) -> AnyResponse:
    key = opening.open_table(
        library(),
        visitor.own_group().id,
        form.game,
        form.seated,
        just_score=just_score,
        zone=form.zone.data,
        submission=form.nonce.data or secrets.token_hex(),
    )
    visitor.remember("table", key)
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
