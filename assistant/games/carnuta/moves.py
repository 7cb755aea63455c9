"""Carnuta's own moves."""

from dataclasses import dataclass
from typing import Annotated, Literal

from assistant.games.base import SCORE, Move, Topic
from assistant.games.carnuta.cards import MAX_CARDS, Face, Ingredient, Per
from assistant.games.guidance import Guide
from assistant.games.moves import (
    IN_PLAY,
    IN_SCORING,
    ONCE_STARTED,
    InPlay,
    Join,
    SheetMove,
    SwapScores,
    TurnMove,
)
from assistant.games.sums import MAX_SUM_LENGTH
from assistant.games.values import MAX_NAME, MAX_SEATS, Between, Points, Seat, Text

Icon = Literal[
    "", "mushroom", "egg", "skull", "leaf", "clover", "feather", "gem", "flame", "droplet", "eye",
    "sprout", "flower", "rose", "wheat", "hop", "shrub", "tree-pine", "nut", "bean", "carrot",
    "apple", "cherry", "grape", "citrus", "shell", "snail", "bug", "worm", "fish", "bird", "rat",
    "bone", "paw-print", "heart", "star", "sparkles", "zap", "snowflake", "cloud", "mountain",
    "amphora", "key-round",
]  # fmt: skip
Labels = Annotated[tuple[Annotated[str, Text(MAX_NAME)], ...], Between(8, 8)]
Icons = Annotated[tuple[Icon, ...], Between(8, 8)]


class Action(TurnMove):
    """One of a turn's two actions (C2)."""


class TakeCard(Action):
    pass


class PlayCard(Action):
    pass


class TakeRunes(Action):
    pass


class FlipRunes(Action):
    pass


class UseSickle(TurnMove):
    pass


@dataclass(frozen=True)
class EleventhCard(Move):
    phases = IN_PLAY
    seat: Seat


@dataclass(frozen=True)
class TurnsLeft(Move):
    """How far the ending has gone: so many turns are left, the present one included."""

    phases = IN_PLAY
    turns: Annotated[int, Between(1, 2 * MAX_SEATS)]


@dataclass(frozen=True)
class OpenLock(Move):
    phases = IN_PLAY
    seat: Seat


@dataclass(frozen=True)
class TakeToken(SheetMove):
    phases = IN_PLAY | IN_SCORING
    seat: Seat
    ingredient: Ingredient


@dataclass(frozen=True)
class ReturnToken(SheetMove):
    phases = IN_PLAY | IN_SCORING
    seat: Seat
    ingredient: Ingredient


@dataclass(frozen=True)
class FixBoard(Move):
    """A correction to what a player has. What is left out stays as it is."""

    phases = ONCE_STARTED
    seat: Seat
    cards: Annotated[int, Between(1, MAX_CARDS)] | None = None
    sickles: Annotated[int, Between(0, 2)] | None = None
    locks: Annotated[int, Between(0, 2)] | None = None


@dataclass(frozen=True)
class MatchTable(InPlay):
    """What the players see on the table, which replaces whatever was worked out from the taps."""

    phases = ONCE_STARTED
    seat: Seat
    """Whose turn it is."""
    cards: Annotated[tuple[Annotated[int, Between(0, MAX_CARDS)], ...], Between(0, MAX_SEATS)] = ()
    """By seat. 0 is a count that nobody has given."""
    first: Seat | None = None
    """Who was first to play an 11th card."""
    turns_since: Annotated[int, Between(0, 2)] = 0
    """How many turns that player has begun since."""
    ancestor: Seat | None = None

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(seat for seat in (self.seat, self.first, self.ancestor) if seat is not None)


@dataclass(frozen=True, kw_only=True)
class WithFace(Move):
    """A move that spells out a card's face."""

    ingredient: Ingredient
    points: Points
    per: Per = ()
    double: bool = False

    @property
    def face(self) -> Face:
        return Face(self.ingredient, self.points, self.per, self.double)


@dataclass(frozen=True)
class AddCard(WithFace, SheetMove):
    seat: Seat


@dataclass(frozen=True)
class ChangeCard(WithFace, SheetMove):
    seat: Seat
    old: Face


@dataclass(frozen=True)
class RemoveCard(SheetMove):
    seat: Seat
    old: Face


@dataclass(frozen=True)
class AddSalt(SheetMove):
    seat: Seat
    ingredient: Ingredient


@dataclass(frozen=True)
class RemoveSalt(SheetMove):
    seat: Seat
    ingredient: Ingredient


@dataclass(frozen=True)
class InCell(SheetMove):
    seat: Seat
    ingredient: Ingredient

    @property
    def touches(self) -> tuple[Topic, ...]:
        return ((SCORE, self.seat, self.ingredient),)


@dataclass(frozen=True)
class Score(InCell):
    points: Points
    text: Annotated[str, Text(MAX_SUM_LENGTH)] = ""


class ClearScore(InCell):
    pass


@dataclass(frozen=True)
class NameIngredients(Move):
    """As a box edit it names them for the group; as a move, for a table that a guest is at."""

    names: Labels = ("",) * 8
    icons: Icons = ("",) * 8


class OwnIngredients(NameIngredients):
    """The game was counted with another box than its group's, and keeps that one's names."""

    is_a_tap = False


MOVES: tuple[type[Move], ...] = (
    *(TakeCard, PlayCard, TakeRunes, FlipRunes, UseSickle, EleventhCard, OpenLock, FixBoard),
    *(TakeToken, ReturnToken, AddCard, ChangeCard, RemoveCard, AddSalt, RemoveSalt, SwapScores),
    *(Score, ClearScore, NameIngredients, OwnIngredients, MatchTable, Join, Guide, TurnsLeft),
)
