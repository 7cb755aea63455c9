"""Taps that Undo took back before their reply came, and that may yet arrive."""

from sqlite_utils import Database

KEPT_FOR_A_TABLE = 200


def add(db: Database, table_id: int, tap: str) -> None:
    db.execute("INSERT OR IGNORE INTO withdrawals VALUES (?, ?)", [table_id, tap])
    sql = """DELETE FROM withdrawals WHERE rowid IN (
        SELECT rowid FROM withdrawals WHERE table_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)"""
    db.execute(sql, [table_id, KEPT_FOR_A_TABLE])


def has(db: Database, table_id: int, tap: str) -> bool:
    sql = "SELECT 1 FROM withdrawals WHERE table_id = ? AND tap = ?"
    return bool(db.execute(sql, [table_id, tap]).fetchall())
