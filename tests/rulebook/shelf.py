"""The shipped rulebooks, and the questions that they are scored on."""

from dataclasses import dataclass
from pathlib import Path

from assistant.rulebook import Rulebook, load

TEMPLATES = Path(__file__).parents[2] / "templates"
GAMES = ("carnuta", "gatitos")
LANGUAGES = ("en", "es")


def rulebook(game: str, language: str) -> Rulebook:
    return load(TEMPLATES / game, language)


def found(game: str, language: str, query: str) -> list[str]:
    return [rule.id for rule in rulebook(game, language).search(query)]


@dataclass(frozen=True)
class Question:
    game: str
    language: str
    accepted: frozenset[str]
    text: str

    def is_answered(self, within: int = 3) -> bool:
        return not self.accepted.isdisjoint(found(self.game, self.language, self.text)[:within])


def questions(name: str) -> list[Question]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [Question(game, lang, frozenset(ids.split()), text) for game, lang, ids, text in rows]
