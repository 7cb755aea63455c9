"""A game as the database holds it, to and from the form that the merge works on."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sqlite_utils import Database

from assistant.formats.branches import read_branches, write_branches
from assistant.formats.record import read_opening, write_opening
from assistant.games import GAMES
from assistant.games.timeline import Timeline
from assistant.merging.games import Copy
from assistant.services.library import entries_of, entry_rows
from assistant.services.table.table import outcome
from assistant.store import merged, people, results, tables
from assistant.store.merged import Extras
from assistant.store.results import Outcome
from assistant.store.tables import EntryRow, TableRow


@dataclass(frozen=True)
class Stored:
    """Two of these can be compared, and one written, without playing the game through."""

    uid: str
    game: str
    opening: str
    zone: str
    created_at: int
    entries: list[EntryRow]
    extras: Extras
    people: tuple[str | None, ...]

    @classmethod
    def of(cls, copy: Copy) -> Self:
        timeline = copy.timeline
        branches = json.dumps(write_branches(copy.branches)) if copy.branches else None
        return cls(
            copy.uid,
            timeline.game.id,
            json.dumps(write_opening(timeline.opening)),
            copy.zone,
            copy.created_at,
            entry_rows(timeline.entries),
            Extras(branches, " ".join(sorted(copy.origins))),
            copy.people,
        )

    @classmethod
    def read(cls, db: Database, row: TableRow) -> Self:
        seated = people.at_table(db, row.id)
        ids = (seated[n][0] if n in seated else None for n in range(max(seated, default=-1) + 1))
        entries, extras = tables.entries(db, row.id), merged.extras(db, row.id)
        start = (row.uid, row.game, row.opening, row.zone, row.first_dated)
        return cls(*start, entries, extras, tuple(ids))

    @cached_property
    def copy(self) -> Copy:
        game = GAMES[self.game]
        opening = read_opening(game, json.loads(self.opening))
        timeline = Timeline.restore(game, opening, entries_of(game, self.entries))
        branches = read_branches(game, json.loads(self.extras.branches or "[]"))
        origins = frozenset(self.extras.origins.split())
        return Copy(self.uid, timeline, self.created_at, self.zone, branches, self.people, origins)

    @property
    def played(self) -> object:
        """All of it but who sat there, and which phone sent what."""
        log = [entry[:2] for entry in self.entries]
        return self.uid, self.game, self.opening, self.zone, self.created_at, log, self.extras


def copy_of(db: Database, row: TableRow) -> Copy:
    return Stored.read(db, row).copy


def has_offers(copy: Copy) -> bool:
    return any(not each.settled for each in copy.alternatives())


def add(db: Database, group_id: int, new: Stored, result: Outcome, *, offers: bool) -> TableRow:
    row = tables.add(db, group_id, new.uid, new.game, new.opening, new.zone, new.created_at)
    tables.append(db, row.id, 0, new.entries)
    _finish(db, row, new, result, offers)
    return row


def rewrite(db: Database, row: TableRow, old: Stored, copy: Copy, names: dict[int, str]) -> None:
    """`names` says which of the group's players has each seat."""
    new = Stored.of(copy)
    if new.uid != old.uid:
        tables.replace_uid(db, row.id, new.uid)
    merged.reopen(db, row.id, new.game, new.opening, new.zone, new.created_at)
    kept = len(old.entries)
    if (new.game, new.opening, new.entries[:kept]) != (old.game, old.opening, old.entries):
        merged.clear_entries(db, row.id)
        kept = 0
    tables.append(db, row.id, kept, new.entries[kept:])
    _finish(db, row, new, seated(outcome(copy.timeline), names), has_offers(copy))


def seated(result: Outcome, names: dict[int, str]) -> Outcome:
    seats = (each._replace(name=names.get(seat)) for seat, each in enumerate(result.seats))
    return result._replace(seats=tuple(seats))


def _finish(db: Database, row: TableRow, new: Stored, result: Outcome, offers: bool) -> None:
    merged.describe(db, row.id, new.extras, offers)
    results.save(db, row.group_id, row.id, result)
    # Another group may mean other things by the same ids, so no box learns from an import.
    tables.mark_learnt(db, row.id)
