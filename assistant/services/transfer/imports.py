"""Taking in a record, a box or a backup: nothing of a bad file, and nothing of ours lost."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from assistant.formats.backup import GROUP, Contents, PlayerId
from assistant.formats.record import Record
from assistant.games import GAMES
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import folded
from assistant.merging.registers import Register
from assistant.services.copies import seating
from assistant.services.copies.arrivals import Arrival, Arrivals
from assistant.services.copies.boxes import Boxes
from assistant.services.copies.fuller import replace_sheets
from assistant.services.copies.seating import Who
from assistant.services.group import boxes
from assistant.services.library import Library
from assistant.services.transfer import who_is_who
from assistant.services.transfer.report import Report
from assistant.store import batches, facts, groups, people, players
from assistant.store.batches import Batch
from assistant.store.database import Progress

_PEOPLE_AT_ONCE = 500


def take_in(
    library: Library,
    group_id: int,
    contents: Contents,
    records: Iterable[Record] | None = None,
    *,
    progress: Progress | None = None,
    batch: Batch | None = None,
    who: Who | None = None,
    partial: bool = False,
    bring_back: bool = False,
) -> Report:
    """Check everything, then store it a little at a time, so that tables play on meanwhile.

    If the store fails half way, the games stored so far are whole, and importing again adds the
    rest. `records` stands in for `contents.records()`. `progress` counts two steps for each game.
    The games that are added to a `batch` can be taken back together. A `partial` backup has only
    what changed, and more may follow. An erased game stays away, unless it comes by itself or the
    players ask to `bring_back`.
    """
    store, count = library.store, contents.count
    tell = progress or (lambda _done, _total: None)
    by_name = {folded(player.name): player.id for player in reversed(contents.players)}
    their_boxes, labels = Boxes(library, group_id), {} if contents.group else dict(contents.boxes)

    def check_facts() -> Iterator[bytes]:
        for fact in contents.facts():
            if not their_boxes.hold(fact):
                yield _packed((fact.key, fact.register))

    def check_games() -> Iterator[bytes]:
        for done, record in enumerate(contents.records() if records is None else records, 1):
            record = replace(record, origins=(batch.id,)) if batch else record
            if contents.kind == "record" and record.labels:
                labels[record.timeline.game.id] = record.labels
            yield _packed(Arrival.of(record, by_name, deleted=done > len(contents.games)))
            tell(done, 2 * count)

    try:
        told, games = list(check_facts()), list(check_games())
    except MemoryError:
        raise Malformed(Reason.OUT_OF_MEMORY) from None
    called = {each.id: each.name for each in players.of_group(store.db, group_id)}
    matched = who_is_who.by_name_alone(store.db, group_id, contents, who or {})
    who = {**matched, **(who or {})}
    alone, own_file = contents.kind == "record", contents.group == groups.uid(store.db, group_id)
    arrivals = Arrivals(group_id, who, alone, bring_back, own_file, their_boxes.counted_with)

    def take_people(db: Database, some: tuple[PlayerId, ...]) -> None:
        seating.take_people(db, group_id, [each.person for each in some], who)

    def take_game(db: Database, packed: bytes) -> None:
        taken = arrivals.take(db, _unpacked(packed))
        if batch and taken.verdict == "added":
            batches.add(db, batch, taken.key)

    starts = range(0, len(contents.players), _PEOPLE_AT_ONCE)
    store.write_each([contents.players[n : n + _PEOPLE_AT_ONCE] for n in starts], take_people)
    with store.writing() as db:
        if contents.group and not own_file:
            facts.put(db, group_id, GROUP + contents.group, Register().written("related"))
        learnt = {
            game: their_boxes.join(db, GAMES[game], box)
            if contents.group
            else boxes.merge(library, db, group_id, GAMES[game], box)
            for game, box in contents.boxes.items()
        }
        for game, box in labels.items():
            their_boxes.meet(db, GAMES[game], box)
    store.write_each(told, lambda db, packed: arrivals.learn(db, *_unpacked(packed)))
    store.write_each(games, take_game, lambda done, _: tell(count + done, 2 * count))
    report = arrivals.report if contents.kind == "plays" else replace_sheets(store, arrivals)
    with store.writing() as db:
        seating.drop_old_spellings(db, group_id)
        if not partial:
            players.purge_seatless(db)
        now = players.of_group(db, group_id)
        unasked = [people.known_by(db, group_id, uid) for uid in matched]
    renamed = [(called[p.id], p.name) for p in now if called.get(p.id, p.name) != p.name]
    return Report(report, learnt, renamed, [each.name for each in now if each.id in unasked])


def _packed(value: object) -> bytes:
    """Packed, a long backup's games take a fraction of the file's size."""
    return zlib.compress(pickle.dumps(value), 1)


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))
