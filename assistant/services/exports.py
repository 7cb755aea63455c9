"""A group's data on its way out."""

import json
from collections.abc import Iterator
from typing import Any

from assistant.formats.backup import PlayerId, write_backup
from assistant.formats.record import write_record
from assistant.games import GAMES
from assistant.services import boxes
from assistant.services.library import Library
from assistant.store import players, tables
from assistant.store.tables import TableRow


def record(library: Library, row: TableRow) -> dict[str, Any]:
    entries = tables.entries(library.store.db, row.id)
    moves = ((json.loads(entry.move), entry.at) for entry in entries)
    return write_record(row.uid, row.game, json.loads(row.opening), row.created_at, row.zone, moves)


def record_text(library: Library, row: TableRow) -> str:
    return json.dumps(record(library, row), ensure_ascii=False) + "\n"


def backup(library: Library, group_id: int) -> Iterator[str]:
    with library.store.reading() as db:
        yield from write_backup(
            [PlayerId(player.uid, player.name) for player in players.of_group(db, group_id)],
            {game.id: boxes.current(library, group_id, game) for game in GAMES.values()},
            (record(library, row) for row in tables.of_group(db, group_id)),
        )
