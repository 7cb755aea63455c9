"""Groups and their boxes."""

import secrets
from typing import NamedTuple

from sqlite_utils import Database

from assistant.store import counts, trails


class Group(NamedTuple):
    id: int
    key: str
    is_host: bool


def new_key() -> str:
    """128 random bits, in characters that survive being pasted into a chat."""
    return secrets.token_hex(16)


def by_key(db: Database, key: str) -> Group | None:
    row = db.execute("SELECT id, key, is_host FROM groups WHERE key = ?", [key]).fetchone()
    return Group(row[0], row[1], bool(row[2])) if row else None


def host(db: Database) -> Group | None:
    row = db.execute("SELECT id, key FROM groups WHERE is_host").fetchone()
    return Group(row[0], row[1], True) if row else None


def of_visitors(db: Database) -> dict[int, int]:
    """How many games each has, by its id. The one that played last comes first."""
    sql = f"""SELECT g.id, count(*) FROM groups g JOIN tables ON tables.group_id = g.id
        WHERE is_host IS NOT 1 AND deleted_at IS NULL AND {counts.IS_A_GAME}
        GROUP BY g.id ORDER BY max(tables.id) DESC"""
    return dict(db.execute(sql).fetchall())


def add(db: Database, *, is_host: bool = False) -> Group:
    key = new_key()
    sql = "INSERT INTO groups (key, is_host, uid) VALUES (?, ?, ?)"
    cursor = db.execute(sql, [key, is_host or None, new_key()])
    return Group(cursor.lastrowid or 0, key, is_host)


def uid(db: Database, group_id: int) -> str:
    """It names this copy of the group in files. Unlike the key, it opens nothing."""
    row = db.execute("SELECT uid FROM groups WHERE id = ?", [group_id]).fetchone()
    return str(row[0]) if row else ""


def used_at(db: Database, group_id: int) -> int | None:
    row = db.execute("SELECT used_at FROM groups WHERE id = ?", [group_id]).fetchone()
    return row[0] if row else None


def note_use(db: Database, group_id: int, at: int) -> None:
    db.execute("UPDATE groups SET used_at = ? WHERE id = ?", [at, group_id])


def replace_key(db: Database, group: Group, key: str) -> Group:
    db.execute("UPDATE groups SET key = ? WHERE id = ?", [key, group.id])
    # The phones that this signs out still hold the links of its tables.
    trails.seal_group(db, group.id)
    return group._replace(key=key)


def box(db: Database, group_id: int, game: str) -> str:
    sql = "SELECT body FROM boxes WHERE group_id = ? AND game = ?"
    row = db.execute(sql, [group_id, game]).fetchone()
    return str(row[0]) if row else "{}"


def save_box(db: Database, group_id: int, game: str, body: str) -> None:
    db.execute(
        """INSERT INTO boxes VALUES (?, ?, 1, ?)
        ON CONFLICT (group_id, game) DO UPDATE SET version = version + 1, body = excluded.body""",
        [group_id, game, body],
    )
