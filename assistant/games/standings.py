"""Totals, places and why the winner won."""

from dataclasses import dataclass
from itertools import groupby

from assistant.games.game import AnyGame
from assistant.games.state import State


@dataclass(frozen=True)
class Standings:
    """Every tuple is by seat. A player who has a total alone has an empty breakdown."""

    breakdowns: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    tie_breaks: tuple[int | None, ...]
    places: tuple[int, ...]
    removed: tuple[int, ...] = ()
    """Seats that were made by mistake. They come after everyone, and are not ranked."""
    unknown: frozenset[int] = frozenset()
    """Seats whose score is not known. They sort as 0 and last: show `score` and `place`."""
    named: frozenset[int] = frozenset()
    """The winners, if they were named by hand."""
    undecided: tuple[int, ...] = ()
    """Level at the top, where the game has a tie-break and a bare total hides what it needs."""

    @property
    def to_settle(self) -> tuple[int, ...]:
        """Those between whom the players have yet to apply the tie-break."""
        return () if self.named else self.undecided

    @property
    def settled(self) -> bool:
        return bool(self.named) and self.named <= set(self.undecided)

    def score(self, seat: int) -> int | None:
        return None if seat in self.unknown else self.totals[seat]

    def place(self, seat: int) -> int | None:
        """None where it cannot be told. Whoever alone was not named a winner is last."""
        if not self.winners:
            return None
        told = seat in self.named or len(self.named) == len(self.ranked) - 1
        return self.places[seat] if told or seat not in self.unknown else None

    @property
    def has_rows(self) -> bool:
        return any(self.breakdowns[seat] for seat in self.ranked)

    @property
    def by_the_rules(self) -> bool:
        """Whether the margin, or else the game's tie-break, says all of why the winners won."""
        if self.named or not self.unknown.isdisjoint(self.ranked):
            return False
        return len(self.winners) == 1 or all(self.breakdowns[seat] for seat in self.winners)

    @property
    def outscoring(self) -> list[int]:
        """Those who scored more than a winner who was named by hand."""
        lowest = min((self.totals[seat] for seat in self.named - self.unknown), default=None)
        others = (seat for seat in self.ranked if seat not in self.named | self.unknown)
        return [seat for seat in others if lowest is not None and self.totals[seat] > lowest]

    @property
    def ranked(self) -> list[int]:
        seats = (seat for seat in range(len(self.places)) if seat not in self.removed)
        return sorted(seats, key=lambda seat: (self.places[seat], seat in self.unknown))

    @property
    def winners(self) -> list[int]:
        """Nobody, while a score is unknown and no winner has been named."""
        return [seat for seat in self.ranked if self.places[seat] == 1]

    @property
    def beaten_on_tie_break(self) -> list[int]:
        if self.named or not self.winners:
            return []
        best = self.totals[self.winners[0]]
        return [seat for seat in self.ranked if self.score(seat) == best and self.places[seat] > 1]

    @property
    def lower_ties(self) -> list[list[int]]:
        """Below the winners, each set of seats that the tie-break was applied to, best first."""
        level = [list(seats) for _, seats in groupby(self.ranked, self.score)]
        tied = (seats for seats in level[1:] if len(seats) > 1 and self.named.isdisjoint(seats))
        return [seats for seats in tied if all(self.tie_breaks[s] is not None for s in seats)]

    @property
    def margin(self) -> int:
        first, second, *_ = self.ranked
        return self.totals[first] - self.totals[second]


def standings(game: AnyGame, state: State) -> Standings:
    seats, alone = range(len(state.names)), game.totals_alone(state)
    unknown = frozenset(seat for seat, total in alone.items() if total is None)
    breakdowns = tuple(() if seat in alone else game.breakdown(state, seat) for seat in seats)
    totals = tuple(alone.get(seat) or sum(breakdowns[seat]) for seat in seats)
    # The tie-break needs the rows of everyone who is level.
    unbreakable = set(alone.values())
    tie_breaks = tuple(
        None if seat in alone or totals[seat] in unbreakable else game.tie_break(breakdowns[seat])
        for seat in seats
    )
    best = max(totals[seat] for seat in state.order)
    level = tuple(seat for seat in state.order if totals[seat] == best)
    hidden = len(level) > 1 and best in unbreakable and unknown.isdisjoint(state.order)
    undecided = level if hidden and game.tie_break((0,) * len(game.rows)) is not None else ()
    holds = not state.named_in_tie or state.named_in_tie == set(undecided)
    named = frozenset(state.named_winners if holds else ()).intersection(state.order)
    # The rules are silent on a player who leaves. Their points stay, so they are ranked by them.
    merits = [
        (2, 0, 0) if seat in named else (seat not in unknown, totals[seat], tie_breaks[seat] or 0)
        for seat in seats
    ]
    # An unknown score may be the best, unless the winner has been named.
    may_lead = 0 if named else len(unknown.intersection(state.order))
    places = tuple(
        len(state.order)
        if seat in unknown - named and seat in state.order
        else 1
        + may_lead
        + sum(seat in state.removed or merits[other] > merit for other in state.order)
        for seat, merit in enumerate(merits)
    )
    return Standings(
        breakdowns, totals, tie_breaks, places, state.removed, unknown, named, undecided
    )
