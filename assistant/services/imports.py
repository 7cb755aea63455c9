"""Taking in a record, a box or a backup: all of it or none, and never over newer play."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from assistant import clock
from assistant.formats.backup import Contents
from assistant.formats.record import Record, write_opening
from assistant.games import GAMES
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import Names
from assistant.services import boxes
from assistant.services.library import Library, entry_rows
from assistant.services.table import outcome
from assistant.store import players, results, tables
from assistant.store.results import Outcome
from assistant.store.tables import EntryRow

Verdict = Literal["added", "updated", "restored", "present", "differs", "deleted"]


@dataclass(frozen=True)
class Imported:
    verdict: Verdict
    game: str
    names: Names
    key: str
    date: str


@dataclass(frozen=True)
class Report:
    games: list[Imported]
    boxes: dict[str, bool]
    """For each box in the file, whether it added anything."""


@dataclass(frozen=True)
class _Checked:
    """A record that has been read whole, kept small until it is written."""

    uid: str
    game: str
    opening: str
    zone: str
    created_at: int
    entries: str
    outcome: Outcome

    @classmethod
    def of(cls, record: Record) -> "_Checked":
        timeline = record.timeline
        return cls(
            record.uid,
            timeline.game.id,
            json.dumps(write_opening(timeline.opening)),
            clock.zone_or_ours(record.zone),
            record.created_at or clock.now(),
            json.dumps(entry_rows(timeline.entries)),
            outcome(timeline),
        )


def take_in(
    library: Library, group_id: int, contents: Contents, records: Iterable[Record] | None = None
) -> Report:
    """`records` is `contents.records()`, for a caller that wraps it to show progress."""
    # Read everything first: it is the slow part, and tables can play on meanwhile.
    try:
        checked = [_Checked.of(record) for record in records or contents.records()]
    except MemoryError:
        raise Malformed(Reason.OUT_OF_MEMORY) from None
    with library.store.writing() as db:
        for player in contents.players:
            players.add(db, group_id, player.name, player.id)
        games = [_store(db, group_id, game, alone=contents.kind == "record") for game in checked]
        players.purge_seatless(db)
        merged = {
            game: boxes.merge(library, db, group_id, GAMES[game], box)
            for game, box in contents.boxes.items()
        }
    return Report(games, merged)


def _store(db: Database, group_id: int, game: _Checked, *, alone: bool) -> Imported:
    theirs = [EntryRow(*entry) for entry in json.loads(game.entries)]
    row = tables.by_uid(db, group_id, game.uid)
    verdict: Verdict
    if row is None:
        verdict = "added"
        row = tables.add(
            db, group_id, game.uid, game.game, game.opening, game.zone, game.created_at
        )
    elif row.deleted_at is not None and not alone:
        verdict = "deleted"
    else:
        ours = tables.entries(db, row.id)
        same_start = (row.game, row.opening) == (game.game, game.opening)
        if not same_start or any(a.move != b.move for a, b in zip(ours, theirs, strict=False)):
            verdict = "differs"
        else:
            verdict = "updated" if len(theirs) > len(ours) else "present"
    if verdict in ("added", "updated"):
        tables.append(db, row.id, row.length, theirs[row.length :])
        results.save(db, group_id, row.id, game.outcome)
        # Another group may mean other things by the same ids, so no box learns from an import.
        tables.mark_learnt(db, row.id)
    if row.deleted_at is not None and alone:
        verdict = "restored"
        tables.set_deleted(db, row.id, None)
    names = tuple(seat.name for seat in results.seats_of(db, row.id))
    date = f"{clock.local(row.created_at, row.zone):%Y-%m-%d}"
    return Imported(verdict, row.game, names, row.key, date)
