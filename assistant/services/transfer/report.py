"""What an import did."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.games.values import Names

Verdict = Literal[
    "added", "updated", "restored", "replaced", "present",
    "forked", "differs", "deleted", "removed", "changed", "erased", "gone",
]  # fmt: skip
"""`words.sheets.verdict_words` says what each means."""

NO_TABLE: tuple[Verdict, ...] = ("removed", "erased", "gone")
"""The file asked for no table, or gets none."""


@dataclass(frozen=True, slots=True)
class Imported:
    verdict: Verdict
    game: str
    names: Names
    key: str
    date: str
    uid: str = ""
    ahead: bool = False
    """The group has something of this game that the file lacks."""


@dataclass(frozen=True)
class Report:
    games: list[Imported]
    boxes: dict[str, bool] = field(default_factory=dict)
    """For each box in the file, whether it changed ours."""
    renamed: list[tuple[str, str]] = field(default_factory=list)
    by_name: list[str] = field(default_factory=list)
    """The players who were matched by their name alone, and without asking."""
