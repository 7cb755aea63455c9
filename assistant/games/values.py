"""The values that moves are made of, each with its limits."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

T = TypeVar("T")

MAX_POINTS = 999
MAX_NAME = 40
MAX_SEATS = 24


@dataclass(frozen=True)
class Between:
    """Bounds on a number, or on how many items a tuple has."""

    low: int
    high: int


@dataclass(frozen=True)
class Text:
    """One trimmed, NFC line of text."""

    longest: int
    required: bool = False

    def clean(self, typed: str) -> str:
        text = " ".join(unicodedata.normalize("NFC", typed).split())
        if len(text) > self.longest:
            raise Malformed(Reason.TOO_LONG, longest=self.longest, length=len(text))
        # Direction overrides would turn round the text that follows a name.
        if any(
            unicodedata.category(char) in ("Cc", "Cs") or char in "\u202d\u202e\ufffe\uffff"
            for char in set(text)
        ):
            raise Malformed(Reason.UNPRINTABLE)
        if self.required and all(unicodedata.category(char) in ("Cf", "Zs") for char in text):
            raise Malformed(Reason.EMPTY)
        return text


NAME = Text(MAX_NAME, required=True)
NOTE = Text(500)
LOCATION = Text(80)
MINUTES = Between(0, 1440)
YEARS = Between(1900, 9997)

Seat = Annotated[int, Between(0, MAX_SEATS - 1)]
Points = Annotated[int, Between(-MAX_POINTS, MAX_POINTS)]
Name = Annotated[str, NAME]
Code = Annotated[str, Text(40, required=True)]
Names = tuple[str | None, ...]
"""By seat. None is a player left unnamed, whom each language calls by a default."""


def folded(name: str) -> str:
    """What two spellings of a name share when they differ by case alone."""
    return unicodedata.normalize("NFC", name.casefold())


def repeated_name(names: Iterable[str | None]) -> str | None:
    seen = set()
    for name in filter(None, names):
        if folded(name) in seen:
            return name
        seen.add(folded(name))
    return None


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items less one that equals `item`, if there is one."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def swapped(items: tuple[T, ...], old: T, new: T) -> tuple[T, ...]:
    """The items with `new` in place of one that equals `old`, if there is one."""
    return put(items, items.index(old), new) if old in items else items


def moved_up(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items with `item` one place earlier. The first goes round to the end."""
    index = items.index(item)
    if index == 0:
        return (*items[1:], item)
    return put(put(items, index, items[index - 1]), index - 1, item)
