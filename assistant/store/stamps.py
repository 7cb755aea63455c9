"""What has changed in a group, in order.

Each game has a stamp, and so has the group's head: its players, boxes and facts. A trigger clears
the stamp of whatever changes, which costs a move no page of its own. Before anything is sent,
`stamp` numbers those, above every earlier number.

A restored database gives the same numbers again, to other changes. So each run of the program
stamps under a random token, and a number means something only together with its token.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

_UNSENT = """SELECT id FROM tables WHERE group_id = :group AND stamp IS NULL
    UNION ALL SELECT id FROM tables WHERE group_id = :group AND stamp > :after"""


class Mark(NamedTuple):
    """The last stamp that a run gave."""

    token: str
    last: int


class Changed(NamedTuple):
    table_id: int
    stamp: int
    length: int


def newest(db: Database, group_id: int) -> Mark:
    sql = "SELECT token, last FROM runs WHERE group_id = ? ORDER BY last DESC LIMIT 1"
    return Mark._make(db.execute(sql, [group_id]).fetchone() or ("", 0))


def has_reached(db: Database, group_id: int, mark: Mark) -> bool:
    """Whether this database holds all that the one which gave the mark held then."""
    sql = "SELECT 1 FROM runs WHERE group_id = ? AND token = ? AND last >= ?"
    return bool(db.execute(sql, [group_id, *mark]).fetchall())


def is_due(db: Database, group_id: int) -> bool:
    sql = """SELECT stamp IS NULL
        OR EXISTS (SELECT 1 FROM tables WHERE group_id = groups.id AND stamp IS NULL)
        FROM groups WHERE id = ?"""
    return bool(db.execute(sql, [group_id]).fetchone()[0])


def stamp(db: Database, group_id: int, token: str) -> None:
    first = newest(db, group_id).last + 1
    db.execute("UPDATE groups SET stamp = ? WHERE id = ? AND stamp IS NULL", [first, group_id])
    sql = "SELECT id FROM tables WHERE group_id = ? AND stamp IS NULL ORDER BY id"
    due = [table_id for (table_id,) in db.execute(sql, [group_id])]
    db.conn.executemany("UPDATE tables SET stamp = ? WHERE id = ?", enumerate(due, first + 1))
    db.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?)", [group_id, token, first + len(due)])


def games_after(db: Database, group_id: int, after: int, most: int) -> Iterator[Changed]:
    sql = "SELECT id, stamp, length FROM tables WHERE group_id = ? AND stamp > ? ORDER BY 2 LIMIT ?"
    return map(Changed._make, db.execute(sql, [group_id, after, most]).fetchall())


def count_after(db: Database, group_id: int, after: int) -> int:
    """The games that have changed since that stamp, whether or not they have a new one yet."""
    sql = f"SELECT count(*) FROM ({_UNSENT})"
    return int(db.execute(sql, {"group": group_id, "after": after}).fetchone()[0])


def is_head_after(db: Database, group_id: int, after: int) -> bool:
    sql = "SELECT stamp IS NULL OR stamp > ? FROM groups WHERE id = ?"
    return bool(db.execute(sql, [after, group_id]).fetchone()[0])


def count_games(db: Database, group_id: int) -> int:
    """As the history counts them: without the deleted."""
    sql = "SELECT count(*) FROM tables WHERE group_id = ? AND deleted_at IS NULL"
    return int(db.execute(sql, [group_id]).fetchone()[0])


def set_known(db: Database, group_id: int, uid: str, *, is_known: bool) -> None:
    """Whether the other side is known to hold all that this game does."""
    sql = "UPDATE tables SET stamp = ? WHERE group_id = ? AND uid = ?"
    db.execute(sql, [0 if is_known else None, group_id, uid])


def clear(db: Database, group_id: int) -> None:
    """Everything counts as changed."""
    db.execute("UPDATE tables SET stamp = NULL WHERE group_id = ?", [group_id])
    db.execute("UPDATE groups SET stamp = NULL WHERE id = ?", [group_id])
