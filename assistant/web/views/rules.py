"""The rules of each game, and their search."""

from flask import Blueprint, Response, request

from assistant import rulebook
from assistant.resources import TEMPLATES
from assistant.web.forms import SearchForm
from assistant.web.pages import local_path, render
from assistant.web.views.home import game_or_404
from assistant.words.language import language

blueprint = Blueprint("rules", __name__)

_SECTIONS = ("playing", "ending", "scoring", "setup")


@blueprint.get("/rules/<game_id>")
def rules(game_id: str) -> Response:
    game = game_or_404(game_id)
    book = rulebook.load(TEMPLATES / game.id, language.get())
    form = SearchForm(request.args)
    question = form.q.data or ""
    phase = request.args.get("phase", "").replace("finished", "scoring")
    sections = sorted(_SECTIONS, key=lambda section: section != phase)
    back = local_path(request.args.get("back"))
    return render(
        "rules/rules.html",
        game=game,
        book=book,
        form=form,
        hits=book.search(question) if question.strip() else None,
        sections=sections,
        phase=phase if phase in _SECTIONS else "",
        back=back,
        from_a_table=back.startswith(f"{request.script_root}/t/"),
    )
