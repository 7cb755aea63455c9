"""Reads a game's `rules.<language>.toml`."""

import threading
import tomllib
from functools import cache
from pathlib import Path

from assistant.rulebook.book import Rulebook
from assistant.rulebook.language import language_for
from assistant.rulebook.ranking import Index
from assistant.rulebook.rule import Rule

# Requests that arrive together wait for one index instead of each building its own.
_loading = threading.Lock()


def load(folder: Path, language: str) -> Rulebook:
    """The rulebook in `folder`, read once for the life of the process."""
    with _loading:
        return _read(folder, language)


@cache
def _read(folder: Path, language: str) -> Rulebook:
    table = tomllib.loads((folder / f"rules.{language}.toml").read_text(encoding="utf-8"))
    entries = []
    for fields in table["rule"]:
        asks = fields.pop("asks", ())
        entries.append((Rule(**fields), asks))
    index = Index(entries, language_for(language), table.get("synonyms", ()))
    return Rulebook(table["summary"], [rule for rule, _ in entries], index)
