"""Taking in a record, a box or a backup: nothing of a bad file, and never over newer play."""

import json
import pickle
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from assistant import clock
from assistant.formats.backup import Contents, PlayerId
from assistant.formats.record import Record, write_opening
from assistant.games import GAMES
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import Names, folded
from assistant.services.group import boxes
from assistant.services.library import Library, entry_rows
from assistant.services.table.table import outcome
from assistant.store import batches, players, profiles, results, tables
from assistant.store.batches import Batch
from assistant.store.database import Progress
from assistant.store.results import Outcome
from assistant.store.tables import EntryRow

Verdict = Literal["added", "updated", "restored", "present", "differs", "deleted"]


@dataclass(frozen=True, slots=True)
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
    """A record that has been read whole, as it will be written."""

    uid: str
    game: str
    opening: str
    zone: str
    created_at: int
    entries: list[EntryRow]
    outcome: Outcome

    @classmethod
    def of(cls, record: Record) -> "_Checked":
        timeline = record.timeline
        return cls(
            record.uid,
            timeline.game.id,
            json.dumps(write_opening(timeline.opening)),
            clock.zone_or_ours(record.zone),
            clock.now() if record.created_at is None else record.created_at,
            entry_rows(timeline.entries),
            outcome(timeline),
        )


def take_in(
    library: Library,
    group_id: int,
    contents: Contents,
    records: Iterable[Record] | None = None,
    *,
    progress: Progress | None = None,
    batch: Batch | None = None,
) -> Report:
    """Check every game, then store them a few at a time, so that tables play on meanwhile.

    If the store fails half way, the games stored so far are whole, and importing again adds the
    rest. `records` stands in for `contents.records()`. `progress` counts two steps for each game.
    The games that are added to a `batch` can be taken back together.
    """
    count = len(contents.games)
    tell = progress or (lambda _done, _total: None)
    people = {folded(player.name): player for player in reversed(contents.players)}
    games: list[Imported] = []
    regulars = {folded(each.name) for each in profiles.of_group(library.store.db, group_id)}

    def check() -> Iterator[bytes]:
        for done, record in enumerate(contents.records() if records is None else records, 1):
            # Packed, a long backup's games take a fraction of the file's size.
            yield zlib.compress(pickle.dumps(_Checked.of(record)), 1)
            tell(done, 2 * count)

    def store(db: Database, packed: bytes) -> None:
        game = pickle.loads(zlib.decompress(packed))
        games.append(_store(db, group_id, game, people, alone=contents.kind == "record"))
        if batch and games[-1].verdict == "added":
            batches.add(db, batch, games[-1].key)

    def dress(db: Database, player: PlayerId) -> None:
        # Whoever was here already may have been brought back since the backup was made.
        put_away = player.put_away and folded(player.name) not in regulars
        profiles.fill_in(db, group_id, player.name, put_away, player.colour, player.icon)

    try:
        checked = list(check())
    except MemoryError:
        raise Malformed(Reason.OUT_OF_MEMORY) from None
    library.store.write_each(checked, store, lambda done, _: tell(count + done, 2 * count))
    library.store.write_each(
        [p for p in people.values() if p.put_away or p.icon or p.colour is not None], dress
    )
    with library.store.writing() as db:
        players.purge_seatless(db)
        merged = {
            game: boxes.merge(library, db, group_id, GAMES[game], box)
            for game, box in contents.boxes.items()
        }
    return Report(games, merged)


def _store(
    db: Database, group_id: int, game: _Checked, people: Mapping[str, PlayerId], *, alone: bool
) -> Imported:
    theirs = game.entries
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
        for seat in game.outcome.seats:
            if player := people.get(folded(seat.name or "")):
                players.add(db, group_id, player.name, player.id)
        results.save(db, group_id, row.id, game.outcome)
        # Another group may mean other things by the same ids, so no box learns from an import.
        tables.mark_learnt(db, row.id)
    if row.deleted_at is not None and alone:
        verdict = "restored"
        tables.set_deleted(db, row.id, None)
    names = tuple(seat.name for seat in results.seats_of(db, row.id))
    row = tables.by_id_even_deleted(db, row.id) or row
    date = f"{clock.local(row.created_at, row.zone):%Y-%m-%d}"
    return Imported(verdict, row.game, names, row.key, date)
