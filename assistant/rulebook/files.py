"""Reads a game's `rules.<language>.toml`, and chooses the one that a query is written in."""

import threading
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.rulebook.book import Rulebook
from assistant.rulebook.language import language_for
from assistant.rulebook.ranking import Index
from assistant.rulebook.rule import Rule

TEXTS = Path(__file__).with_name("texts")
"""It has a folder for each game."""

# Requests that arrive together wait for one index instead of each building its own.
_loading = threading.Lock()
# A query with more than this share of a language's words is in that language.
_PLAINLY_OURS = 0.8


@dataclass(frozen=True)
class _File:
    summary: list[str]
    synonyms: list[str]
    entries: list[tuple[Rule, list[str]]]


@dataclass(frozen=True)
class _AnyLanguage:
    """A game's indexes. Each is built when a query first needs it, which a phone can feel."""

    folder: Path
    preferred: str

    def rank(self, query: str) -> list[Rule]:
        index = self._index(self.preferred)
        if index.vocabulary.familiarity(query) <= _PLAINLY_OURS:
            others = (path.name.split(".")[1] for path in sorted(self.folder.glob("rules.*.toml")))
            indexes = map(self._index, dict.fromkeys([self.preferred, *others]))
            index = max(indexes, key=lambda each: each.vocabulary.familiarity(query))
        return index.rank(query)

    def _index(self, language: str) -> Index:
        with _loading:
            return _build(self.folder, language)


def load(folder: Path, language: str) -> Rulebook:
    """The rulebook in `folder`, read once for the life of the process."""
    with _loading:
        return _bind(folder, language)


@cache
def _bind(folder: Path, language: str) -> Rulebook:
    file = _read(folder, language)
    rules = [rule for rule, _ in file.entries]
    return Rulebook(file.summary, rules, _AnyLanguage(folder, language))


@cache
def _build(folder: Path, language: str) -> Index:
    file = _read(folder, language)
    return Index(file.entries, language_for(language), file.synonyms)


@cache
def _read(folder: Path, language: str) -> _File:
    table = tomllib.loads((folder / f"rules.{language}.toml").read_text(encoding="utf-8"))
    entries = []
    for fields in table["rule"]:
        asks = fields.pop("asks", [])
        entries.append((Rule(**fields), asks))
    return _File(table["summary"], table.get("synonyms", []), entries)
