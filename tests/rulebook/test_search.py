from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rulebook.shelf import GAMES, LANGUAGES, Question, found, questions, rulebook

every_game = pytest.mark.parametrize("game", GAMES)
every_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.mark.parametrize("question", questions("questions.txt"), ids=lambda q: q.text)
def test_a_question_finds_its_rule_among_the_first_three(question):
    assert question.is_answered()


@every_language
@pytest.mark.parametrize(
    "file", ["rewordings.txt", "situations.txt", "held_out.txt", "fresh.txt", "apart.txt"]
)
def test_nine_in_ten_other_questions_are_answered(file, language):
    asked = [question for question in questions(file) if question.language == language]
    missed = [question.text for question in asked if not question.is_answered()]
    assert len(missed) <= len(asked) / 10, missed


@every_game
@every_language
def test_every_rule_is_found_by_its_id_and_by_its_title(game, language):
    for rule in rulebook(game, language).rules:
        assert found(game, language, rule.id.lower()) == [rule.id]
        assert rule.id in found(game, language, rule.title)[:3]


@pytest.mark.parametrize(
    ("game", "language", "query", "rule"),
    [
        ("carnuta", "en", "what does rule C11 say?", "C11"),
        ("carnuta", "en", "c 11", "C11"),
        ("carnuta", "en", "sick", "C8"),
        ("carnuta", "en", "sickel", "C8"),
        ("carnuta", "en", "tiebr", "C20"),
        ("carnuta", "en", '"move" AND salt* -(', "C11"),
        ("carnuta", "en", "move\0salt 🧂", "C11"),
        ("carnuta", "en", "Do we refill the row after I take a card?", "C21"),
        ("carnuta", "es", "¿de dónde cojo las cartas?", "C21"),
        ("carnuta", "es", "desemp", "C20"),
        ("carnuta", "es", "HOCES", "C8"),
        ("carnuta", "es", "la sal, ¿puedo movérsela?", "C11"),
        ("gatitos", "es", "sopa sorp", "G11"),
        ("gatitos", "es", "enpate", "G14"),
        ("gatitos", "es", "empataríamos", "G14"),
        ("gatitos", "en", "stolen kittens", "G9"),
    ],
)
def test_the_way_a_query_is_typed_does_not_hide_its_rule(game, language, query, rule):
    assert found(game, language, query)[0] == rule


@pytest.mark.parametrize(("language", "query"), [("en", "who starts"), ("es", "quién empieza")])
@pytest.mark.parametrize(("game", "rule"), [("carnuta", "C1"), ("gatitos", "G1")])
def test_a_numbered_rule_outranks_the_setup_step_that_says_the_same(game, rule, language, query):
    assert found(game, language, query)[0] == rule


OFF_TOPIC = {
    "en": [
        "what is the weather today",
        "who won the world cup",
        "best pizza near me",
        "what time is it",
        "recipe for lasagne",
        "how do I castle in chess",
        "tell me a joke",
        "what is the",
    ],
    "es": [
        "¿qué hora es?",
        "receta de paella",
        "¿quién ganó el mundial?",
        "¿va a llover mañana?",
        "¿dónde está el baño?",
        "cuéntame un chiste",
        "de la",
    ],
}
NONSENSE = ["", "  ", "asdfgh", "zzzz qqqq", "xyzzy", "C99", '"', "* OR (", "\0", "🎲", "\ud800"]


@every_game
@every_language
def test_a_query_about_something_else_finds_nothing(game, language):
    assert [q for q in OFF_TOPIC[language] + NONSENSE if found(game, language, q)] == []


@every_language
@pytest.mark.parametrize("piece", ["a", "sal ", "ﷺ", "9", "cartaz contadr ", "la", "e\u0301"])
def test_only_the_start_of_a_huge_query_is_read(language, piece):
    book = rulebook("carnuta", language)
    assert book.search(piece * 10_000 + " C11") == book.search(piece * 301)


@settings(deadline=None)
@given(st.sampled_from(GAMES), st.sampled_from(LANGUAGES), st.text())
def test_any_text_finds_at_most_six_distinct_rules(game, language, text):
    ids = found(game, language, f"{text} carta card {text}")
    assert len(set(ids)) == len(ids) <= 6


def test_threads_can_search_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(Question.is_answered, questions("questions.txt") * 4))
