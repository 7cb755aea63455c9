"""Which tables follow one another, and whether several phones are at one.

A trail is named by the id of its first table. Whatever changes a table's screens from outside adds
to its `news`, so that the phones at it draw again.
"""

from sqlite_utils import Database

_SAME_TRAIL = "trail = (SELECT trail FROM tables WHERE id = ?)"


def extend(db: Database, last_id: int, new_id: int) -> None:
    sql = """UPDATE tables SET trail = (SELECT coalesce(trail, id) FROM tables WHERE id = ?)
        WHERE id IN (?, ?)"""
    db.execute(sql, [last_id, last_id, new_id])
    tell_the_others(db, new_id)


def tell_the_others(db: Database, table_id: int) -> None:
    sql = f"UPDATE tables SET news = news + 1 WHERE {_SAME_TRAIL} AND id != ?"
    db.execute(sql, [table_id, table_id])


def seal_the_others(db: Database, table_id: int) -> None:
    """Of this table's trail, only its own link leads on from now."""
    sql = f"UPDATE tables SET sealed = (id != ?), news = news + 1 WHERE id = ? OR {_SAME_TRAIL}"
    db.execute(sql, [table_id] * 3)


def seal_group(db: Database, group_id: int) -> None:
    sql = "UPDATE tables SET sealed = 1, news = news + 1 WHERE group_id = ? AND NOT sealed"
    db.execute(sql, [group_id])


def note_phone(db: Database, table_id: int, phone: str) -> None:
    """The second phone to come makes it a shared table."""
    sql = "UPDATE tables SET first_phone = ? WHERE id = ? AND first_phone IS NULL"
    db.execute(sql, [phone, table_id])
    sql = "UPDATE tables SET shared = 1, news = news + 1 WHERE id = ? AND first_phone != ?"
    db.execute(sql, [table_id, phone])


def has_company(db: Database, table_id: int) -> bool:
    """Whether a second phone has been at this table, or at any of its trail."""
    sql = f"SELECT 1 FROM tables WHERE shared AND (id = ? OR {_SAME_TRAIL})"
    return db.execute(sql, [table_id, table_id]).fetchone() is not None
