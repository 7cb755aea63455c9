"""The shipped rulebooks, and the questions that they are scored on."""

from pathlib import Path

from assistant.rulebook import TEXTS, Rulebook, load
from tests.support.questions import Question, read

GAMES = ("carnuta", "gatitos")
LANGUAGES = ("en", "es")


def rulebook(game: str, language: str) -> Rulebook:
    return load(TEXTS / game, language)


def found(game: str, language: str, query: str) -> list[str]:
    return [rule.id for rule in rulebook(game, language).search(query)]


def questions(name: str) -> list[Question]:
    return read(Path(__file__).with_name(name))
