"""The group's cards: what it has learnt about its copy of a game, edited a piece at a time."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.formats.backup import write_box
from assistant.games.problems import Malformed, Refusal
from assistant.services.group import boxes
from assistant.web.http import visitor
from assistant.web.http.pages import (
    Notice,
    download,
    game_or_404,
    local_path,
    notify,
    render,
    see_other,
)
from assistant.web.settings import library
from assistant.web.table.move_forms import fields_of, keep_refused, read_move
from assistant.words.environment import words_of
from assistant.words.language import _
from assistant.words.voice import explain_field

blueprint = Blueprint("box", __name__, url_prefix="/box/<game_id>")


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/<piece>", methods=["GET", "POST"])
def box(game_id: str, piece: str | None = None) -> AnyResponse:
    """A piece is a template in the game's `box` folder. A post makes one edit."""
    game, status = game_or_404(game_id), 200
    if request.method == "POST":
        fields = fields_of(request.form)
        try:
            edit = read_move(fields, {kind.do: kind for kind in game.box.edits}, {})
            boxes.edit(library(), visitor.own_group().id, game, edit)
        except (Malformed, Refusal) as problem:
            notify(Notice(explain_field(problem, words=words_of(game.id))))
            keep_refused(request.form)
            status = 422
        else:
            flash(_("Saved."))
            return see_other(local_path(fields.get("then", _box_url(game.id))))
    return render(
        [f"games/{game.id}/box/{piece}.html", f"games/{game.id}/box.html", "group/box.html"],
        status,
        game=game,
        box=boxes.current(library(), visitor.group_id(), game),
        asked=request.args,
        box_url=partial(_box_url, game.id),
        came_from=_came_from(),
    )


def _came_from() -> str | None:
    """The table whose menu led here."""
    return local_path(request.args["back"]) if "back" in request.args else None


def _box_url(game_id: str, piece: str | None = None, **query: Any) -> str:
    return url_for(".box", game_id=game_id, piece=piece, back=_came_from(), **query)


@blueprint.get("/box.json")
def export(game_id: str) -> Response:
    game = game_or_404(game_id)
    text = write_box(game.id, boxes.current(library(), visitor.group_id(), game))
    return download(text, "application/json", f"{game.id}-box.json")
