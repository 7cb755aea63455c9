"""The moves that every game shares."""

from dataclasses import dataclass
from typing import Annotated

from assistant.games.base import PLAY, Move, Phase, Topic
from assistant.games.values import (
    LOCATION,
    MAX_SEATS,
    MINUTES,
    NOTE,
    YEARS,
    Between,
    Code,
    Name,
    Points,
    Seat,
)

IN_SETUP = frozenset({Phase.SETUP})
IN_PLAY = frozenset({Phase.PLAYING})
IN_SCORING = frozenset({Phase.SCORING})
AFTER_PLAY = frozenset({Phase.SCORING, Phase.FINISHED})
ONCE_STARTED = frozenset(Phase) - IN_SETUP


class TurnMove(Move):
    """Made by whoever has the turn, so it means something else once the turn has passed."""

    phases = IN_PLAY


class SheetMove(Move):
    """Part of filling in the score sheet."""

    phases = IN_SCORING


class InPlay(Move):
    """It changes the course of play, in whatever phase it is made."""

    @property
    def touches(self) -> tuple[Topic, ...]:
        return (PLAY, *super().touches)


class Rider(Move):
    """It adds to the move just before it, so it follows a correction of that one."""

    def rides_on(self, move: Move) -> bool:
        raise NotImplementedError

    def moved_to(self, move: Move | None) -> Move | None:
        """What it becomes when this takes that move's place."""
        raise NotImplementedError


@dataclass(frozen=True)
class Tick(Move):
    """A step of the setup, or all from that one `through` another."""

    phases = IN_SETUP
    item: Annotated[int, Between(1, 99)]
    done: bool = True
    through: Annotated[int, Between(1, 99)] | None = None

    @property
    def steps(self) -> frozenset[int]:
        return frozenset({self.item, *range(self.item, (self.through or 0) + 1)})


@dataclass(frozen=True)
class PickStarter(Move):
    """Who starts: chosen during setup, or corrected later without moving the turn."""

    seat: Seat

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((self.do,),)


@dataclass(frozen=True)
class Start(Move):
    phases = IN_SETUP
    seat: Seat


class EndTurn(TurnMove):
    pass


@dataclass(frozen=True)
class GiveTurn(Move):
    phases = IN_PLAY
    seat: Seat


class ToScoring(Move):
    phases = IN_SETUP | IN_PLAY


class BackToPlay(Move):
    phases = AFTER_PLAY


@dataclass(frozen=True)
class Finish(Move):
    """With `unknown`, a player who has nothing on the sheet has an unknown score, and not 0."""

    phases = IN_SCORING
    unknown: bool = False


@dataclass(frozen=True)
class CardsDone(SheetMove):
    """This player has no more cards to count."""

    seat: Seat


@dataclass(frozen=True)
class SwapScores(Move):
    """Each of two players was given what is the other's."""

    phases = AFTER_PLAY
    seat: Seat
    other: Seat

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.seat, self.other)

    def across(self, seat: int) -> int:
        return {self.seat: self.other, self.other: self.seat}.get(seat, seat)


@dataclass(frozen=True)
class SetTotal(Move):
    """A total that stands in for a player's cells until one changes. None is an unknown score."""

    phases = AFTER_PLAY
    seat: Seat
    points: Points | None = None


@dataclass(frozen=True)
class DropTotal(Move):
    """The player's cells count again, in place of their total."""

    seat: Seat


@dataclass(frozen=True)
class NameWinners(Move):
    """They win whatever the totals say. With nobody named, the totals decide again."""

    phases = AFTER_PLAY
    winners: Annotated[tuple[Seat, ...], Between(0, MAX_SEATS)] = ()
    tie: Annotated[tuple[Seat, ...], Between(0, MAX_SEATS)] = ()
    """If it settles a tie between these, it holds only while they are the ones who are level."""

    @property
    def seats(self) -> tuple[int, ...]:
        return self.winners

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((self.do,),)


@dataclass(frozen=True)
class Rename(Move):
    seat: Seat
    name: Name

    @property
    def touches(self) -> tuple[Topic, ...]:
        return (("name", self.seat),)


class Respell(Rename):
    """Another spelling of the same person, which one table cannot undo."""

    is_a_tap = False


@dataclass(frozen=True)
class SitEarlier(InPlay):
    """Change places with the player on the right."""

    seat: Seat


@dataclass(frozen=True)
class Join(InPlay):
    """A new player sits down on the left of `seat`. A game lists it among its own if it has it."""

    seat: Seat
    name: Name


@dataclass(frozen=True)
class RemoveSeat(InPlay):
    """Someone was seated by mistake. The other seats keep their numbers."""

    seat: Seat


@dataclass(frozen=True)
class SetOption(Move):
    option: Code
    on: bool

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((self.do, self.option),)


@dataclass(frozen=True)
class Annotate(Move):
    note: Annotated[str, NOTE] = ""


@dataclass(frozen=True)
class SetDate(Move):
    """The day on which the game was really played."""

    year: Annotated[int, YEARS]
    month: Annotated[int, Between(1, 12)]
    day: Annotated[int, Between(1, 31)]

    @property
    def exists(self) -> bool:
        leap = self.year % 4 == 0 and (self.year % 100 != 0 or self.year % 400 == 0)
        return self.day <= {2: 28 + leap, 4: 30, 6: 30, 9: 30, 11: 30}.get(self.month, 31)


@dataclass(frozen=True)
class SetLocation(Move):
    location: Annotated[str, LOCATION] = ""


@dataclass(frozen=True)
class SetDuration(Move):
    """It overrides what the times of the moves give. 0 says that it is not known."""

    minutes: Annotated[int, MINUTES]


@dataclass(frozen=True)
class Abandon(Move):
    on: bool = True


@dataclass(frozen=True)
class LeaveOut(Move):
    """Keep this game out of the statistics."""

    on: bool = True


SHARED_MOVES: tuple[type[Move], ...] = (
    *(Tick, PickStarter, Start, EndTurn, GiveTurn, ToScoring, BackToPlay, Finish),
    *(Rename, Respell, SitEarlier, RemoveSeat, SetOption, Annotate, Abandon, LeaveOut),
    *(CardsDone, SetTotal, DropTotal, NameWinners, SetDate, SetLocation, SetDuration),
)
