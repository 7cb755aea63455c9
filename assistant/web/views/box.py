"""Our box: what a group has learnt about its copy of a game."""

from flask import Blueprint, Response, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.formats.backup import write_box
from assistant.games.problems import Malformed, Refusal
from assistant.services import boxes
from assistant.web import visitor
from assistant.web.forms import whole_number
from assistant.web.move_forms import fields_of, keep_refused, read_moves
from assistant.web.pages import Notice, download, local_path, notify, render, see_other
from assistant.web.settings import library
from assistant.web.views.home import game_or_404
from assistant.words.environment import words_of
from assistant.words.language import _
from assistant.words.voice import explain_field

blueprint = Blueprint("box", __name__, url_prefix="/box/<game_id>")


@blueprint.route("", methods=["GET", "POST"])
def box(game_id: str) -> AnyResponse:
    game, status = game_or_404(game_id), 200
    if request.method == "POST":
        fields = fields_of(request.form)
        try:
            edits = read_moves(fields, {kind.do: kind for kind in game.box.edits})
            boxes.edit(library(), visitor.own_group().id, game, *edits)
        except (Malformed, Refusal) as problem:
            notify(Notice(explain_field(problem, words=words_of(game.id))))
            keep_refused(request.form)
            status = 422
        else:
            flash(_("Saved."))
            return see_other(local_path(fields.get("then", url_for(".box", game_id=game.id))))
    return render(
        [f"{game.id}/box.html", "group/box.html"],
        status,
        game=game,
        box=boxes.current(library(), visitor.group_id(), game),
        number=whole_number(request.args.get("n")),
    )


@blueprint.get("/box.json")
def export(game_id: str) -> Response:
    game = game_or_404(game_id)
    text = write_box(game.id, boxes.current(library(), visitor.group_id(), game))
    return download(text, "application/json", f"{game.id}-box.json")
