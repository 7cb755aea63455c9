"""Opening a new table."""

import json
from itertools import count
from typing import Any

from sqlite_utils import Database

from assistant import clock
from assistant.formats.record import check_players, uid_from, write_opening
from assistant.games.game import AnyGame
from assistant.games.moves import ToScoring
from assistant.games.timeline import Timeline
from assistant.games.values import Names
from assistant.services import boxes
from assistant.services.library import Library, append
from assistant.services.table import Table, outcome
from assistant.store import results, tables


def open_table(
    library: Library,
    group_id: int,
    game: AnyGame,
    names: Names,
    *,
    just_score: bool,
    zone: str | None,
    submission: str,
) -> str:
    """The new table's key. The same submission opens the same table, so a double tap is one."""
    check_players(game, names)
    seed = (submission, group_id, game.id, names, just_score)
    with library.store.writing() as db:
        return _open(library, db, group_id, game, names, game.options(), just_score, zone, seed)


def play_again(library: Library, group_id: int, table: Table) -> str:
    """Every phone of a group that asks for the same rematch sits down at the same table."""
    state = table.state
    names = tuple(state.names[seat] for seat in state.present)
    check_players(table.game, names)
    seed = (table.row.uid, group_id)
    with library.store.writing() as db:
        just_score, zone = not state.started, table.row.zone
        return _open(
            library, db, group_id, table.game, names, state.options, just_score, zone, seed
        )


def _open(
    library: Library,
    db: Database,
    group_id: int,
    game: AnyGame,
    names: Names,
    options: Any,
    just_score: bool,
    zone: str | None,
    seed: object,
) -> str:
    for attempt in count():
        uid = uid_from(seed, attempt)
        earlier = tables.by_uid(db, group_id, uid)
        if earlier is None:
            break
        if earlier.status == "open" and earlier.deleted_at is None:
            return earlier.key
    box = boxes.learn(library, db, group_id, game)
    timeline = Timeline.restore(game, game.new(names, box.opening(options)))
    opening = json.dumps(write_opening(timeline.opening))
    row = tables.add(db, group_id, uid, game.id, opening, clock.zone_or_ours(zone), clock.now())
    results.save(db, group_id, row.id, outcome(timeline))
    append(db, Table(row, timeline, box), [ToScoring()] if just_score else [])
    return row.key
