import re

import pytest

from tests.rulebook.shelf import GAMES, LANGUAGES, rulebook

every_game = pytest.mark.parametrize("game", GAMES)
every_language = pytest.mark.parametrize("language", LANGUAGES)


def numbered(prefix, last):
    return [f"{prefix}{number}" for number in range(1, last + 1)]


IDS = {
    "carnuta": [
        *numbered("setup-", 13),
        *("C1", "C2", "C21", *numbered("C", 20)[2:]),
        *numbered("unknown-", 4),
    ],
    "gatitos": numbered("setup-", 3) + numbered("G", 14) + numbered("unknown-", 5),
}


@every_game
@every_language
def test_every_rule_has_a_short_title_and_a_text(game, language):
    rules = rulebook(game, language).rules
    assert [rule.id for rule in rules] == IDS[game]
    assert [rule.id for rule in rules if not 2 <= len(rule.title.split()) <= 6] == []
    assert [rule.id for rule in rules if not rule.text.strip()] == []


@every_game
def test_the_languages_agree_on_phase_and_certainty(game):
    for english, spanish in zip(*(rulebook(game, code).rules for code in LANGUAGES), strict=True):
        assert (english.phase, english.certainty) == (spanish.phase, spanish.certainty)
        assert english.text != spanish.text


@every_game
@every_language
def test_a_rule_has_a_caveat_exactly_when_it_is_not_firm(game, language):
    for rule in rulebook(game, language).rules:
        assert bool(rule.caveat) == (rule.certainty != "firm"), rule.id
        assert rule.certainty == "unknown" or not rule.id.startswith("unknown-")


@every_game
@every_language
def test_the_summary_is_a_few_short_lines(game, language):
    summary = rulebook(game, language).summary
    assert 4 <= len(summary) <= 6
    assert max(map(len, summary)) <= 100


def test_spanish_gatitos_always_says_which_robar_it_means():
    book = rulebook("gatitos", "es")
    shown = [*book.summary, *(f"{rule.title}. {rule.text} {rule.caveat}" for rule in book.rules)]
    bare = re.compile(r"\brob\w+\b(?! del mazo| un comensal)", re.IGNORECASE)
    assert [text for text in shown if bare.search(text)] == []
