import re

import pytest
from jinja2.nodes import TemplateData

from assistant import codec
from assistant.games import GAMES
from assistant.games.carnuta.reasons import CarnutaReason
from assistant.games.gatitos.reasons import GatitosReason
from assistant.games.reasons import Reason
from assistant.resources import TEMPLATES
from assistant.words.language import best_language
from scripts.translations import messages, translations


def forms(message):
    return (message,) if isinstance(message, str) else message


def test_every_message_has_its_spanish_and_no_spanish_is_left_over():
    known = translations()
    assert set(messages()) == set(known)
    for message, spanish in known.items():
        for english_form, spanish_form in zip(forms(message), forms(spanish), strict=True):
            assert spanish_form, message
            slots = [
                sorted(re.findall(r"%(?:\(\w+\)s|.?)", f)) for f in (english_form, spanish_form)
            ]
            assert slots[0] == slots[1], message


def test_no_template_has_words_outside_the_catalogue(app):
    for path in TEMPLATES.rglob("*.html"):
        text = "".join(
            part.data
            for part in app.jinja_env.parse(path.read_text("utf-8")).find_all(TemplateData)
        )
        labels = re.findall(r'(?:aria-label|placeholder|alt)="(.*?)"', text)
        if "<" in text:
            visible = re.sub(r'<.*?>|[\w-]+="[^"]*"|data-\w+', "", text, flags=re.S)
            words = set(re.findall(r"[A-Za-z]{2,}", " ".join([visible, *labels])))
            assert words <= {"min", "Sobremesa"}, path


def test_every_problem_that_the_code_can_raise_has_words():
    worded = "".join(path.read_text("utf-8") for path in TEMPLATES.glob("**/*.html"))
    # Two only say where in a file another problem is.
    codes = {*Reason, *CarnutaReason, *GatitosReason} - {Reason.BAD_GAME, Reason.BAD_MOVE}
    assert [code for code in codes if f"'{code}'" not in worded] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_move_is_told_in_the_log_and_documented(game):
    told = "".join(
        (TEMPLATES / f).read_text("utf-8")
        for f in ("words/moves.html", f"games/{game.id}/words.html")
    )
    documented = (TEMPLATES.parent / "docs" / "moves.md").read_text("utf-8")
    moves = set(codec.entry_kinds(game))
    assert {do for do in moves if f"'{do}'" not in told} == {"afterwards"}
    assert [do for do in moves if f"`{do}" not in documented] == []


@pytest.mark.parametrize(
    ("tags", "chosen"),
    [(["es-AR", "en"], "es"), (["fr", "es_ES.UTF-8"], "es"), (["est", "de"], "en"), ([], "en")],
)
def test_the_language_is_matched_by_its_primary_subtag(tags, chosen):
    assert best_language(tags) == chosen
