"""The names that a group's players had before they were renamed or merged.

A release left a `respell` entry in their games for each such change, and an imported sheet does.
"""

import json

from sqlite_utils import Database

from assistant.games.values import folded
from assistant.store import people, players

_NAMINGS = """SELECT t.id, s.seat, t.opening, e.move, p.name FROM tables t
    JOIN seats s ON s.table_id = t.id JOIN players p ON p.id = s.player_id
    CROSS JOIN entries e ON e.table_id = t.id
    WHERE {where} AND (e.move LIKE '{{"do":"respell"%' OR e.move LIKE '{{"do":"rename"%')
    AND json_extract(e.move, '$.seat') = s.seat ORDER BY t.id, e.number"""


def of_group(db: Database, group_id: int) -> dict[str, str]:
    """The player's name today, by each folded name of theirs. The latest game decides."""
    where = """t.group_id = ? AND deleted_at IS NULL
        AND p.name IS NOT json_extract(t.opening, '$.players[' || s.seat || ']')"""
    edited = people.edited(db, group_id).items()
    playing = (person for player_id, person in edited if players.has_games(db, player_id))
    return {folded(was): p.name for p in playing for was in p.was} | _respelt(db, where, group_id)


def of_player(db: Database, player_id: int) -> set[str]:
    """Those, folded, that a `respell` has replaced."""
    return set(_respelt(db, "p.id = ?", player_id))


def _respelt(db: Database, where: str, param: int) -> dict[str, str]:
    replaced: dict[tuple[int, int], dict[str, str]] = {}
    called: dict[tuple[int, int], str] = {}
    for table_id, seat, opening, text, today in db.execute(_NAMINGS.format(where=where), [param]):
        move, first = json.loads(text), json.loads(opening)["players"][seat : seat + 1]
        before = called.get((table_id, seat)) or next(iter(first), None)
        if move["do"] == "respell" and before:
            replaced.setdefault((table_id, seat), {})[folded(before)] = today
        else:
            # A plain rename may have put someone else in the seat.
            replaced.pop((table_id, seat), None)
        called[table_id, seat] = move["name"]
    return {old: today for each in replaced.values() for old, today in each.items()}
