"""How closely the app follows a game: the choice that ends its setup, and that a box remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from assistant.games.base import Move
from assistant.games.moves import IN_SETUP, SetOption
from assistant.games.state import Options

Guidance = Literal["teach", "follow", "ending"]

ROUNDS_OF_TEACHING = 2
"""After these, teaching mode offers to step back."""


@dataclass(frozen=True)
class Guide(Move):
    phases = IN_SETUP
    level: Guidance


class GuidedOptions(Options):
    """A game's own options add the field, so that theirs keep their order."""

    follow_turns: bool

    @property
    def guidance(self) -> Guidance:
        return "ending" if not self.follow_turns else "teach" if self.teaching else "follow"

    def guided(self, level: Guidance | None) -> Self:
        if level is None:
            return self
        switches: dict[str, Any] = {"teaching": level == "teach", "follow_turns": level != "ending"}
        return replace(self, **switches)


def changes_guidance(moves: Sequence[Move]) -> bool:
    return any(
        isinstance(move, Guide)
        or (isinstance(move, SetOption) and move.option in ("teaching", "follow_turns"))
        for move in moves
    )
