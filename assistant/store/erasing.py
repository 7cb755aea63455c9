"""Removing games and groups for good. `Store.scrub` then clears their traces from the file."""

from sqlite_utils import Database

# Before any time that a wrong clock can show, so whatever has it is overdue.
LONG_AGO = -(10**15)

_EXPIRED = """is_host IS NOT 1 AND used_at < :before
    AND NOT EXISTS (SELECT 1 FROM tables WHERE group_id = groups.id)
    AND NOT EXISTS (SELECT 1 FROM boxes WHERE group_id = groups.id AND body != '{}')"""


def condemn_deleted(db: Database, group_id: int, uid: str | None) -> int:
    """Make one deleted game, or all of them, due for the purge. How many that was."""
    sql = """UPDATE tables SET deleted_at = ?
        WHERE group_id = ? AND deleted_at IS NOT NULL AND uid = coalesce(?, uid)"""
    return db.execute(sql, [LONG_AGO, group_id, uid]).rowcount


def condemn_group(db: Database, group_id: int) -> None:
    """Its games are due for the purge, its boxes are gone, and it expires once it is empty."""
    db.execute("UPDATE tables SET deleted_at = ? WHERE group_id = ?", [LONG_AGO, group_id])
    db.execute("DELETE FROM boxes WHERE group_id = ?", [group_id])
    db.execute("UPDATE groups SET used_at = ? WHERE id = ?", [LONG_AGO, group_id])


def count_deleted(db: Database, group_id: int) -> int:
    sql = "SELECT count(*) FROM tables WHERE group_id = ? AND deleted_at IS NOT NULL"
    return int(db.execute(sql, [group_id]).fetchone()[0])


def undated_groups(db: Database) -> list[int]:
    """Those from before their use was noted."""
    sql = "SELECT id FROM groups WHERE is_host IS NOT 1 AND used_at IS NULL"
    return [group_id for (group_id,) in db.execute(sql)]


def expired_groups(db: Database, before: int) -> list[int]:
    sql = f"SELECT id FROM groups WHERE {_EXPIRED}"
    return [group_id for (group_id,) in db.execute(sql, {"before": before})]


def remove_if_expired(db: Database, group_id: int, before: int) -> None:
    params = {"id": group_id, "before": before}
    if db.execute(f"SELECT 1 FROM groups WHERE id = :id AND {_EXPIRED}", params).fetchall():
        db.execute("DELETE FROM boxes WHERE group_id = ?", [group_id])
        db.execute("DELETE FROM players WHERE group_id = ?", [group_id])
        db.execute("DELETE FROM groups WHERE id = ?", [group_id])
