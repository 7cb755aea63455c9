"""Taking in a record, a box or a backup: nothing of a bad file, and nothing of ours lost."""

import pickle
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from assistant.formats.backup import GROUP, Contents, PlayerId
from assistant.formats.record import Record
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import folded
from assistant.merging.registers import Register
from assistant.services.copies import seating
from assistant.services.copies.arrivals import Arrival, Arrivals
from assistant.services.copies.boxes import Boxes
from assistant.services.copies.fuller import replace_sheets
from assistant.services.copies.seating import Who
from assistant.services.library import Library
from assistant.services.transfer import who_is_who
from assistant.services.transfer.report import Imported, Report
from assistant.stepwise import Work, at_once
from assistant.store import facts, groups, people, players
from assistant.store.batches import Batch
from assistant.store.database import Progress, Store
from assistant.store.players import Player

_PEOPLE_AT_ONCE = 500


def taking_in(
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
    seconds: float | None = None,
    noting: Callable[[Database, Imported], None] = lambda _db, _game: None,
) -> Work[Report]:
    """Check everything, then store it a little at a time, so that tables play on meanwhile.

    If the store fails half way, the games stored so far are whole, and importing again adds the
    rest. `records` stands in for `contents.records()`. `progress` counts two steps for each game.
    The games that are added to a `batch` can be taken back together. A `partial` backup has only
    what changed, and more may follow. An erased game stays away, unless it comes by itself or the
    players ask to `bring_back`. A transaction lasts about those `seconds`, and `noting` is part of
    each game's.
    """
    store, count, alone = library.store, contents.count, contents.kind == "record"
    tell = progress or (lambda _done, _total: None)
    ids = {folded(player.name): player.id for player in reversed(contents.players)}
    boxes = Boxes(library, group_id)

    told, games = [], []
    try:
        for fact in contents.facts():
            if not boxes.hold(fact):
                told.append(_packed(fact))
            yield
        for done, record in enumerate(contents.records() if records is None else records, 1):
            if alone:
                boxes.hold_labels(record)
            yield
            batched = replace(record, origins=(batch.id,)) if batch else record
            games.append(_packed(Arrival.of(batched, ids, deleted=done > len(contents.games))))
            tell(done, 2 * count)
            yield
    except MemoryError:
        raise Malformed(Reason.OUT_OF_MEMORY) from None

    before = players.of_group(store.db, group_id)
    assumed = who_is_who.by_name_alone(store.db, group_id, contents, who or {})
    who = {**assumed, **(who or {})}
    yield from _take_people(store, group_id, contents.players, who)
    with store.writing() as db:
        own_file = contents.group == groups.uid(db, group_id)
        if contents.group and not own_file:
            facts.put(db, group_id, GROUP + contents.group, Register().written("related"))
        learnt = boxes.take(db, contents)
    yield

    arrivals = Arrivals(
        group_id,
        who,
        alone,
        bring_back,
        own_file,
        boxes.counted_with,
        batch,
        tells_order=bool(contents.group),
        their_people={uid for each in contents.players for uid in (each.id, *each.also)},
    )
    yield from store.writing_each(
        told, lambda db, packed: arrivals.learn(db, _unpacked(packed)), seconds=seconds
    )
    yield from store.writing_each(
        games,
        lambda db, packed: noting(db, arrivals.take(db, _unpacked(packed))),
        lambda done, _total: tell(count + done, 2 * count),
        seconds,
    )
    with store.writing() as db:
        arrivals.offer_lost_names(db)
    is_sheet = contents.kind == "plays"
    lines = arrivals.report if is_sheet else (yield from replace_sheets(store, arrivals, seconds))
    with store.writing() as db:
        seating.drop_old_spellings(db, group_id)
        if not partial:
            players.purge_seatless(db, group_id)
        return Report(lines, learnt, *_news_of_players(db, group_id, before, assumed))


take_in = at_once(taking_in)


def _take_people(store: Store, group_id: int, theirs: Sequence[PlayerId], who: Who) -> Work[None]:
    def take(db: Database, start: int) -> None:
        some = theirs[start : start + _PEOPLE_AT_ONCE]
        seating.take_people(db, group_id, [each.person for each in some], who)

    return store.writing_each(range(0, len(theirs), _PEOPLE_AT_ONCE), take)


def _news_of_players(
    db: Database, group_id: int, before: Sequence[Player], assumed: Who
) -> tuple[list[tuple[str, str]], list[str]]:
    """Who has a new name, and who was matched by name alone."""
    now = {player.id: player.name for player in players.of_group(db, group_id)}
    matched = {people.known_by(db, group_id, uid) for uid in assumed}
    called = ((old.name, now.get(people.known_by(db, group_id, old.uid) or 0)) for old in before)
    renamed = [(old, new) for old, new in called if new and new != old]
    return renamed, [name for player_id, name in now.items() if player_id in matched]


def _packed(value: object) -> bytes:
    """Packed, a long backup's games take a fraction of the file's size."""
    return zlib.compress(pickle.dumps(value), 1)


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))
