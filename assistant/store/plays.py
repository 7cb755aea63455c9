"""The games that count for the statistics, read from their stored outcomes."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlite_utils import Database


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
    seats: list[Seat]


def counted(db: Database, group_id: int, game: str | None, since: int | None) -> list[Play]:
    """Oldest first. Without `game`, those of every game."""
    where = """group_id = :group AND status = 'finished' AND NOT left_out AND deleted_at IS NULL
        AND (:game IS NULL OR game = :game) AND created_at >= coalesce(:since, -1e18)"""
    params = {"group": group_id, "game": game, "since": since}
    sql = f"""SELECT id, player_id, started, total, place, breakdown, rivalries
        FROM tables JOIN seats ON table_id = id WHERE {where} ORDER BY created_at, id, seat"""
    seats = {
        table_id: [Seat._make(row[1:]) for row in rows]
        for table_id, rows in groupby(db.execute(sql, params), itemgetter(0))
    }
    sql = f"""SELECT id, key, game, created_at, zone, location FROM tables
        WHERE {where} ORDER BY created_at, id"""
    return [Play._make((*row[1:], seats[row[0]])) for row in db.execute(sql, params)]
