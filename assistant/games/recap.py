"""How a game was won: its points counted up in order, and where the winner got ahead."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from assistant.games.game import AnyGame
from assistant.games.standings import Standings, standings
from assistant.games.state import State


class Step(NamedTuple):
    """One moment of the count. Each mapping is by seat."""

    row: str | None
    """None for the totals that were given with no rows."""
    gains: dict[int, int]
    totals: dict[int, int]
    order: list[int]
    """Best first. Nobody is passed by an equal."""

    @property
    def leaders(self) -> list[int]:
        return [seat for seat in self.order if self.totals[seat] == self.totals[self.order[0]]]


class Lead(NamedTuple):
    row: str
    points: int
    rival: int
    theirs: int


def count_up(game: AnyGame, state: State, rows: Sequence[str]) -> list[Step]:
    """Row by row in this order, leaving out those in which nobody scored."""
    result, alone = standings(game, state), game.totals_alone(state)
    seats = [seat for seat in state.order if seat not in result.unknown]
    rounds: list[tuple[str | None, Sequence[int]]] = []
    for row in rows:
        figures = [() if seat in alone else game.figures(state, seat, row) for seat in seats]
        rounds += [(row, gains) for gains in zip_longest(*figures, fillvalue=0)]
    rounds.append((None, [alone.get(seat) or 0 for seat in seats]))
    steps, totals, order = [], dict.fromkeys(seats, 0), seats
    for counted, figures_now in rounds:
        if any(figures_now):
            gains = dict(zip(seats, figures_now, strict=True))
            totals = {seat: totals[seat] + gains[seat] for seat in seats}
            order = sorted(order, key=totals.__getitem__, reverse=True)
            steps.append(Step(counted, gains, totals, order))
    return steps


def biggest_lead(game: AnyGame, result: Standings) -> Lead | None:
    """The row in which a sole winner was furthest ahead of the runner-up."""
    if len(result.winners) != 1 or not result.by_the_rules:
        return None
    winner, rival = result.ranked[:2]
    rows = zip(game.rows, result.breakdowns[winner], result.breakdowns[rival], strict=False)
    leads = (Lead(row, points, rival, theirs) for row, points, theirs in rows if points > theirs)
    return max(leads, key=lambda lead: lead.points - lead.theirs, default=None)
