"""What a move is, and the phases that it can be made in. All else in the engine rests on these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar


class Phase(StrEnum):
    SETUP = "setup"
    PLAYING = "playing"
    SCORING = "scoring"
    FINISHED = "finished"


Topic = tuple[str | int, ...]
"""Something that moves change. Where two copies have changed the same one, only one can stand."""

PLAY: Topic = ("play",)
SCORE = "score"
"""With a seat, all that a player has. With a row too, one cell."""


@dataclass(frozen=True)
class Move:
    """A move's name in a record, `do`, is its class's name in snake case."""

    do: ClassVar[str]
    phases: ClassVar[frozenset[Phase]] = frozenset(Phase)
    is_a_tap: ClassVar[bool] = True
    """Undo passes over one that nobody made at the table."""

    def __init_subclass__(cls) -> None:
        cls.do = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that it names."""
        seat: int | None = getattr(self, "seat", None)
        return () if seat is None else (seat,)

    @property
    def touches(self) -> tuple[Topic, ...]:
        scores = tuple((SCORE, seat) for seat in self.seats)
        if scores and Phase.SCORING in self.phases:
            return scores
        return ((self.do,),) if self.phases == frozenset(Phase) else (PLAY, *scores)

    def overdue(self, since: Sequence["Move"] = ()) -> "Move | None":
        """What to record if others have played these moves meanwhile. None if that is not safe."""
        return None
