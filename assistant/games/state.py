"""What every game knows: who sits where, the phase, and whose turn it is."""

from dataclasses import dataclass, replace
from typing import Self

from assistant.games.values import Names, Phase


@dataclass(frozen=True)
class Options:
    teaching: bool = False
    suspense: bool = False


@dataclass(frozen=True, kw_only=True)
class State:
    names: Names
    options: Options
    order: tuple[int, ...]
    """Every seat, clockwise. A seat keeps its number when the players change places."""
    away: frozenset[int] = frozenset()
    phase: Phase = Phase.SETUP
    ticks: frozenset[int] = frozenset()
    starter: int | None = None
    started: bool = False
    turn: int = 0
    round: int = 1
    note: str = ""
    abandoned: bool = False
    left_out: bool = False

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if seat not in self.away)

    @property
    def turn_known(self) -> bool:
        return self.phase is Phase.PLAYING

    @property
    def step(self) -> str:
        """Names this turn, so that a tap meant for it is never applied to another."""
        return f"{self.phase}.{self.round}.{self.turn}"

    def position(self, seat: int) -> int:
        """How many turns into each round this seat plays."""
        first = self.order.index(self.starter or 0)
        return (self.order.index(seat) - first) % len(self.order)

    def after(self, seat: int) -> int:
        """The next player clockwise."""
        index = self.order.index(seat) + 1
        ring = self.order[index:] + self.order[:index]
        return next((other for other in ring if other not in self.away), seat)

    def with_turn(self, seat: int, round: int) -> Self:
        """A new turn begins. A game extends this to forget what lasts for one turn."""
        return replace(self, turn=seat, round=round)

    def passed_to(self, seat: int) -> Self:
        """Play has gone on clockwise as far as this seat."""
        if seat == self.turn:
            return self
        return self.with_turn(seat, self.round + (self.position(seat) < self.position(self.turn)))
