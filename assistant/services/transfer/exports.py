"""A group's data on its way out."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from assistant import codec
from assistant.formats.backup import write_backup
from assistant.formats.record import write_record
from assistant.games import GAMES
from assistant.services.group import boxes
from assistant.services.library import Library
from assistant.store import facts, groups, merged, people, tables
from assistant.store.erasing import LONG_AGO
from assistant.store.tables import TableRow


def record(library: Library, row: TableRow, *, in_backup: bool = False) -> dict[str, Any]:
    with library.store.reading() as db:
        row = tables.by_id_even_deleted(db, row.id) or row
        entries, extras = tables.entries(db, row.id), merged.extras(db, row.id)
        seated = people.at_table(db, row.id)
    moves = ((json.loads(entry.move), entry.at) for entry in entries)
    opening = json.loads(row.opening)
    more = {
        "people": [
            dict(zip(("id", "name"), seated[seat], strict=True)) if seat in seated else None
            for seat in range(max(seated, default=-1) + 1)
        ],
        "branches": json.loads(extras.branches or "[]"),
        "imports": extras.origins.split() * in_backup,
        "nth": row.nth * in_backup,
        "labels": None if in_backup else codec.dump(library.load(row).box.labels()),
    }
    written = write_record(row.uid, row.game, opening, row.first_dated, row.zone, moves)
    return written | {key: value for key, value in more.items() if value}


def record_text(library: Library, row: TableRow) -> str:
    return json.dumps(record(library, row)) + "\n"


def backup(
    library: Library, group_id: int, table_ids: Iterable[int] | None = None
) -> Iterator[str]:
    """Each game as it stands when its turn comes: no transaction waits on a slow download.

    With `table_ids` it has only those games, and all the rest.
    """
    with library.store.reading() as db:
        uid, everyone = groups.uid(db, group_id), people.seated(db, group_id)
        known = {game.id: boxes.current(library, group_id, game) for game in GAMES.values()}
        told, deleted = facts.of_group(db, group_id), merged.deleted_ids(db, group_id, LONG_AGO)
        chosen = [*tables.ids_of_group(db, group_id), *deleted] if table_ids is None else table_ids
    chosen, gone = list(chosen), set(deleted)

    def records(*, are_deleted: bool) -> Iterator[dict[str, Any]]:
        for table_id in (each for each in chosen if (each in gone) == are_deleted):
            row = tables.by_id_even_deleted(library.store.db, table_id)
            if row and row.group_id == group_id and (are_deleted or row.deleted_at is None):
                yield record(library, row, in_backup=True)

    games, deleted_games = records(are_deleted=False), records(are_deleted=True)
    yield from write_backup(uid, known, games, everyone, told, deleted_games)
