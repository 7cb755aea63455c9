"""Loading tables and appending to them. Every other use case starts from a Library."""

import json
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from cachetools import LRUCache
from sqlite_utils import Database

from assistant import clock, codec
from assistant.formats.record import read_opening
from assistant.games import GAMES
from assistant.games.base import Move
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.moves import Rename
from assistant.games.problems import Problem
from assistant.games.reasons import Reason
from assistant.games.timeline import Correction, Entry, Timeline
from assistant.services.group import looks
from assistant.services.table import seat_names
from assistant.services.table.submissions import NO_SUBMISSION, SubmissionId
from assistant.services.table.table import Table, outcome, version_of
from assistant.store import players, results, tables
from assistant.store.database import Store
from assistant.store.failures import explained
from assistant.store.tables import EntryRow, TableRow

CACHED_ENTRIES = 40_000
_COST_OF_A_TABLE = 50


class NoSuchTable(Problem):
    def __init__(self) -> None:
        super().__init__(Reason.NO_SUCH_TABLE)


@lru_cache(maxsize=64)
def read_box(game: str, body: str) -> Box:
    return codec.load(GAMES[game].box, json.loads(body))


def entry_rows(entries: Sequence[Entry]) -> list[EntryRow]:
    return [EntryRow(codec.dumps(entry.move), entry.at, entry.submission) for entry in entries]


def entries_of(game: AnyGame, rows: Sequence[EntryRow]) -> list[Entry]:
    return [
        Entry(codec.load_entry_move(game, json.loads(r.move)), r.at, r.submission) for r in rows
    ]


class Library:
    """The tables of one data folder.

    Folded timelines are kept in memory. Within an edition entries are only appended, so one that
    is behind the database, because another process wrote, needs only the entries that it lacks.
    """

    def __init__(self, folder: Path, *, threads: bool = True) -> None:
        self.store = Store(folder, threads=threads)
        self._timelines: LRUCache[tuple[int, int], Timeline] = LRUCache(
            CACHED_ENTRIES, getsizeof=lambda timeline: len(timeline.entries) + _COST_OF_A_TABLE
        )
        self._cache_lock = threading.Lock()

    def table(self, key: str) -> Table:
        row = tables.by_key(self.store.db, key)
        if row is None:
            raise NoSuchTable
        return self.load(row)

    def version(self, key: str) -> str | None:
        """What `Table.version` would be, without loading the table."""
        with explained(self.store.path):
            versions = tables.versions(self.store.db, key)
        return version_of(*versions) if versions else None

    def load(self, row: TableRow) -> Table:
        with self._cache_lock:
            timeline = cached = self._timelines.get((row.id, row.edition))
        if timeline is None or len(timeline.entries) < row.length:
            timeline = _caught_up(self.store.db, row, timeline)
        if len(timeline.entries) == row.length:
            timeline = timeline.respelt({int(n): name for n, name in json.loads(row.names).items()})
        if timeline is not cached:
            self._remember(row, timeline)
        return Table(row, timeline, read_box(row.game, row.box))

    def change(
        self, key: str, submission: SubmissionId, plan: Callable[[Table], Sequence[Move]]
    ) -> Table:
        """Judge and store the moves that `plan` makes of the table as it is now: all or none.

        A submission that has landed before does nothing.
        """
        with self.store.writing() as db:
            table = self.table(key)
            if submission and tables.has_submission(db, table.row.id, submission):
                return table
            names, table = table.state.names, append(db, table, plan(table), submission)
        if table.state.names == names:
            self._remember(table.row, table.timeline)
        return table

    def _remember(self, row: TableRow, timeline: Timeline) -> None:
        with self._cache_lock:
            self._timelines[row.id, row.edition] = timeline


def append(
    db: Database, table: Table, moves: Sequence[Move], submission: SubmissionId = NO_SUBMISSION
) -> Table:
    before = timeline = table.timeline
    if any(isinstance(move, Rename) for move in moves):
        moves = [*seat_names.respellings(_as_written(db, table.row), timeline, moves), *moves]
    for index, move in enumerate(moves):
        seat_names.keep_respelling(timeline, move)
        timeline = timeline.played(Entry(move, clock.now(), submission.for_entry(index)))
    if moves:
        known = len(before.entries)
        tables.append(db, table.row.id, known, entry_rows(timeline.entries[known:]))
        if any(isinstance(move, Correction) for move in moves):
            timeline = seat_names.brought_up_to_date(db, table.row.group_id, before, timeline)
        was, now = outcome(before), outcome(timeline)
        if now != was:
            results.save(db, table.row.group_id, table.row.id, now)
            if timeline.state.names != before.state.names:
                looks.hand_out(db, table.row.group_id, table.row.id)
        if now.status == "finished" and was.status != "finished":
            players.bring_back_those_at(db, table.row.id)
    return replace(table, timeline=timeline)


def _caught_up(db: Database, row: TableRow, cached: Timeline | None) -> Timeline:
    if cached:
        known = len(cached.entries)
        new = entries_of(cached.game, tables.entries(db, row.id, known)[: row.length - known])
        # The cached one is spelt for whoever had the seats then.
        if not any(isinstance(entry.move, Rename | Correction) for entry in new):
            return Timeline.restore(cached.game, cached.opening, (*cached.entries, *new))
    return _as_written(db, row, row.length)


def _as_written(db: Database, row: TableRow, length: int | None = None) -> Timeline:
    game = GAMES[row.game]
    entries = entries_of(game, tables.entries(db, row.id)[:length])
    return Timeline.restore(game, read_opening(game, json.loads(row.opening)), entries)
