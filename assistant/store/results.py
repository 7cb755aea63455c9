"""Each table's stored outcome, which history and statistics read instead of replaying games."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from assistant import clock
from assistant.store import players, trails
from assistant.store.tables import IN_ORDER, NEWEST_FIRST


class SeatResult(NamedTuple):
    name: str | None
    started: bool | None = None
    total: int | None = None
    place: int | None = None
    breakdown: tuple[int, ...] = ()
    rivalries: tuple[tuple[int, int], ...] = ()


class Outcome(NamedTuple):
    status: str
    """open, abandoned or finished."""
    left_out: bool
    minutes: int | None
    note: str
    seats: tuple[SeatResult, ...]
    removed: tuple[int, ...]
    """Seats that were made by mistake, and are not stored."""
    location: str
    played_on: tuple[int, int, int] | None


class ListedSeat(NamedTuple):
    seat: int
    player_id: int | None
    name: str | None
    started: int | None
    total: int | None
    place: int | None
    breakdown: str
    rivalries: str


class Listed(NamedTuple):
    id: int
    uid: str
    key: str
    game: str
    zone: str
    created_at: int
    status: str
    left_out: bool
    minutes: int | None
    note: str
    seats: list[ListedSeat]
    location: str


class Held(NamedTuple):
    """Enough of a table to know it again in a file."""

    uid: str
    key: str
    game: str
    zone: str
    created_at: int
    status: str
    deleted: bool
    seats: list[tuple[str | None, int | None, int | None]]
    """Each one's folded name, total and place."""


def save(db: Database, group_id: int, table_id: int, outcome: Outcome) -> None:
    sql = "SELECT coalesce(opened_at, created_at), zone FROM tables WHERE id = ?"
    ((opened_at, zone),) = db.execute(sql, [table_id]).fetchall()
    played_at = clock.moved_to(outcome.played_on, opened_at, zone)
    sql = """UPDATE tables SET status = ?, left_out = ?, minutes = ?, note = ?, location = ?,
        created_at = ?, opened_at = nullif(?, ?) WHERE id = ?"""
    db.execute(sql, [*outcome[:4], outcome.location, played_at, opened_at, played_at, table_id])
    db.execute("DELETE FROM seats WHERE table_id = ?", [table_id])
    for seat, (name, started, total, place, breakdown, rivalries) in enumerate(outcome.seats):
        if seat in outcome.removed:
            continue
        player_id = None if name is None else players.for_seat(db, group_id, name)
        details = [json.dumps(breakdown), json.dumps(rivalries)]
        sql = "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        db.execute(sql, [table_id, seat, player_id, started, total, place, *details])
    trails.tell_the_others(db, table_id)


def newest(
    db: Database,
    group_id: int,
    limit: int,
    *,
    status: str | None = None,
    game: str | None = None,
    player_id: int | None = None,
    before: tuple[int, int] | None = None,
) -> list[Listed]:
    """`before` is the time and id of the last table on the page before."""
    filters: dict[str, tuple[object, ...] | None] = {
        "group_id = ? AND deleted_at IS NULL": (group_id,),
        "status = ?": None if status is None else (status,),
        "game = ?": None if game is None else (game,),
        "EXISTS (SELECT 1 FROM seats WHERE table_id = id AND player_id = ?)": (
            None if player_id is None else (player_id,)
        ),
        f"({IN_ORDER}) < (SELECT ?, max(nth), max(uid) FROM tables WHERE id = ?)": before,
    }
    used = {sql: params for sql, params in filters.items() if params}
    where = " AND ".join(used) + f" ORDER BY {NEWEST_FIRST} LIMIT ?"
    return list(_listed(db, where, [*(p for params in used.values() for p in params), limit]))


def deleted(db: Database, group_id: int) -> list[Listed]:
    where = "group_id = ? AND deleted_at IS NOT NULL ORDER BY deleted_at DESC LIMIT 100"
    return list(_listed(db, where, [group_id]))


def by_ids(db: Database, table_ids: list[int]) -> list[Listed]:
    return [table for each in table_ids for table in _listed(db, "id = ?", [each])]


def finished(db: Database, group_id: int) -> Iterator[Listed]:
    """No query is left open between two games, so the caller may take its time."""
    where = "status = 'finished' AND deleted_at IS NULL"
    sql = f"SELECT id FROM tables WHERE group_id = ? AND {where} ORDER BY {IN_ORDER}"
    for (table_id,) in db.execute(sql, [group_id]).fetchall():
        yield from list(_listed(db, f"id = ? AND {where}", [table_id]))


def everything(
    db: Database, group_id: int, days: tuple[str, str] = ("0001-01-02", "9999-12-29")
) -> Iterator[Held]:
    """Every table of about those days, finished or not, deleted or not."""
    sql = """SELECT t.uid, key, game, zone, created_at, status, deleted_at IS NOT NULL, (
            SELECT json_group_array(json_array(folded, total, place))
            FROM seats LEFT JOIN players p ON p.id = player_id WHERE table_id = t.id)
        FROM tables t WHERE group_id = ? AND created_at
            BETWEEN strftime('%s', ?) - 86400 AND strftime('%s', ?) + 172800 ORDER BY id"""
    for *table, seats in db.execute(sql, [group_id, *days]).fetchall():
        yield Held._make((*table, json.loads(seats)))


def locations(db: Database, group_id: int, limit: int) -> list[str]:
    """The last used first."""
    sql = """SELECT location FROM tables WHERE group_id = ? AND location != ''
        AND deleted_at IS NULL GROUP BY location ORDER BY max(id) DESC LIMIT ?"""
    return [location for (location,) in db.execute(sql, [group_id, limit])]


def seats_of(db: Database, table_id: int) -> list[ListedSeat]:
    sql = """SELECT seat, player_id, name, started, total, place, breakdown, rivalries
        FROM seats LEFT JOIN players ON id = player_id WHERE table_id = ? ORDER BY seat"""
    return list(map(ListedSeat._make, db.execute(sql, [table_id])))


def _listed(db: Database, where: str, params: list[object]) -> Iterator[Listed]:
    sql = """SELECT id, uid, key, game, zone, created_at, status, left_out, minutes, note,
        location FROM tables WHERE """
    for *row, location in db.execute(sql + where, params):
        yield Listed._make((*row, seats_of(db, row[0]), location))
