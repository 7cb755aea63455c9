"""Erasing games and groups, when asked and when their time is up.

What is asked for is first made overdue, in one transaction. If the work is cut short after that,
the next sweep finishes it.
"""

import logging
import threading

from assistant import clock
from assistant.services.library import Library, NoSuchTable
from assistant.store import erasing, groups, players, tables
from assistant.store.database import Progress
from assistant.store.failures import StoreFailure, explained
from assistant.store.groups import Group

DAYS_KEPT_DELETED = 30
DAYS_KEPT_EMPTY = 30
SWEEP_SECONDS = 600

log = logging.getLogger(__name__)


def count_deleted(library: Library, group_id: int) -> int:
    return erasing.count_deleted(library.store.db, group_id)


def erase_deleted(library: Library, group_id: int, uid: str | None = None) -> None:
    """One of the group's deleted games, or all of them."""
    with library.store.writing() as db:
        if not erasing.condemn_deleted(db, group_id, uid) and uid:
            raise NoSuchTable
    purge(library)


def erase_group(library: Library, group: Group, progress: Progress | None = None) -> None:
    """The host's group is left empty, since the server has printed its link. Any other is gone."""
    with library.store.writing() as db:
        erasing.condemn_group(db, group.id)
        if not group.is_host:
            groups.replace_key(db, group)
    _purge_games(library, progress)
    _expire_groups(library)
    library.store.scrub()


def purge(library: Library) -> None:
    """Erase the games that were deleted long enough ago. With none, nothing is written."""
    if _purge_games(library):
        library.store.scrub()


def _purge_games(library: Library, progress: Progress | None = None) -> bool:
    store, before = library.store, clock.now() - DAYS_KEPT_DELETED * 86_400
    if due := tables.deleted_before(store.db, before):
        store.write_each(due, lambda db, each: tables.purge_deleted(db, before, each), progress)
        with store.writing() as db:
            players.purge_seatless(db)
    return bool(due)


def _expire_groups(library: Library) -> None:
    store, now = library.store, clock.now()
    before = now - DAYS_KEPT_EMPTY * 86_400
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
                purge(self._library)
                _expire_groups(self._library)
        except StoreFailure as failure:
            # A full disk must not keep the players from their games.
            log.warning("The purge failed, and will be tried again: %s", failure.__cause__)
        finally:
            self._sweeping.release()
