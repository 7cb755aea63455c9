"""Opening a new table."""

import json
import secrets
from collections.abc import Sequence
from typing import Any

from sqlite_utils import Database

from assistant import clock
from assistant.formats.record import check_players, uid_from, write_opening
from assistant.games.game import AnyGame
from assistant.games.guidance import until_chosen
from assistant.games.moves import ToScoring
from assistant.games.timeline import Timeline
from assistant.games.values import Names
from assistant.services.group import boxes, looks
from assistant.services.library import Library, append
from assistant.services.table import evening
from assistant.services.table.table import Table, outcome
from assistant.store import results, tables
from assistant.store.tables import TableRow
from assistant.store.trails import extend

_RANDOM_DIGITS = 16


def open_table(
    library: Library,
    group_id: int,
    game: AnyGame,
    names: Names,
    *,
    just_score: bool,
    zone: str | None,
    submission: str,
    invite: int | None = None,
) -> str:
    """The new table's key. The same submission opens the same table, so a double tap is one.

    `invite` is the id of a table of the group, whose phones are led here if its trail lasts.
    """
    check_players(game, names)
    seed = (submission, group_id, game.id, names, just_score)
    with library.store.writing() as db:
        last = _head(library, group_id, invite)
        options = until_chosen(game.options())
        return _open(library, db, group_id, game, names, options, just_score, zone, seed, last)


def play_again(library: Library, group_id: int, table: Table, been: Sequence[int] = ()) -> str:
    """Every phone of a group that asks for the same rematch sits down at the same table.

    `been` are the tables that this phone was last at.
    """
    state = table.state
    names = tuple(state.names[seat] for seat in state.present)
    check_players(table.game, names)
    seed: tuple[object, ...] = (table.row.uid, group_id)
    with library.store.writing() as db:
        last = _head(library, group_id, table.row.id)
        if last and last.id != table.row.id:
            if last.status == "open":
                return last.key
            seed += (last.uid,)
        # A rematch of an old game, from the history, is still tonight's next.
        tonights = None if last else evening.last_table(library, group_id, been)
        if tonights and tonights.status != "open" and table.row.group_id == group_id:
            last = tonights
        just_score, zone = not state.started, table.row.zone
        return _open(
            library, db, group_id, table.game, names, state.options, just_score, zone, seed, last
        )


def _head(library: Library, group_id: int, table_id: int | None) -> TableRow | None:
    """Where a new table of this group would join that table's trail."""
    row = tables.by_id_even_deleted(library.store.db, table_id) if table_id else None
    return evening.head(library, row) if row and row.group_id == group_id else None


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
    last: TableRow | None,
) -> str:
    # The seed finds this table again here. Chance tells it from the same rematch on another copy.
    stem = uid_from(seed)[:-_RANDOM_DIGITS]
    if earlier := tables.open_by_stem(db, group_id, stem):
        return earlier.key
    uid = stem + secrets.token_hex(_RANDOM_DIGITS // 2)
    box = boxes.learn(library, db, group_id, game)
    timeline = Timeline.restore(game, game.new(names, box.opening(options)))
    opening = json.dumps(write_opening(timeline.opening))
    row = tables.add(db, group_id, uid, game.id, opening, clock.zone_or_ours(zone), clock.now())
    results.save(db, group_id, row.id, outcome(timeline))
    looks.hand_out(db, group_id, row.id)
    append(db, Table(row, timeline, box), [ToScoring()] if just_score else [])
    if last:
        extend(db, last.id, row.id)
    return row.key
