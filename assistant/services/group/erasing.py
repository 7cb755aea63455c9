"""Erasing games and groups, when asked and when their time is up.

What is asked for is first made overdue. If the work is cut short after that,
the next sweep finishes it.
"""

import logging
import math
import threading

from sqlite_utils import Database

from assistant import clock
from assistant.services.copies import deletions
from assistant.services.library import Library, NoSuchTable
from assistant.store import counts, erasing, groups, merged, players, tables
from assistant.store.database import Progress
from assistant.store.failures import StoreFailure, explained
from assistant.store.groups import Group

DAYS_KEPT_DELETED = 30
DAYS_KEPT_EMPTY = 30
DAYS_KEPT_COUNT = 1
SWEEP_SECONDS = 600
# Each time, every copy is read whole.
COPIES_SECONDS = 3600
LONGEST_GAP_DAYS = 60
"""More than this between two sweeps may be a wrong clock, and counts as no time at all."""
_DAY = 86_400

log = logging.getLogger(__name__)


def count_deleted(library: Library, group_id: int) -> int:
    return erasing.count_deleted(library.store.db, group_id)


def erase_deleted(library: Library, group_id: int, uid: str | None = None) -> None:
    """One of the group's deleted games, or all of them."""
    db = library.store.db
    one = tables.by_uid(db, group_id, uid) if uid else None
    if uid and not (one and one.deleted_at is not None):
        raise NoSuchTable
    chosen = [one.id] if one else merged.deleted_ids(db, group_id, erasing.LONG_AGO)
    library.store.write_each(chosen, _condemn)
    purge(library)


def _condemn(db: Database, table_id: int, before: float = math.inf) -> None:
    """It leaves its id, so that an older file does not bring it back."""
    row = tables.by_id_even_deleted(db, table_id)
    if row and row.deleted_at is not None and erasing.LONG_AGO < row.deleted_at < before:
        deletions.note(db, row, "erased")
        tables.set_deleted(db, table_id, erasing.LONG_AGO)


def erase_group(library: Library, group: Group, progress: Progress | None = None) -> None:
    """The host's group is left empty, since the server has printed its link. Any other is gone."""
    with library.store.writing() as db:
        erasing.condemn_group(db, group.id)
        if not group.is_host:
            groups.replace_key(db, group, groups.new_key())
    _purge_games(library, progress)
    _expire_groups(library)
    library.store.scrub()


def purge(library: Library) -> None:
    """Erase the games that were deleted long enough ago."""
    if _purge_games(library):
        library.store.scrub()


def _follow_the_clock(library: Library) -> int:
    """The time now, once any jump of the clock has been allowed for."""
    now, last = clock.now(), erasing.last_sweep(library.store.db)
    if last is not None and (abs(now - last) >= _DAY or not erasing.has_swept(library.store.db)):
        with library.store.writing(is_use=False) as db:
            gap = now - (erasing.last_sweep(db) or now)
            erasing.note_sweep(db, now, 0 if -_DAY < gap <= LONGEST_GAP_DAYS * _DAY else gap)
    return now


def _purge_games(library: Library, progress: Progress | None = None) -> bool:
    store, before = library.store, _follow_the_clock(library) - DAYS_KEPT_DELETED * _DAY

    def erase(db: Database, table_id: int) -> None:
        _condemn(db, table_id, before)
        tables.purge_deleted(db, before, table_id)

    if due := tables.deleted_before(store.db, before):
        store.write_each(due, erase, progress)
        with store.writing() as db:
            players.purge_seatless(db)
    return bool(due)


def _condemn_counts(library: Library) -> None:
    """A friend's count of their own cards is of no use after the evening."""
    stale = counts.groups_of_stale(library.store.db, clock.now(), DAYS_KEPT_COUNT * _DAY)
    library.store.write_each(stale, erasing.condemn_group)


def _expire_groups(library: Library) -> None:
    store, now = library.store, clock.now()
    before = now - DAYS_KEPT_EMPTY * _DAY
    store.write_each(
        erasing.undated_groups(store.db), lambda db, each: groups.note_use(db, each, now)
    )
    store.write_each(
        erasing.expired_groups(store.db, before),
        lambda db, each: erasing.remove_if_expired(db, each, before),
    )


class Sweeper:
    """Does what has fallen due. It can be asked as often as anyone likes, from any thread."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._swept_at: int | None = None
        self._copies_at: int | None = None
        self._sweeping = threading.Lock()

    def sweep_if_due(self) -> None:
        now = clock.now()
        # Either way, because the clock may have been put back.
        if self._swept_at is not None and abs(now - self._swept_at) < SWEEP_SECONDS:
            return
        if not self._sweeping.acquire(blocking=False):
            return
        self._swept_at = now
        try:
            with explained(self._library.store.path):
                self._library.store.finish_scrub()
                _condemn_counts(self._library)
                purge(self._library)
                _expire_groups(self._library)
                if self._copies_at is None or abs(now - self._copies_at) >= COPIES_SECONDS:
                    self._copies_at = now
                    self._library.store.erase_from_copies()
        except StoreFailure as failure:
            # A full disk must not keep the players from their games.
            log.warning("The purge failed, and will be tried again: %s", failure.__cause__)
        finally:
            self._sweeping.release()
