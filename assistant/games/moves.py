"""The moves that every game shares."""

from dataclasses import dataclass
from typing import Annotated

from assistant.games.base import Move as Move
from assistant.games.values import Between, Code, Name, Phase, Seat, Text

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


@dataclass(frozen=True)
class Tick(Move):
    phases = IN_SETUP
    item: Annotated[int, Between(1, 99)]
    done: bool = True


@dataclass(frozen=True)
class PickStarter(Move):
    """Who starts: chosen during setup, or corrected later without moving the turn."""

    seat: Seat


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


class Finish(Move):
    phases = IN_SCORING


@dataclass(frozen=True)
class Rename(Move):
    seat: Seat
    name: Name


class Respell(Rename):
    """A rename across a group's whole history, which one table cannot undo."""


@dataclass(frozen=True)
class SitEarlier(Move):
    """Change places with the player on the right."""

    seat: Seat


@dataclass(frozen=True)
class Join(Move):
    """A new player sits down on the left of `seat`. A game lists it among its own if it has it."""

    seat: Seat
    name: Name


@dataclass(frozen=True)
class RemoveSeat(Move):
    """Someone was seated by mistake. The other seats keep their numbers."""

    seat: Seat


@dataclass(frozen=True)
class SetOption(Move):
    option: Code
    on: bool


@dataclass(frozen=True)
class Annotate(Move):
    note: Annotated[str, Text(500)] = ""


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
)
