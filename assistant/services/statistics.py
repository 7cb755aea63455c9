"""Who wins, and how. Everything here is read from stored results."""

import json
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from itertools import permutations

from assistant.games.game import AnyGame
from assistant.services.library import Library
from assistant.services.table import Table
from assistant.store import players, results

RECENT = 20


@dataclass
class PlayerFigures:
    id: int
    name: str
    rows: list[int]
    """Points in each row of the sheet, over all plays."""
    plays: int = 0
    wins: int = 0
    best: int | None = None
    recent: deque[int] = field(default_factory=lambda: deque(maxlen=RECENT))
    ahead: Counter[int] = field(default_factory=Counter)
    """By opponent: games in which this player placed better."""
    met: Counter[int] = field(default_factory=Counter)
    rivalries: Counter[int] = field(default_factory=Counter)

    @property
    def points(self) -> int:
        return sum(self.rows)

    @property
    def average(self) -> float:
        return self.points / self.plays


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

    def strikes(self, of: PlayerFigures | None) -> list[tuple[int, PlayerFigures, PlayerFigures]]:
        """How often each player struck at each other, most first. With `of`, only theirs."""
        found = [
            (striker.rivalries[victim.id], striker, victim)
            for striker, victim in permutations(self.players, 2)
            if striker.rivalries[victim.id] and (of is None or of.id in (striker.id, victim.id))
        ]
        return sorted(found, key=lambda strike: -strike[0])


def figures(library: Library, group_id: int, game: AnyGame) -> Figures:
    total = Figures([0] * len(game.rows))
    with library.store.reading() as db:
        names = {player.id: player.name for player in players.of_group(db, group_id)}
        people = {
            key: PlayerFigures(key, name, [0] * len(game.rows)) for key, name in names.items()
        }
        breakdowns: defaultdict[int | None, list[str]] = defaultdict(list)
        for seats in results.counted(db, group_id, game.id):
            total.games += 1
            total.seats += len(seats)
            for _, player_id, started, points, place, breakdown, rivalries in seats:
                breakdowns[player_id].append(breakdown)
                if started:
                    total.starter_games += 1
                    total.starter_wins += place == 1
                    total.starter_points += points
                    total.starter_luck += sum(seat[4] == 1 for seat in seats) / len(seats)
                if person := people.get(player_id):
                    _count_play(person, points, place)
                    for seat, times in json.loads(rivalries) if rivalries != "[]" else ():
                        person.rivalries[seats[seat][1]] += times
            places = [(seat[1], seat[4]) for seat in seats if seat[1] in people]
            for (one, place), (other, their_place) in permutations(places, 2):
                people[one].met[other] += 1
                people[one].ahead[other] += place < their_place
    for player_id, texts in breakdowns.items():
        rows = list(map(sum, zip(*json.loads(f"[{','.join(texts)}]"), strict=True)))
        total.rows = list(map(sum, zip(total.rows, rows, strict=True)))
        if player_id in people:
            people[player_id].rows = rows
    played = [person for person in people.values() if person.plays]
    total.players = sorted(played, key=lambda person: (-person.wins, -person.average))
    return total


def _count_play(person: PlayerFigures, points: int, place: int) -> None:
    person.plays += 1
    person.wins += place == 1
    person.best = points if person.best is None else max(person.best, points)
    person.recent.append(points)


@dataclass(frozen=True)
class Feat:
    seat: int
    group_record: bool
    previous: int


def feats(library: Library, table: Table) -> list[Feat]:
    """Scores that beat the group's, or that player's, best in earlier games."""
    if table.state.left_out:
        return []
    db = library.store.db
    bests = results.bests_before(db, table.row.id)
    record = max(bests.values(), default=None)
    found = []
    for seat in results.seats_of(db, table.row.id):
        if seat.total is None:
            continue
        if record is not None and seat.total > record and seat.place == 1:
            found.append(Feat(seat.seat, True, record))
        elif seat.player_id is not None and seat.total > bests.get(seat.player_id, seat.total):
            found.append(Feat(seat.seat, False, bests[seat.player_id]))
    return sorted(found, key=lambda feat: not feat.group_record)
