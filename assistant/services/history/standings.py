"""Who is best: the standings by wins, the time played, and the fair share with its form.

A player's share is of the rivals that they finished ahead of, out of all that they sat with. It
does not grow by playing more, and a half is par at a table of any size.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, inf
from statistics import fmean

from assistant.services.history.selection import Selected
from assistant.store.players import Player
from assistant.store.plays import Play

GAMES_FOR_A_SHARE = 3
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
    scores: dict[str, list[int]] = field(default_factory=dict)
    """Those that are known, by game: two games' points do not add up."""
    games: list[int] = field(default_factory=list)
    """Which of the selected games told them from a rival. The next two lists go with it."""
    beaten: list[float] = field(default_factory=list)
    faced: list[int] = field(default_factory=list)

    def average(self, game: str) -> float | None:
        return fmean(self.scores[game]) if game in self.scores else None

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
    """Most wins first."""
    games: int
    titles: list[str]
    """The ids of the kinds of game that were played."""
    undecided: int
    """The games of which no winner is known."""

    @property
    def leaders(self) -> list[Standing]:
        most = max((each.wins for each in self.standings), default=0)
        return [each for each in self.standings if each.wins == most > 0]

    @property
    def needed(self) -> int:
        """The games that a share takes. One lucky game leads an evening, but not a season."""
        most = max((len(each.games) for each in self.standings), default=0)
        return max(1, min(GAMES_FOR_A_SHARE, ceil(most / 2)))

    @property
    def by_share(self) -> list[Standing]:
        needed = self.needed
        enough = (each for each in self.standings if len(each.games) >= needed)
        return sorted(enough, key=lambda each: -(each.share or 0))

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
                person.wins += seat.place == 1
                if seat.total is not None:
                    person.scores.setdefault(play.game, []).append(seat.total)
                if faced:
                    person.games.append(number)
                    person.beaten.append(beaten)
                    person.faced.append(faced)
    played = [person for person in people.values() if person.plays]
    titles = sorted({play.game for play in selected.plays})

    def merit(each: Standing) -> tuple[int, float]:
        second = each.average(titles[0]) if len(titles) == 1 else each.share
        return each.wins, -inf if second is None else second

    undecided = sum(all(seat.place != 1 for seat in play.seats) for play in selected.plays)
    return Ranking(sorted(played, key=merit, reverse=True), len(selected.plays), titles, undecided)


@dataclass(frozen=True)
class TimePlayed:
    minutes: int
    games: int
    """Those whose duration is known."""


def time_played(plays: list[Play], player: Player | None = None) -> TimePlayed:
    known = [
        play.minutes
        for play in plays
        if play.minutes and (player is None or any(s.player_id == player.id for s in play.seats))
    ]
    return TimePlayed(sum(known), len(known))
