"""The names that a group's players had before they were renamed or merged.

Each such change left a `respell` entry in their games, so they also survive a backup.
"""

import json

from sqlite_utils import Database

from assistant.games.values import folded

_NAMINGS = """SELECT t.id, s.seat, t.opening, e.move, p.name FROM tables t
    JOIN seats s ON s.table_id = t.id JOIN players p ON p.id = s.player_id
    CROSS JOIN entries e ON e.table_id = t.id
    WHERE t.group_id = ? AND deleted_at IS NULL
    AND p.name IS NOT json_extract(t.opening, '$.players[' || s.seat || ']')
    AND (e.move LIKE '{"do":"respell"%' OR e.move LIKE '{"do":"rename"%')
    AND json_extract(e.move, '$.seat') = s.seat ORDER BY t.id, e.number"""


def of_group(db: Database, group_id: int) -> dict[str, str]:
    """The player's name today, by each folded name of theirs. The latest game decides."""
    found: dict[str, str] = {}
    called: dict[tuple[int, int], str] = {}
    for table_id, seat, opening, text, today in db.execute(_NAMINGS, [group_id]):
        move, first = json.loads(text), json.loads(opening)["players"][seat : seat + 1]
        before = called.get((table_id, seat)) or next(iter(first), None)
        # A plain rename may only have put the right person in a seat.
        if move["do"] == "respell" and before:
            found[folded(before)] = today
        called[table_id, seat] = move["name"]
    return found
