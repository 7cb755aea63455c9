"""What every game knows: who sits where, the phase, and whose turn it is."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from assistant.games.base import Phase
from assistant.games.values import Names, without


@dataclass(frozen=True)
class Options:
    teaching: bool = False
    suspense: bool = False
    """Stored games may have it on. The reveal has taken its place, and no screen reads it."""


class StatedTotal(NamedTuple):
    points: int | None
    over: tuple[int | None, ...]
    """The player's cells when it was stated."""


@dataclass(frozen=True, kw_only=True)
class State:
    names: Names
    options: Options
    order: tuple[int, ...]
    """Every seat, clockwise. A seat keeps its number when others change places or are removed."""
    away: frozenset[int] = frozenset()
    phase: Phase = Phase.SETUP
    ticks: frozenset[int] = frozenset()
    starter: int | None = None
    started: bool = False
    turn: int = 0
    round: int = 1
    turn_lost: bool = False
    """Turns have gone untapped, and nobody has said since whose turn it is."""
    note: str = ""
    abandoned: bool = False
    left_out: bool = False
    stated: dict[int, StatedTotal] = field(default_factory=dict)
    """By seat. `Game.totals_alone` says which of them still hold."""
    all_entered: frozenset[int] = frozenset()
    """The seats that have said that all their cards are counted."""
    named_winners: tuple[int, ...] = ()
    named_in_tie: frozenset[int] = frozenset()
    played_on: tuple[int, int, int] | None = None
    """Year, month and day, if the players have set them."""
    location: str = ""
    duration: int | None = None

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if seat not in self.away)

    @property
    def removed(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.names)) if seat not in self.order)

    @property
    def turn_known(self) -> bool:
        return self.phase is Phase.PLAYING

    @property
    def turn_doubtful(self) -> bool:
        """Whether the taps show that the table is not passing the turn on the phone."""
        return self.turn_lost

    @property
    def has_own_rows(self) -> bool:
        """It was counted with another box, so its rows are not its group's."""
        return False

    @property
    def step(self) -> str:
        """Names this turn, so that a tap meant for it is never applied to another."""
        return f"{self.phase}.{self.round}.{self.turn}"

    def position(self, seat: int) -> int:
        """How many turns into each round this seat plays."""
        first = self.order.index(min(self.order) if self.starter is None else self.starter)
        return (self.order.index(seat) - first) % len(self.order)

    def after(self, seat: int) -> int:
        """The next player clockwise."""
        index = self.order.index(seat) + 1
        ring = self.order[index:] + self.order[:index]
        return next((other for other in ring if other not in self.away), seat)

    def with_turn(self, seat: int, round: int) -> Self:
        """A new turn begins. A game extends this to forget what lasts for one turn."""
        return replace(self, turn=seat, round=round)

    def turn_told(self) -> Self:
        """The players have ended a turn, or said whose it is."""
        return replace(self, turn_lost=False)

    def with_seat(self, name: str, after: int) -> Self:
        """A game extends this to give the new player their pieces."""
        index = self.order.index(after) + 1
        order = (*self.order[:index], len(self.names), *self.order[index:])
        return replace(self, names=(*self.names, name), order=order)

    def without_seat(self, seat: int) -> Self:
        following = self.after(seat)
        state = self.passed_to(following) if seat == self.turn else self
        if seat == self.starter:
            state = replace(state, starter=following if self.started else None)
        return replace(state, order=without(self.order, seat), away=self.away - {seat})

    def others_called(self, seat: int | None = None) -> list[str | None]:
        return [self.names[other] for other in self.order if other != seat]

    def passed_to(self, seat: int) -> Self:
        """Play has gone on clockwise as far as this seat."""
        if seat == self.turn:
            return self
        return self.with_turn(seat, self.round + (self.position(seat) < self.position(self.turn)))
