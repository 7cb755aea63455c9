"""What a group has learnt about its own copy of a game."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from assistant.games.base import Move

Card = TypeVar("Card")
Kinship = Container[tuple[int, int]]
"""Pairs of a place in the model, and one in this box."""


@dataclass(frozen=True)
class Unsure:
    """A row of a friend's box, which may be one of these rows of ours under another name."""

    NONE: ClassVar[str] = "none"
    """The answer that it is none of them."""

    theirs: str
    choices: tuple[str, ...]
    likely: str | None


@dataclass(frozen=True)
class Box:
    """Moves carry every value that they score, so editing a box never changes a result."""

    edits: ClassVar[tuple[type[Move], ...]] = ()

    def edited(self, edit: Move) -> Self:
        return self

    def taught(self, state: Any, moves: Sequence[Move]) -> Self:
        """With what these moves of one table have shown."""
        return self

    def corrected(self, then: Self, now: Self) -> Self:
        """After one table has changed. `then` and `now` are what it alone would teach."""
        return self

    def settled(self) -> Self:
        """What it knows, without its note of what a correction may still take out."""
        return self

    def merged(self, other: Self) -> Self:
        """With its gaps filled from another box. What it already knows stays."""
        return self

    def places_in(self, model: Self, same: Kinship, akin: Kinship) -> tuple[int, ...]:
        """For each row, its place in another copy of this box. Nothing, if none need move.

        Those in `same` are one row for certain. Those that are `akin` once had one label.
        """
        return ()

    def moved_to(self, places: Sequence[int]) -> Self:
        return self

    def unsure(self, other: Self) -> Sequence[Unsure]:
        """What to ask before taking a friend's box."""
        return ()

    def aligned(self, other: Self, answers: Mapping[str, str]) -> Self:
        """The friend's box in our rows, ready to be merged. `answers` go from theirs to ours."""
        return other

    @property
    def known_cards(self) -> int:
        return 0

    def without_cards(self) -> Self:
        return self

    def labels(self) -> Self:
        """Only what it calls the sheet's rows."""
        return type(self)()

    def has_rows_of(self, other: Self) -> bool:
        """Whether a game that was counted with the other box reads right with this one."""
        return True

    def for_one_game(self) -> Move | None:
        """The move that gives a game this box's rows, whatever its group's box says."""
        return None

    def at_table(self, state: Any) -> Self:
        return self

    def passed_on(self) -> Self:
        """What is true of any copy of the game, without this group's habits."""
        return self

    def arranged(self, rows: Sequence[str]) -> Sequence[str]:
        """The sheet's rows, in the order of the group's own pad."""
        return rows

    def opening(self, options: Any) -> Any:
        """The options of a new table, with what the box knows."""
        return options


def follow(
    known: Sequence[Card], seen_once: Sequence[Card], then: Sequence[Card], now: Sequence[Card]
) -> tuple[list[Card], list[Card]]:
    """The known cards, and those seen once, after a table's cards went from `then` to `now`.

    A card that leaves the only table to have shown it was a slip. One that a second table has
    shown, or that the group entered itself, is real even if it was picked by mistake.
    """
    gone = [card for card in then if card not in now]
    come = [card for card in now if card not in then]
    new = [card for card in come if card not in known]
    kept = [card for card in known if not (card in gone and card in seen_once)]
    return kept + new, [card for card in seen_once if card not in gone + come] + new
