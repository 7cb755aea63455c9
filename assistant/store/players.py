"""A group's players. A seat belongs to the player who has its name, whatever the case."""

import unicodedata
from typing import NamedTuple

from sqlite_utils import Database

from assistant.games.values import folded
from assistant.store.groups import new_key


class Player(NamedTuple):
    id: int
    uid: str
    name: str
    put_away: bool = False
    """They are in no picker or list, and keep their games."""


def of_group(db: Database, group_id: int) -> list[Player]:
    """Those who sit in a game that has not been deleted."""
    sql = """SELECT id, uid, name, put_away FROM players p WHERE group_id = ? AND EXISTS (
        SELECT 1 FROM seats JOIN tables t ON t.id = table_id
        WHERE player_id = p.id AND deleted_at IS NULL)"""
    found = map(Player._make, db.execute(sql, [group_id]))
    return sorted(found, key=lambda player: in_order(player.name))


def in_order(name: str) -> str:
    """Decomposed, Íñigo sorts among the I's."""
    return unicodedata.normalize("NFD", folded(name))


def met(db: Database, player_id: int) -> set[int]:
    """Everyone who has sat with this player in a game not deleted, themselves included."""
    sql = """SELECT DISTINCT other.player_id FROM seats own JOIN seats other USING (table_id)
        JOIN tables ON id = table_id WHERE own.player_id = ? AND deleted_at IS NULL"""
    return {other for (other,) in db.execute(sql, [player_id])}


def named(db: Database, group_id: int, name: str) -> Player | None:
    sql = "SELECT id, uid, name, put_away FROM players WHERE group_id = ? AND folded = ?"
    rows = db.execute(sql, [group_id, folded(name)]).fetchall()
    return Player._make(rows[0]) if rows else None


def by_id(db: Database, player_id: int | None) -> Player | None:
    rows = db.execute("SELECT id, uid, name, put_away FROM players WHERE id = ?", [player_id])
    return next(map(Player._make, rows.fetchall()), None)


def add(db: Database, group_id: int, name: str, uid: str | None = None) -> None:
    """Unless the group has that name, or that uid, already."""
    db.execute(
        "INSERT OR IGNORE INTO players (group_id, uid, name, folded) VALUES (?, ?, ?, ?)",
        [group_id, uid or new_key(), name, folded(name)],
    )


def for_seat(db: Database, group_id: int, name: str) -> int:
    while (player := named(db, group_id, name)) is None:
        add(db, group_id, name)
    if player.name != name and not has_games(db, player.id):
        _rename(db, player.id, name)
    return player.id


def has_games(db: Database, player_id: int) -> bool:
    """Whether they sit in a game that has not been deleted."""
    sql = """SELECT 1 FROM seats JOIN tables ON id = table_id
        WHERE player_id = ? AND deleted_at IS NULL LIMIT 1"""
    return bool(db.execute(sql, [player_id]).fetchall())


def has_seats(db: Database, player_id: int) -> bool:
    """In any game, deleted or not."""
    sql = "SELECT 1 FROM seats WHERE player_id = ? LIMIT 1"
    return bool(db.execute(sql, [player_id]).fetchall())


def seat_at(db: Database, table_id: int, seat: int, player_id: int) -> None:
    sql = "UPDATE seats SET player_id = ? WHERE table_id = ? AND seat = ?"
    db.execute(sql, [player_id, table_id, seat])


def _rename(db: Database, player_id: int, name: str) -> None:
    sql = "UPDATE players SET name = ?, folded = ? WHERE id = ?"
    db.execute(sql, [name, folded(name), player_id])


def bring_back_those_at(db: Database, table_id: int) -> None:
    sql = """UPDATE players SET put_away = 0
        WHERE put_away AND id IN (SELECT player_id FROM seats WHERE table_id = ?)"""
    db.execute(sql, [table_id])


def purge_seatless(db: Database, group_id: int | None = None) -> None:
    sql = """DELETE FROM players WHERE group_id = coalesce(?, group_id)
        AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = id)"""
    db.execute(sql, [group_id])
