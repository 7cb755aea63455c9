"""The rules of each game, and their search."""

from flask import Blueprint, Response, request

from assistant import rulebook
from assistant.resources import TEMPLATES
from assistant.web.pages import local_path, render
from assistant.web.views.home import game_or_404
from assistant.words.language import language

blueprint = Blueprint("rules", __name__)

_SECTIONS = ("playing", "ending", "scoring", "setup")
_MAX_QUERY = 200


@blueprint.get("/rules/<game_id>")
def rules(game_id: str) -> Response:
    game = game_or_404(game_id)
    book = rulebook.load(TEMPLATES / game.id, language.get())
    question = request.args.get("q", "")[:_MAX_QUERY]
    phase = request.args.get("phase", "").replace("finished", "scoring")
    sections = sorted(_SECTIONS, key=lambda section: section != phase)
    return render(
        "rules/rules.html",
        game=game,
        book=book,
        question=question,
        hits=book.search(question) if question.strip() else None,
        sections=sections,
        phase=phase if phase in _SECTIONS else "",
        back=local_path(request.args.get("back")),
    )
