"""A group's players as copies know them: with every id that they have had, and their edits."""

import json
from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from assistant import codec
from assistant.games.values import folded
from assistant.merging.people import Edits, Person, free_name
from assistant.store import players

_SELECT = """SELECT id, uid, name, colour, icon, put_away, facts,
    (SELECT json_group_array(uid) FROM aliases WHERE player_id = p.id) FROM players p WHERE """


def _people(db: Database, where: str, *params: object) -> dict[int, Person]:
    found = {}
    for row_id, uid, name, colour, icon, away, body, aliases in db.execute(_SELECT + where, params):
        facts, ids = json.loads(body), [uid, *json.loads(aliases)]
        edits = codec.load(Edits, facts.get("edits", {}))
        found[row_id] = Person.stored(ids, name, (colour, icon), away, edits, facts.get("was", ()))
    return found


def get(db: Database, player_id: int) -> Person:
    return _people(db, "id = ?", player_id)[player_id]


def seated(db: Database, group_id: int) -> list[Person]:
    """Those who sit in any game, deleted or not."""
    where = "group_id = ? AND EXISTS (SELECT 1 FROM seats WHERE player_id = p.id)"
    return sorted(_people(db, where, group_id).values(), key=lambda p: players.in_order(p.name))


def edited(db: Database, group_id: int) -> dict[int, Person]:
    return _people(db, "group_id = ? AND facts != '{}' ORDER BY folded", group_id)


def known_by(db: Database, group_id: int, uid: str) -> int | None:
    sql = """SELECT id FROM players WHERE group_id = :group AND uid = :uid
        UNION ALL SELECT player_id FROM aliases WHERE group_id = :group AND uid = :uid"""
    rows = db.execute(sql, {"group": group_id, "uid": uid}).fetchall()
    return rows[0][0] if rows else None


def like(db: Database, group_id: int, uids: Iterable[str], names: Iterable[str]) -> list[Person]:
    """Those who have one of these ids, or of these names."""
    found = {known_by(db, group_id, uid) for uid in uids}
    found |= {each.id for name in names if (each := players.named(db, group_id, name))}
    return [get(db, player_id) for player_id in sorted(filter(None, found))]


def at_table(db: Database, table_id: int) -> dict[int, tuple[str, str]]:
    """By seat, its player's id and name."""
    sql = "SELECT seat, uid, name FROM seats JOIN players ON id = player_id WHERE table_id = ?"
    return {seat: (uid, name) for seat, uid, name in db.execute(sql, [table_id])}


def names_at(db: Database, table_id: int) -> dict[int, str]:
    return {seat: name for seat, (_uid, name) in at_table(db, table_id).items()}


def share_a_table(db: Database, first: int, second: int) -> bool:
    sql = """SELECT 1 FROM seats own JOIN seats other USING (table_id)
        WHERE own.player_id = ? AND other.player_id = ? LIMIT 1"""
    return bool(db.execute(sql, [first, second]).fetchall())


def seated_twice(db: Database, player_id: int) -> list[int]:
    sql = "SELECT table_id FROM seats WHERE player_id = ? GROUP BY table_id HAVING count(*) > 1"
    return [table_id for (table_id,) in db.execute(sql, [player_id])]


def save(db: Database, group_id: int, everyone: Sequence[Person]) -> list[int]:
    """Players who turn out to be one person become one row. The ids of those rows."""
    changed, united = [], []
    for person in everyone:
        rows = sorted(filter(None, {known_by(db, group_id, uid) for uid in person.ids}))
        if len(rows) == 1 and get(db, rows[0]) == person:
            continue
        # BG Stats knows a player by the id of their row, so the one that is in use stays.
        rows.sort(
            key=lambda row: (not players.has_games(db, row), get(db, row).name != person.name)
        )
        for extra in rows[1:]:
            db.execute("UPDATE seats SET player_id = ? WHERE player_id = ?", [rows[0], extra])
            db.execute("DELETE FROM players WHERE id = ?", [extra])
        united += rows[:1] * (len(rows) > 1)
        # Two may be exchanging names, and no name has a line break.
        sql = """INSERT INTO players (id, group_id, uid, name, folded)
            VALUES (:id, :group, :uid, :name, char(10) || :uid)
            ON CONFLICT (id) DO UPDATE SET folded = char(10) || uid"""
        row = {"id": next(iter(rows), None), "group": group_id, "uid": min(person.ids)}
        cursor = db.execute(sql, row | {"name": person.name})
        changed.append((rows[0] if rows else cursor.lastrowid or 0, person))
    for player_id, person in changed:
        name = free_name(person.name, lambda name: players.named(db, group_id, name))
        update(db, player_id, person if name == person.name else person.renamed(name))
    return united


def update(db: Database, player_id: int, person: Person) -> None:
    facts = {"edits": codec.dump(person.told), "was": sorted(person.was)}
    body = json.dumps({key: value for key, value in facts.items() if value})
    sql = """UPDATE players SET name = ?, folded = ?, colour = ?, icon = ?, put_away = ?, facts = ?
        WHERE id = ?"""
    db.execute(sql, [person.name, folded(person.name), *person.look, person.away, body, player_id])
    sql = """INSERT OR IGNORE INTO aliases SELECT group_id, value, p.id
        FROM players p, json_each(?) WHERE p.id = ? AND value != uid"""
    db.execute(sql, [json.dumps(sorted(person.ids)), player_id])
    sql = """UPDATE tables SET news = news + 1
        WHERE id IN (SELECT table_id FROM seats WHERE player_id = ?)"""
    db.execute(sql, [player_id])
