"""Tables and their entries."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlite_utils import Database

from assistant.store import trails
from assistant.store.groups import new_key

# `nth` counts the games of one second, such as a sheet's for one day. Unlike a row's id it travels,
# so every copy lists them alike.
IN_ORDER = "created_at, nth, uid"
NEWEST_FIRST = "created_at DESC, nth DESC, uid DESC"


class TableRow(NamedTuple):
    id: int
    group_id: int
    uid: str
    key: str
    game: str
    opening: str
    zone: str
    created_at: int
    """When the game was played."""
    length: int
    learnt: int
    status: str
    deleted_at: int | None
    box_version: int
    box: str
    trail: int | None
    sealed: int
    """A link was replaced, so this table's leads no guest on."""
    first_phone: str | None
    shared: int
    news: int
    opened_at: int | None
    """What `created_at` was at first, if the players have changed the date."""
    edition: int
    """It goes up when a merge numbers the entries anew."""
    offers: int
    """It has another version, which nobody has looked at."""
    nth: int
    forked: int
    names: str
    """A JSON object with what each seat's player is called today."""

    @property
    def first_dated(self) -> int:
        return self.created_at if self.opened_at is None else self.opened_at


class EntryRow(NamedTuple):
    move: str
    at: int | None
    submission: str | None = None


_WITH_BOX = "tables t LEFT JOIN boxes b ON b.group_id = t.group_id AND b.game = t.game"
_SELECT = f"""SELECT t.id, t.group_id, uid, key, t.game, opening, zone, created_at, length, learnt,
    status, deleted_at, coalesce(version, 0), coalesce(body, '{{}}'),
    trail, sealed, first_phone, shared, news, opened_at, edition, offers, nth,
    branches IS NOT NULL, (
        SELECT json_group_object(seat, name) FROM seats JOIN players p ON p.id = player_id
        WHERE table_id = t.id) FROM {_WITH_BOX} WHERE """


def _rows(db: Database, where: str, *params: object) -> Iterator[TableRow]:
    return map(TableRow._make, db.execute(_SELECT + where, params))


def _row(db: Database, where: str, *params: object) -> TableRow | None:
    rows = list(_rows(db, where, *params))
    return rows[0] if rows else None


def by_key(db: Database, key: str) -> TableRow | None:
    return _row(db, "key = ? AND deleted_at IS NULL", key)


def by_id(db: Database, table_id: int) -> TableRow | None:
    return _row(db, "t.id = ? AND deleted_at IS NULL", table_id)


def by_key_even_deleted(db: Database, key: str) -> TableRow | None:
    return _row(db, "key = ?", key)


def by_id_even_deleted(db: Database, table_id: int) -> TableRow | None:
    return _row(db, "t.id = ?", table_id)


def by_uid(db: Database, group_id: int, uid: str) -> TableRow | None:
    """Deleted or not."""
    return _row(db, "t.group_id = ? AND uid = ?", group_id, uid)


def open_by_stem(db: Database, group_id: int, stem: str) -> TableRow | None:
    """A game in progress whose uid begins like this."""
    where = "t.group_id = ? AND uid GLOB ? AND status = 'open' AND deleted_at IS NULL"
    return _row(db, where, group_id, stem + "*")


def newest(db: Database, group_id: int, limit: int) -> list[TableRow]:
    where = f"t.group_id = ? AND deleted_at IS NULL ORDER BY {NEWEST_FIRST} LIMIT ?"
    return list(_rows(db, where, group_id, limit))


def newest_of_trail(db: Database, row: TableRow) -> TableRow | None:
    """A table that no other has followed is a trail by itself."""
    if row.trail is None:
        return row if row.deleted_at is None else None
    # The plus keeps SQLite from going through all of the group's tables by their index.
    where = "trail = ? AND +t.group_id = ? AND deleted_at IS NULL ORDER BY t.id DESC LIMIT 1"
    return _row(db, where, row.trail, row.group_id)


def ids_of_group(db: Database, group_id: int) -> list[int]:
    """For work that is too long to keep one query open throughout."""
    sql = f"SELECT id FROM tables WHERE group_id = ? AND deleted_at IS NULL ORDER BY {IN_ORDER}"
    return [table_id for (table_id,) in db.execute(sql, [group_id])]


