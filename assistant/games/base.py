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


@dataclass(frozen=True)
class Move:
    """A move's name in a record, `do`, is its class's name in snake case."""

    do: ClassVar[str]
    phases: ClassVar[frozenset[Phase]] = frozenset(Phase)

    def __init_subclass__(cls) -> None:
        cls.do = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that it names."""
        seat: int | None = getattr(self, "seat", None)
        return () if seat is None else (seat,)

    def overdue(self, since: Sequence["Move"] = ()) -> "Move | None":
        """What to record if others have played these moves meanwhile. None if that is not safe."""
        return None
