"""Removing games and groups for good. `Store.scrub` then clears their traces from the file."""

from typing import NamedTuple

from sqlite_utils import Database

from assistant.store import players
from assistant.store.groups import new_key

# Before any time that a wrong clock can show, so whatever has it is overdue.
LONG_AGO = -(10**15)

_EXPIRED = """is_host IS NOT 1 AND used_at < :before
    AND NOT EXISTS (SELECT 1 FROM tables WHERE group_id = groups.id)
    AND NOT EXISTS (SELECT 1 FROM boxes WHERE group_id = groups.id AND body != '{}')"""


class Erased(NamedTuple):
    """A table, or with none a group, that the dated copies may still hold."""

    number: int
    group_id: int
    table_id: int | None
    uid: str | None


def pending(db: Database) -> list[Erased]:
    return list(map(Erased._make, db.execute("SELECT rowid, * FROM erased ORDER BY rowid")))


def forget(db: Database, through: Erased) -> None:
    db.execute("DELETE FROM erased WHERE rowid <= ?", [through.number])


def repeat(copy: Database, erased: list[Erased]) -> bool:
    """Erase the same in a copy, of this schema or any earlier one. Whether it held any of it."""
    before = copy.conn.total_changes
    games = [(each.table_id, each.uid) for each in erased if each.table_id]
    copy.conn.executemany("DELETE FROM tables WHERE id = ? AND uid = ?", games)
    groups = [(each.group_id,) for each in erased if not each.table_id]
    copy.conn.executemany("DELETE FROM boxes WHERE group_id = ?", groups)
    if copy["facts"].exists():
        copy.conn.executemany("DELETE FROM facts WHERE group_id = ?", groups)
    if games or groups:
        players.purge_seatless(copy)
    sql = """DELETE FROM groups WHERE id = ? AND is_host IS NOT 1
        AND NOT EXISTS (SELECT 1 FROM tables WHERE group_id = groups.id)
        AND NOT EXISTS (SELECT 1 FROM players WHERE group_id = groups.id)"""
    copy.conn.executemany(sql, groups)
    return bool(copy.conn.total_changes > before)


def last_sweep(db: Database) -> int | None:
    """Before the first, the latest time that anything was deleted or used."""
    sql = """SELECT coalesce((SELECT at FROM last_sweep), (SELECT max(at) FROM (
        SELECT deleted_at AS at FROM tables WHERE deleted_at > :never
        UNION ALL SELECT used_at FROM groups WHERE used_at > :never)))"""
    at: int | None = db.execute(sql, {"never": LONG_AGO}).fetchone()[0]
    return at


def has_swept(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM last_sweep").fetchall())


def note_sweep(db: Database, now: int, jump: int) -> None:
    """What waits to be erased moves with a clock that has jumped, unless it was dated since."""
    db.execute("DELETE FROM last_sweep")
    db.execute("INSERT INTO last_sweep VALUES (?)", [now])
    for table, column in (("tables", "deleted_at"), ("groups", "used_at")) if jump else ():
        sql = f"""UPDATE {table} SET {column} = min({column} + :jump, :now)
            WHERE {column} > :never AND abs({column} - :now) > 86400"""
        db.execute(sql, {"jump": jump, "now": now, "never": LONG_AGO})


def condemn_group(db: Database, group_id: int) -> None:
    """Its games are due for the purge, its boxes are gone, and it expires once it is empty.

    It takes a new id and keeps no note of what it held, so none of this reaches another copy.
    """
    db.execute("UPDATE tables SET deleted_at = ? WHERE group_id = ?", [LONG_AGO, group_id])
    db.execute("DELETE FROM boxes WHERE group_id = ?", [group_id])
    db.execute("DELETE FROM facts WHERE group_id = ?", [group_id])
    db.execute("INSERT INTO erased (group_id) VALUES (?)", [group_id])
    sql = "UPDATE groups SET used_at = ?, uid = ? WHERE id = ?"
    db.execute(sql, [LONG_AGO, new_key(), group_id])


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
