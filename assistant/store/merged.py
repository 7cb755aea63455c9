"""What a merge reads of a table, and writes to it."""

from typing import NamedTuple

from sqlite_utils import Database

from assistant.store.tables import IN_ORDER


class Extras(NamedTuple):
    branches: str | None
    """JSON, as in a record."""
    origins: str
    """The ids of imports, with spaces between."""


def extras(db: Database, table_id: int) -> Extras:
    sql = "SELECT branches, origins FROM tables WHERE id = ?"
    rows = db.execute(sql, [table_id]).fetchall()
    return Extras._make(rows[0]) if rows else Extras(None, "")


def kin_of(db: Database, group_id: int, uid: str) -> list[int]:
    """The tables with this id, or with one that may have been made from the same."""
    sql = """SELECT id FROM tables INDEXED BY tables_by_tail
        WHERE group_id = ? AND substr(uid, 19) = substr(?, 19)"""
    return [table_id for (table_id,) in db.execute(sql, [group_id, uid]).fetchall()]


def describe(db: Database, table_id: int, found: Extras, offers: bool) -> None:
    sql = "UPDATE tables SET branches = ?, origins = ?, offers = ?, news = news + 1 WHERE id = ?"
    db.execute(sql, [*found, offers, table_id])


def set_origins(db: Database, table_id: int, origins: str) -> None:
    db.execute("UPDATE tables SET origins = ? WHERE id = ?", [origins, table_id])


def set_nth(db: Database, table_id: int, nth: int) -> None:
    db.execute("UPDATE tables SET nth = ? WHERE id = ? AND nth != ?", [nth, table_id, nth])


def reopen(db: Database, table_id: int, game: str, opening: str, zone: str, at: int) -> None:
    sql = """UPDATE tables SET game = ?, opening = ?, zone = ?, created_at = ?, opened_at = NULL
        WHERE id = ?"""
    db.execute(sql, [game, opening, zone, at, table_id])


def clear_entries(db: Database, table_id: int) -> None:
    """They are about to be numbered anew."""
    db.execute("DELETE FROM entries WHERE table_id = ?", [table_id])
    db.execute("UPDATE tables SET length = 0, edition = edition + 1 WHERE id = ?", [table_id])


def with_offers(db: Database, group_id: int) -> list[int]:
    sql = """SELECT id FROM tables INDEXED BY tables_with_offers
        WHERE group_id = ? AND offers AND deleted_at IS NULL ORDER BY created_at DESC"""
    return [table_id for (table_id,) in db.execute(sql, [group_id])]


def from_import(db: Database, group_id: int, batch_id: str) -> list[int]:
    sql = "SELECT id FROM tables WHERE group_id = ? AND instr(origins, ?)"
    return [table_id for (table_id,) in db.execute(sql, [group_id, batch_id])]


def deleted_ids(db: Database, group_id: int, after: int) -> list[int]:
    sql = f"SELECT id FROM tables WHERE group_id = ? AND deleted_at > ? ORDER BY {IN_ORDER}"
    return [table_id for (table_id,) in db.execute(sql, [group_id, after])]
