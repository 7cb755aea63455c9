"""What a group has learnt about its own copy of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from assistant.games.base import Move


@dataclass(frozen=True)
class Box:
    """Moves carry every value that they score, so editing a box never changes a result."""

    edits: ClassVar[tuple[type[Move], ...]] = ()

    def edited(self, edit: Move) -> Self:
        return self

    def taught(self, state: Any, moves: Sequence[Move]) -> Self:
        """With what these moves of one table have shown."""
        return self

    def merged(self, other: Self) -> Self:
        """With its gaps filled from another box. What it already knows stays."""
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
