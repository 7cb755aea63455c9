"""Who is best: the standings, and each player's form over time.

A player's share is of the rivals that they finished ahead of, out of all that they sat with. It
does not grow by playing more, and a half is par at a table of any size.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil

from assistant.services.history.selection import Selected
from assistant.store.players import Player

GAMES_TO_RANK = 3
FORM_POINTS = 16
FORM_GAMES = 5
"""The fewest games over which form is taken. A long history takes more, to even out luck."""


def lead(place: int | None, other: int | None) -> int | None:
    """1 for finishing ahead, 0 for level, -1 for behind, and None if it cannot be told."""
    if place is not None and other is not None:
        return (place < other) - (place > other)
    # A winner is ahead even of those whose own place is unknown.
    return 1 if place == 1 else -1 if other == 1 else None


@lru_cache(maxsize=1024)
def _duels(places: tuple[int | None, ...]) -> list[tuple[float, int]]:
    """For each seat, the rivals beaten and the rivals faced. A tie beats half a rival."""
    found = []
    for seat, place in enumerate(places):
        leads = (lead(place, other) for rival, other in enumerate(places) if rival != seat)
        told = [each for each in leads if each is not None]
        found.append(((sum(told) + len(told)) / 2, len(told)))
    return found


@dataclass
class Standing:
    player: Player
    plays: int = 0
    wins: int = 0
    undecided: int = 0
    """Their games of which no winner is known."""
    rank: int | None = None
    """None with too few games."""
    games: list[int] = field(default_factory=list)
    """Which of the selected games told them from a rival. The next two lists go with it."""
    beaten: list[float] = field(default_factory=list)
    faced: list[int] = field(default_factory=list)

    @property
    def share(self) -> float | None:
        """In percent."""
        return 100 * sum(self.beaten) / sum(self.faced) if self.games else None

    def form(self, game: int, over: int) -> float:
        """Their share in their last few games up to this one."""
        end = bisect_right(self.games, game)
        last = slice(max(0, end - over), end)
        return 100 * sum(self.beaten[last]) / sum(self.faced[last])


@dataclass(frozen=True)
class Ranking:
    standings: list[Standing]
    games: int
    needed: int
    """The games that it takes to be ranked."""

    @property
    def leaders(self) -> list[Standing]:
        return [each for each in self.standings if each.rank == 1]

    @property
    def form_games(self) -> int:
        return max(FORM_GAMES, self.games // 10)

    def form(self, standing: Standing) -> list[tuple[float, float]]:
        """From their first game to their last: how far through all the games, and their form."""
        own = standing.games
        # Their first few games say little, unless there are no more.
        own = own[min(self.form_games // 2, len(own) // 4) :]
        steps = min(len(own), FORM_POINTS)
        chosen = [own[step * (len(own) - 1) // max(1, steps - 1)] for step in range(steps)]
        return [(n / max(1, self.games - 1), standing.form(n, self.form_games)) for n in chosen]


def rank(selected: Selected) -> Ranking:
    people: dict[int | None, Standing] = {each.id: Standing(each) for each in selected.players}
    for number, play in enumerate(selected.plays):
        duels = _duels(tuple([seat.place for seat in play.seats]))
        for seat, (beaten, faced) in zip(play.seats, duels, strict=True):
            if person := people.get(seat.player_id):
                person.plays += 1
                person.undecided += all(each.place != 1 for each in play.seats)
                person.wins += seat.place == 1
                if faced:
                    person.games.append(number)
                    person.beaten.append(beaten)
                    person.faced.append(faced)
    played = [person for person in people.values() if person.plays]
    # One lucky game does not lead a season, but a short evening still has a leader.
    most = max((len(person.games) for person in played), default=0)
    needed = max(1, min(GAMES_TO_RANK, ceil(most / 2)))
    played.sort(key=lambda each: (len(each.games) < needed, -(each.share or 0), -each.wins))
    ranks: dict[float | None, int] = {}
    for position, person in enumerate(played, 1):
        if len(person.games) >= needed:
            person.rank = ranks.setdefault(person.share, position)
    return Ranking(played, len(selected.plays), needed)
