"""What a group's copies tell each other besides games and players, each as a register."""

import json
from collections.abc import Iterator, Mapping

from sqlite_utils import Database

from assistant import codec
from assistant.merging.registers import Register


def get(db: Database, group_id: int, key: str) -> Register:
    sql = "SELECT body FROM facts WHERE group_id = ? AND key = ?"
    rows = db.execute(sql, [group_id, key]).fetchall()
    return _read(rows[0][0]) if rows else Register()


def put(db: Database, group_id: int, key: str, register: Register) -> None:
    sql = """INSERT INTO facts VALUES (?, ?, ?)
        ON CONFLICT (group_id, key) DO UPDATE SET body = excluded.body
        WHERE body != excluded.body"""
    db.execute(sql, [group_id, key, json.dumps(codec.dump(register))])


def under(db: Database, group_id: int, prefix: str) -> dict[str, Register]:
    """By the rest of their keys."""
    return {key.removeprefix(prefix): each for key, each in of_group(db, group_id, prefix)}


def of_group(db: Database, group_id: int, prefix: str = "") -> Iterator[tuple[str, Register]]:
    sql = """SELECT key, body FROM facts
        WHERE group_id = ? AND key BETWEEN ? AND ? || char(1114111) ORDER BY key"""
    rows = db.execute(sql, [group_id, prefix, prefix]).fetchall()
    return ((key, _read(body)) for key, body in rows)


def mentioning(db: Database, group_id: int, prefix: str, word: str) -> set[str]:
    """The keys of those with this word in a value."""
    sql = "SELECT key FROM facts WHERE group_id = ? AND key GLOB ? AND instr(body, ?)"
    return {key for (key,) in db.execute(sql, [group_id, prefix + "*", word])}


def _read(body: str) -> Register:
    return codec.load(Register, json.loads(body))


def put_only(db: Database, group_id: int, prefix: str, registers: Mapping[str, Register]) -> None:
    """These are all that there is under that prefix."""
    for key in under(db, group_id, prefix).keys() - registers.keys():
        db.execute("DELETE FROM facts WHERE group_id = ? AND key = ?", [group_id, prefix + key])
    for key, register in registers.items():
        put(db, group_id, prefix + key, register)
