"""Who wins, and how. Everything here is read from stored results."""

import json
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from itertools import permutations

from assistant.games.game import AnyGame
from assistant.services.history.selection import Selected
from assistant.services.history.standings import lead
from assistant.services.history.streaks import GAMES_FOR_RECORDS
from assistant.services.library import Library
from assistant.services.table.table import Table
from assistant.store import results
from assistant.store.plays import Play, groups_past, players_pasts

RECENT = 20


@dataclass
class PlayerFigures:
    id: int
    name: str
    rows: list[int]
    """Points in each row of the sheet, over the plays that have rows."""
    plays: int = 0
    wins: int = 0
    best: int | None = None
    recent: deque[int] = field(default_factory=lambda: deque(maxlen=RECENT))
    ahead: Counter[int] = field(default_factory=Counter)
    """By opponent: games in which this player placed better."""
    met: Counter[int] = field(default_factory=Counter)
    rivalries: Counter[int] = field(default_factory=Counter)
    columns: int = 0
    """The plays that were scored row by row, which are all that `rows` adds up."""
    points_without_rows: int = 0
    unknown: int = 0
    """The plays whose score is unknown."""

    @property
    def points(self) -> int:
        return sum(self.rows) + self.points_without_rows

    @property
    def average(self) -> float | None:
        scored = self.plays - self.unknown
        return self.points / scored if scored else None


_People = dict[int | None, PlayerFigures]


@dataclass
class Figures:
    rows: list[int]
    games: int = 0
    seats: int = 0
    players: list[PlayerFigures] = field(default_factory=list)
    starter_games: int = 0
    starter_wins: int = 0
    starter_points: int = 0
    starter_luck: float = 0
    """How many of those games the starter would have won if starting made no difference."""
    starter_scores: int = 0
    """In how many of them the starter's score is known."""
    games_with_rows: int = 0
    columns: int = 0
    """The seats that were scored row by row, which are all that `rows` adds up."""

    def strikes(self, of: PlayerFigures | None) -> list[tuple[int, PlayerFigures, PlayerFigures]]:
        """How often each player struck at each other, most first. With `of`, only theirs."""
        found = [
            (striker.rivalries[victim.id], striker, victim)
            for striker, victim in permutations(self.players, 2)
            if striker.rivalries[victim.id] and (of is None or of.id in (striker.id, victim.id))
        ]
        return sorted(found, key=lambda strike: -strike[0])


def count(selected: Selected, game: AnyGame | None) -> Figures:
    """Without `game`, only wins and meetings are counted: two games' points do not add up."""
    width = len(game.rows) if game else 0
    total = Figures([0] * width, games=len(selected.plays))
    people: _People = {p.id: PlayerFigures(p.id, p.name, [0] * width) for p in selected.players}
    _count_places(selected.plays, total, people)
    if game:
        _count_scores(selected.plays, total, people)
        _count_starters(selected.plays, total)
    played = [person for person in people.values() if person.plays]
    total.players = sorted(played, key=lambda person: (-person.wins, -(person.average or 0)))
    return total


def _count_places(plays: list[Play], total: Figures, people: _People) -> None:
    # The same few people finish in the same few orders, again and again.
    orders = Counter(frozenset([(s.player_id, s.place) for s in play.seats]) for play in plays)
    total.seats = sum(len(play.seats) for play in plays)
    for order, times in orders.items():
        named = [(people[player_id], place) for player_id, place in order if player_id in people]
        for person, place in named:
            person.plays += times
            person.wins += times * (place == 1)
        for (person, place), (other, their_place) in permutations(named, 2):
            if (result := lead(place, their_place)) is not None:
                person.met[other.id] += times
                person.ahead[other.id] += times * (result > 0)


def _count_scores(plays: list[Play], total: Figures, people: _People) -> None:
    breakdowns: defaultdict[int | None, list[str]] = defaultdict(list)
    for play in plays:
        has_rows = False
        for player_id, _, points, _, breakdown, rivalries in play.seats:
            if points is not None and breakdown != "[]":
                breakdowns[player_id].append(breakdown)
                has_rows = True
            if (person := people.get(player_id)) is None:
                continue
            if points is None:
                person.unknown += 1
            else:
                person.points_without_rows += points * (breakdown == "[]")
                person.best = points if person.best is None else max(person.best, points)
                person.recent.append(points)
            for rival, times in json.loads(rivalries) if rivalries != "[]" else ():
                person.rivalries[play.seats[rival].player_id or 0] += times
        total.games_with_rows += has_rows
    for player_id, texts in breakdowns.items():
        rows = list(map(sum, zip(*json.loads(f"[{','.join(texts)}]"), strict=True)))
        total.rows = list(map(sum, zip(total.rows, rows, strict=True)))
        total.columns += len(texts)
        if person := people.get(player_id):
            person.rows, person.columns = rows, len(texts)


def _count_starters(plays: list[Play], total: Figures) -> None:
    for play in plays:
        winners = [seat.place for seat in play.seats].count(1)
        for seat in play.seats:
            if seat.started and winners:
                total.starter_games += 1
                total.starter_wins += seat.place == 1
                total.starter_luck += winners / len(play.seats)
                total.starter_scores += seat.total is not None
                total.starter_points += seat.total or 0


@dataclass(frozen=True)
class Feat:
    seat: int
    group_record: bool
    previous: int


def feats(library: Library, table: Table) -> list[Feat]:
    """Scores that beat the group's, or that player's, best, once there is enough to beat."""
    db, earlier = library.store.db, GAMES_FOR_RECORDS - 1
    group = groups_past(db, table.row.id)
    if table.state.left_out or group.games < earlier:
        return []
    pasts, found = players_pasts(db, table.row.id), []
    for seat in results.seats_of(db, table.row.id):
        if seat.total is None:
            continue
        own = pasts.get(seat.player_id)
        if seat.total > group.best and seat.place == 1:
            found.append(Feat(seat.seat, True, group.best))
        elif own and own.games >= earlier and seat.total > own.best:
            found.append(Feat(seat.seat, False, own.best))
    return sorted(found, key=lambda feat: not feat.group_record)
