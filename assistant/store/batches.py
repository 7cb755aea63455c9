"""The games that one import added. Each table holds its batch, so none outlives its games."""

from typing import NamedTuple

from sqlite_utils import Database


class Batch(NamedTuple):
    id: str
    name: str
    """The file's. It is empty for a sheet that was pasted."""
    at: int
    games: int = 0


def add(db: Database, batch: Batch, key: str) -> None:
    sql = "UPDATE tables SET batch = ?, batch_name = ?, batch_at = ? WHERE key = ?"
    db.execute(sql, [batch.id, batch.name, batch.at, key])


def newest(db: Database, group_id: int, limit: int) -> list[Batch]:
    sql = """SELECT batch, batch_name, batch_at, count(*) FROM tables
        WHERE group_id = ? AND batch IS NOT NULL GROUP BY batch ORDER BY max(id) DESC LIMIT ?"""
    return list(map(Batch._make, db.execute(sql, [group_id, limit])))


def table_ids(db: Database, group_id: int, batch_id: str) -> list[int]:
    sql = "SELECT id FROM tables WHERE group_id = ? AND batch = ?"
    return [table_id for (table_id,) in db.execute(sql, [group_id, batch_id])]


def share(db: Database, batch: Batch, key: str) -> None:
    """A game that another copy's import brought is now this one's too."""
    sql = """UPDATE tables SET origins = origins || ' ' || ?, batch = ?, batch_name = ?,
        batch_at = ? WHERE key = ? AND origins != '' AND batch IS NULL"""
    db.execute(sql, [batch.id, batch.id, batch.name, batch.at, key])


def leave(db: Database, table_id: int) -> None:
    db.execute("UPDATE tables SET batch = NULL, batch_name = NULL WHERE id = ?", [table_id])


def erase_table(db: Database, table_id: int) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", [table_id])
