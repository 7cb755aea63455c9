"""What a file cannot say for itself, and what its owner has answered."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from assistant.games.problems import Problem


class Reply(StrEnum):
    """The answers that are words of ours, and not a part of the file."""

    LEAVE_OUT = "leave_out"
    AS_READ = "as_read"
    OTHER_GAME = "other_game"
    PLAYER = "player"
    NOT_A_PLAYER = "unused"
    UNKNOWN = "?"
    ABSENT = "-"
    BY_SCORES = "by_scores"
    POINTS = "points"
    PLACES = "places"
    TOTALS = "totals"
    FIX = "fix"
    ADD = "add"


class Choice(NamedTuple):
    value: str
    label: str | date | None = None
    """None for a `Reply`."""


@dataclass(frozen=True)
class Answers:
    said: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By a doubt's key, or by the flag that answers all of its kind. The last that fits counts."""
    players: Sequence[str] = ()
    """If there are any, a sheet has no others."""
    known: frozenset[str] = frozenset()
    """The folded names that the group knows."""


@dataclass(frozen=True)
class Doubt:
    key: str
    problem: Problem
    choices: Sequence[Choice]
    answer: str | None
    can_be_typed: bool
    refused: str
    """What was typed, if it is no answer."""


class Undecided(Exception):
    """A play cannot be read until a doubt is answered."""


@dataclass
class Doubts:
    """Those raised so far, answered or not. One that many rows share is asked once."""

    answers: Answers = field(default_factory=Answers)
    raised: dict[str, Doubt] = field(default_factory=dict)

    @property
    def open(self) -> list[Doubt]:
        return [doubt for doubt in self.raised.values() if doubt.answer is None]

    def ask(
        self,
        key: str,
        problem: Problem,
        choices: Sequence[Choice | str],
        *,
        flag: str = "",
        typed: Callable[[str], bool] | None = None,
    ) -> str | None:
        """The answer, if there is one yet. `typed` says whether it may be this other text."""
        if key not in self.raised:
            offered = [each if isinstance(each, Choice) else Choice(each) for each in choices]
            values = {choice.value for choice in offered}
            said = self.answers.said.get(key) or self.answers.said.get(flag) or [""]
            fitting = [text for text in said if text in values or (text and typed and typed(text))]
            answer = fitting[-1] if fitting else None
            refused = said[-1] if typed and said[-1] != answer else ""
            self.raised[key] = Doubt(key, problem, offered, answer, bool(typed), refused)
        return self.raised[key].answer


def key_of(kind: str, *about: object) -> str:
    """Short and plain, since it names a form's field."""
    return f"{kind}-{hashlib.sha256(ascii(about).encode()).hexdigest()[:12]}"