def unlearnt(db: Database, group_id: int, game: str) -> list[TableRow]:
    """Those with entries that the box has not learnt from."""
    where = "t.group_id = ? AND t.game = ? AND learnt < length AND deleted_at IS NULL"
    return list(_rows(db, where, group_id, game))


def versions(db: Database, key: str) -> tuple[int, int] | None:
    """All that a table's screens depend on: its entries, and the changes around it, counted."""
    sql = f"SELECT length, coalesce(version, 0) + news FROM {_WITH_BOX}"
    rows = db.execute(sql + " WHERE key = ? AND deleted_at IS NULL", [key]).fetchall()
    return rows[0] if rows else None


def add(
    db: Database, group_id: int, uid: str, game: str, opening: str, zone: str, created_at: int
) -> TableRow:
    db.execute(
        """INSERT INTO tables (group_id, uid, key, game, opening, zone, created_at, nth)
        SELECT ?, ?, ?, ?, ?, ?, ?, coalesce(max(nth) + 1, 0)
        FROM tables WHERE group_id = ? AND created_at = ?""",
        [group_id, uid, new_key(), game, opening, zone, created_at, group_id, created_at],
    )
    (row,) = _rows(db, "t.group_id = ? AND uid = ?", group_id, uid)
    return row


def entries(db: Database, table_id: int, after: int = 0) -> list[EntryRow]:
    sql = "SELECT move, at, submission FROM entries WHERE table_id = ? AND number > ?"
    return list(map(EntryRow._make, db.execute(sql + " ORDER BY number", [table_id, after])))


def has_submission(db: Database, table_id: int, submission: str) -> bool:
    sql = "SELECT 1 FROM entries WHERE table_id = ? AND submission = ?"
    return bool(db.execute(sql, [table_id, submission]).fetchall())


def append(db: Database, table_id: int, after: int, new: Iterable[EntryRow]) -> None:
    rows = list(new)
    # One statement, because between two a busy thread may take the interpreter for milliseconds.
    db.execute(
        """INSERT INTO entries SELECT ?, ? + key + 1, json_extract(value, '$[0]'),
        json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)""",
        [table_id, after, json.dumps(rows, ensure_ascii=False)],
    )
    db.execute("UPDATE tables SET length = ? WHERE id = ?", [after + len(rows), table_id])


def mark_learnt(db: Database, table_id: int) -> None:
    db.execute("UPDATE tables SET learnt = length WHERE id = ?", [table_id])


def replace_key(db: Database, old: str, new: str) -> bool:
    """Whether a table, deleted or not, had the old one."""
    if row := db.execute("SELECT id FROM tables WHERE key = ?", [old]).fetchone():
        db.execute("UPDATE tables SET key = ? WHERE id = ?", [new, row[0]])
        trails.seal_the_others(db, row[0])
    return bool(row)


def replace_uid(db: Database, table_id: int, uid: str) -> None:
    db.execute("UPDATE tables SET uid = ? WHERE id = ?", [uid, table_id])


def move_to_group(db: Database, table_id: int, group_id: int) -> None:
    db.execute("UPDATE tables SET group_id = ? WHERE id = ?", [group_id, table_id])


def set_deleted(db: Database, table_id: int, at: int | None) -> None:
    db.execute("UPDATE tables SET deleted_at = ? WHERE id = ?", [at, table_id])
    trails.tell_the_others(db, table_id)


def deleted_before(db: Database, before: int) -> list[int]:
    sql = "SELECT id FROM tables WHERE deleted_at IS NOT NULL AND deleted_at < ?"
    return [table_id for (table_id,) in db.execute(sql, [before])]


def purge_deleted(db: Database, before: int, table_id: int | None = None) -> None:
    """This table if it was deleted before then, or all that were."""
    sql = "DELETE FROM tables WHERE deleted_at IS NOT NULL AND deleted_at < ?"
    if table_id is None:
        db.execute(sql, [before])
    else:
        db.execute(sql + " AND id = ?", [before, table_id])
