"""Gatitos Glotones' own moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from assistant.games.base import SCORE, Move, Topic
from assistant.games.guidance import Guide
from assistant.games.moves import (
    AFTER_PLAY,
    IN_PLAY,
    IN_SETUP,
    ONCE_STARTED,
    InPlay,
    Join,
    Rider,
    SheetMove,
    SwapScores,
    ToScoring,
    TurnMove,
)
from assistant.games.sums import MAX_SUM_LENGTH, MAX_TERMS
from assistant.games.values import Between, Points, Seat, Text

ON_TABLE = 5
MOST_DINERS = 999

Row = Literal["diners", "sides"]
DinerTotal = Annotated[int, Between(ON_TABLE, MOST_DINERS)]
OnTable = Annotated[int, Between(1, ON_TABLE)]


@dataclass(frozen=True, kw_only=True)
class Belated(Move):
    """It adds or removes a win of the past."""

    before_count: bool = False
    """The count of diners left allows for it already, and stays."""


class PlayIngredient(TurnMove):
    pass


class ExtraIngredient(TurnMove):
    pass


@dataclass(frozen=True)
class WinDiner(Move):
    phases = IN_PLAY
    seat: Seat
    points: Points
    side: Points | None = None
    in_turn_of: Seat | None = None
    """For a win that was given to another player afterwards: the turns stay as they were."""

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.seat,) if self.in_turn_of is None else (self.seat, self.in_turn_of)

    def overdue(self, since: Sequence[Move] = ()) -> Move:
        return WonEarlier(self.seat, self.points, self.side, before_count=recounted(since))


@dataclass(frozen=True)
class WonEarlier(WinDiner, Belated):
    """Won in a turn that has passed, so the turn stays where it is."""

    def overdue(self, since: Sequence[Move] = ()) -> Move:
        return self


@dataclass(frozen=True)
class PlaySide(Rider):
    """The side of the diner that this player has just won, which may have been the last."""

    phases = ONCE_STARTED
    seat: Seat
    points: Points

    def rides_on(self, move: Move) -> bool:
        return isinstance(move, WinDiner) and move.seat == self.seat

    def moved_to(self, move: Move | None) -> Move | None:
        if isinstance(move, WinDiner) and move.side is None:
            return PlaySide(move.seat, self.points)
        return None

    def overdue(self, since: Sequence[Move] = ()) -> Move:
        return self


@dataclass(frozen=True)
class StealDiner(Move):
    phases = IN_PLAY
    seat: Seat
    victim: Seat = field(metadata={"key": "from"})
    points: Points

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.seat, self.victim)

    def overdue(self, since: Sequence[Move] = ()) -> Move:
        return self


@dataclass(frozen=True)
class StealUnrecorded(StealDiner, Belated):
    """The victim had won that diner without anybody tapping it."""


@dataclass(frozen=True)
class DeckEmpty(Move):
    phases = IN_PLAY
    left: OnTable = ON_TABLE


@dataclass(frozen=True)
class CountDiners(Move):
    """So many are `left`, on the table and in the deck. Even at 0, play goes on."""

    phases = IN_PLAY
    left: Annotated[int, Between(0, MOST_DINERS)] | None = None


@dataclass(frozen=True)
class StillDiners(Move):
    """The end came too soon. Without `left`, the deck has not run out either."""

    phases = AFTER_PLAY
    left: OnTable | None = None


@dataclass(frozen=True)
class MatchTable(InPlay):
    """Whose turn it is and, if the deck has run out, how many diners are `left` on the table."""

    phases = ONCE_STARTED
    seat: Seat
    left: Annotated[int, Between(0, ON_TABLE)] | None = None


@dataclass(frozen=True)
class CountBox(Move):
    phases = IN_SETUP | IN_PLAY
    diners: DinerTotal | None = None


@dataclass(frozen=True)
class AddDiner(SheetMove):
    seat: Seat
    points: Points

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((SCORE, self.seat, "diners"),)


@dataclass(frozen=True)
class AddSide(SheetMove):
    seat: Seat
    points: Points

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((SCORE, self.seat, "sides"),)


@dataclass(frozen=True)
class TakeOff(SheetMove):
    """At scoring, the player turns out not to have this card. The diners left stay as they are."""

    seat: Seat
    row: Row
    points: Points

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((SCORE, self.seat, self.row),)


@dataclass(frozen=True)
class SetPile(SheetMove):
    """A typed cell: each term of its sum is one card."""

    seat: Seat
    row: Row
    cards: Annotated[tuple[Points, ...], Between(0, MAX_TERMS)] = ()
    text: Annotated[str, Text(MAX_SUM_LENGTH)] = ""

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((SCORE, self.seat, self.row),)


@dataclass(frozen=True)
class PileFix(Move):
    """A correction to one card in a player's diners or sides."""

    phases = ONCE_STARTED
    seat: Seat
    row: Row
    points: Points

    def overdue(self, since: Sequence[Move] = ()) -> Move:
        return self


@dataclass(frozen=True)
class MissedCard(PileFix, Belated):
    """It was won, and nobody tapped it."""


@dataclass(frozen=True)
class MistakenCard(PileFix, Belated):
    """It was tapped, and never won. Nor, then, was its `side`."""

    side: Points | None = None


@dataclass(frozen=True)
class MoveCard(PileFix):
    """It was tapped for the wrong player, as was its `side`."""

    owner: Seat
    side: Points | None = None

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.seat, self.owner)


class LostCard(PileFix):
    """It was won, and an action card has taken it out of the game."""


@dataclass(frozen=True)
class RevalueCard(PileFix):
    to: Points
    side: Points | None = None


@dataclass(frozen=True)
class Leave(Move):
    phases = IN_SETUP | IN_PLAY
    seat: Seat


@dataclass(frozen=True)
class ComeBack(InPlay):
    seat: Seat


def recounted(moves: Sequence[Move]) -> bool:
    """Whether any of these says how many diners are left, or that play is over."""
    counts = (DeckEmpty, CountDiners, MatchTable, StillDiners, ToScoring)
    return any(isinstance(move, counts) for move in moves)


MOVES: tuple[type[Move], ...] = (
    *(PlayIngredient, ExtraIngredient, WinDiner, WonEarlier, StealDiner, StealUnrecorded),
    *(DeckEmpty, CountDiners, StillDiners, MatchTable, CountBox, AddDiner, AddSide, SetPile),
    *(MissedCard, MistakenCard, MoveCard, LostCard, RevalueCard, TakeOff, SwapScores),
    *(Join, Leave, ComeBack, PlaySide, Guide),
)
