"""The rules of each game, and their search."""

from flask import Blueprint, Response, request
from wtforms import SearchField
from wtforms.validators import Length

from assistant import rulebook
from assistant.web.http.forms import Form
from assistant.web.http.pages import game_or_404, local_path, render
from assistant.words.language import language

blueprint = Blueprint("rules", __name__)

LONGEST_QUESTION = 200
_SECTIONS = ("playing", "ending", "scoring", "setup")


class SearchForm(Form):
    q = SearchField(
        validators=[Length(max=LONGEST_QUESTION)],
        filters=[lambda text: (text or "")[:LONGEST_QUESTION]],
    )


@blueprint.get("/rules/<game_id>")
def rules(game_id: str) -> Response:
    game = game_or_404(game_id)
    book = rulebook.load(rulebook.TEXTS / game.id, language.get())
    form = SearchForm(request.args)
    question = form.q.data or ""
    phase = request.args.get("phase", "").replace("finished", "scoring")
    sections = sorted(_SECTIONS, key=lambda section: section != phase)
    back = local_path(request.args.get("back"))
    return render(
        "learn/rules.html",
        game=game,
        book=book,
        form=form,
        hits=book.search(question) if question.strip() else None,
        sections=sections,
        phase=phase if phase in _SECTIONS else "",
        back=back,
        from_a_table=back.startswith(f"{request.script_root}/t/"),
    )
