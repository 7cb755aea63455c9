"""The games that count for the statistics, read from their stored outcomes."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlite_utils import Database

from assistant.store.tables import IN_ORDER


class Seat(NamedTuple):
    player_id: int | None
    started: int | None
    total: int | None
    """None if the score is unknown."""
    place: int | None
    """None if it cannot be told."""
    breakdown: str
    """A JSON list of points by row, which is empty if only the total is known."""
    rivalries: str


class Play(NamedTuple):
    key: str
    game: str
    created_at: int
    zone: str
    location: str
    minutes: int | None
    seats: list[Seat]


class Past(NamedTuple):
    """The known scores of some games."""

    games: int
    best: int


_SCORED_BEFORE = """tables this, tables t JOIN seats ON table_id = t.id
    WHERE this.id = ? AND t.group_id = this.group_id AND t.game = this.game
    AND (t.created_at, t.nth, t.uid) < (this.created_at, this.nth, this.uid) AND total IS NOT NULL
    AND t.status = 'finished' AND NOT t.left_out AND t.deleted_at IS NULL"""


def groups_past(db: Database, table_id: int) -> Past:
    """The group's earlier games of this table's kind."""
    sql = f"SELECT count(DISTINCT t.id), coalesce(max(total), 0) FROM {_SCORED_BEFORE}"
    return Past._make(db.execute(sql, [table_id]).fetchall()[0])


def players_pasts(db: Database, table_id: int) -> dict[int | None, Past]:
    """The same for each player who has a name."""
    sql = f"""SELECT player_id, count(*), max(total) FROM {_SCORED_BEFORE}
        AND player_id IS NOT NULL GROUP BY player_id"""
    return {player_id: Past(*past) for player_id, *past in db.execute(sql, [table_id])}


def counted(db: Database, group_id: int, game: str | None, since: int | None) -> list[Play]:
    """Oldest first. Without `game`, those of every game."""
    where = """group_id = :group AND status = 'finished' AND NOT left_out AND deleted_at IS NULL
        AND (:game IS NULL OR game = :game) AND created_at >= coalesce(:since, -1e18)"""
    params = {"group": group_id, "game": game, "since": since}
    sql = f"""SELECT id, player_id, started, total, place, breakdown, rivalries
        FROM tables JOIN seats ON table_id = id WHERE {where} ORDER BY {IN_ORDER}, seat"""
    seats = {
        table_id: [Seat._make(row[1:]) for row in rows]
        for table_id, rows in groupby(db.execute(sql, params), itemgetter(0))
    }
    sql = f"""SELECT id, key, game, created_at, zone, location, minutes FROM tables
        WHERE {where} ORDER BY {IN_ORDER}"""
    return [Play._make((*row[1:], seats[row[0]])) for row in db.execute(sql, params)]
