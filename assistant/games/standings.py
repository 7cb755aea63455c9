"""Totals, places and why the winner won."""

from dataclasses import dataclass
from itertools import groupby

from assistant.games.game import AnyGame
from assistant.games.state import State


@dataclass(frozen=True)
class Standings:
    """Every tuple is by seat."""

    breakdowns: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    tie_breaks: tuple[int | None, ...]
    places: tuple[int, ...]
    removed: tuple[int, ...] = ()
    """Seats that were made by mistake. They come after everyone, and are not ranked."""

    @property
    def ranked(self) -> list[int]:
        seats = (seat for seat in range(len(self.places)) if seat not in self.removed)
        return sorted(seats, key=self.places.__getitem__)

    @property
    def winners(self) -> list[int]:
        return [seat for seat in self.ranked if self.places[seat] == 1]

    @property
    def beaten_on_tie_break(self) -> list[int]:
        best = self.totals[self.winners[0]]
        return [seat for seat in self.ranked if self.totals[seat] == best and self.places[seat] > 1]

    @property
    def lower_ties(self) -> list[list[int]]:
        """Below the winners, each set of seats that are level on points, best first."""
        level = [list(seats) for _, seats in groupby(self.ranked, self.totals.__getitem__)]
        return [seats for seats in level[1:] if len(seats) > 1]

    @property
    def margin(self) -> int:
        first, second, *_ = self.ranked
        return self.totals[first] - self.totals[second]


def standings(game: AnyGame, state: State) -> Standings:
    breakdowns = tuple(game.breakdown(state, seat) for seat in range(len(state.names)))
    totals = tuple(map(sum, breakdowns))
    tie_breaks = tuple(map(game.tie_break, breakdowns))
    # The rules are silent on a player who leaves. Their points stay, so they are ranked by them.
    merits = [(total, tie_break or 0) for total, tie_break in zip(totals, tie_breaks, strict=True)]
    places = tuple(
        1 + sum(seat in state.removed or merits[other] > merit for other in state.order)
        for seat, merit in enumerate(merits)
    )
    return Standings(breakdowns, totals, tie_breaks, places, state.removed)
