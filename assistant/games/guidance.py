"""How closely the app follows a game. A box remembers the choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from assistant.games.base import Move
from assistant.games.moves import IN_PLAY, IN_SETUP, SetOption
from assistant.games.state import Options

Guidance = Literal["teach", "follow", "ending"]

ROUNDS_OF_TEACHING = 2
"""After these, teaching mode offers to step back."""


@dataclass(frozen=True)
class Guide(Move):
    phases = IN_SETUP | IN_PLAY
    level: Guidance
    midway: bool = False
    """Turns have gone by untapped, so the turn and the counts are not known."""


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


def until_chosen(options: Options) -> Options:
    """A group that has not chosen is asked for nothing. A record, unless it says so, follows."""
    return options.guided("ending") if isinstance(options, GuidedOptions) else options


def changes_guidance(moves: Sequence[Move]) -> bool:
    return any(
        isinstance(move, Guide)
        or (isinstance(move, SetOption) and move.option in ("teaching", "follow_turns"))
        for move in moves
    )
