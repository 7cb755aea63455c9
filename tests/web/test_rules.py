import re

import pytest

from tests.support.visitor import Visitor


def hits(visitor, game, question):
    return visitor.get(f"/rules/{game}", query_string={"q": question}).attributes(
        "[data-rule]", "data-rule"
    )


@pytest.mark.parametrize(
    ("language", "game", "question", "rule"),
    [
        ("es", "carnuta", "¿puedo mover la sal?", "C11"),
        ("es", "gatitos", "me robaron el gato, ¿pierdo el complemento?", "G9"),
        ("en", "carnuta", "what if we tie", "C20"),
        ("es", "carnuta", "what if we tie", "C20"),
        ("en", "gatitos", "me quedé sin cartas, ¿qué hago?", "G5"),
        ("en", "gatitos", "I have no cards left", "G5"),
    ],
)
def test_the_search_answers_in_the_browsers_language(app, language, game, question, rule):
    assert hits(Visitor(app, language), game, question)[0] == rule


def test_a_question_with_no_answer_says_so_and_stays_text(host):
    page = host.get("/rules/carnuta", query_string={"q": '<i>"zzz" NEAR(*'})
    assert 'No rule answers “<i>"zzz" NEAR(*”' in page.text
    assert (page.select("[data-rule]"), "<i>" in page.html) == ([], False)


@pytest.mark.parametrize(("phase", "first"), [("setup", "setup-1"), ("scoring", "C15"), ("", "C1")])
def test_the_present_phase_comes_first(host, phase, first):
    page = host.get(f"/rules/carnuta?phase={phase}")
    assert page.attributes("[data-rule]", "data-rule")[0] == first


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_the_aid_leads_with_no_codes_and_only_unknowns_show_their_doubt(host, game):
    page = host.get(f"/rules/{game}")
    assert page.select(".aid svg")
    assert not re.search(r"\b[CG]\d+\b", page.text)
    assert set(page.texts("article details > summary")) == {"How sure is this?"}
    assert not page.select("details[open]")
    unfolded = page.attributes("article:has(> .banner)", "data-rule")
    assert unfolded
    assert [rule for rule in unfolded if not rule.startswith(("unknown-", "setup-"))] == []


def test_the_switch_overrides_the_browsers_language(host):
    assert host.get("/language/es?back=/rules/gatitos").heading == "Reglas"
