"""A group's data on its way out."""

import json
from collections.abc import Iterator
from typing import Any

from assistant.formats.backup import PlayerId, write_backup
from assistant.formats.record import write_record
from assistant.games import GAMES
from assistant.services.group import boxes
from assistant.services.library import Library
from assistant.store import profiles, tables
from assistant.store.tables import TableRow


def record(library: Library, row: TableRow) -> dict[str, Any]:
    entries = tables.entries(library.store.db, row.id)
    moves = ((json.loads(entry.move), entry.at) for entry in entries)
    opening = json.loads(row.opening)
    return write_record(row.uid, row.game, opening, row.first_dated, row.zone, moves)


def record_text(library: Library, row: TableRow) -> str:
    return json.dumps(record(library, row)) + "\n"


def backup(library: Library, group_id: int) -> Iterator[str]:
    """Each game as it stands when its turn comes: no transaction waits on a slow download."""
    with library.store.reading() as db:
        everyone = [PlayerId(*player) for player in profiles.of_group(db, group_id)]
        known = {game.id: boxes.current(library, group_id, game) for game in GAMES.values()}
        table_ids = tables.ids_of_group(db, group_id)
    rows = (tables.by_id(library.store.db, table_id) for table_id in table_ids)
    yield from write_backup(everyone, known, (record(library, row) for row in rows if row))
