"""Connections and transactions."""

import logging
import math
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from assistant.games.reasons import Reason
from assistant.stepwise import Work, finish
from assistant.store import erasing, quota
from assistant.store.copies import edit_copies, make_copy
from assistant.store.failures import StoreFailure, explained
from assistant.store.folder import prepare

T = TypeVar("T")
Progress = Callable[[int, int], object]
"""Told how much of a long job is done, and how much there is in all."""

WAIT_SECONDS = 2
# Long work writes for a turn, then leaves the database alone. SQLite has no queue: a writer in
# another process looks every 0.1 s at the least, and must find it free.
TURN_SECONDS = 0.25
REST_SECONDS = 0.1
# Not at every move: each try at a copy takes the last free space from the moves themselves.
RETRY_COPY_SECONDS = 600
# Nobody can write while the file is rebuilt, so a larger one waits until nobody is playing.
REBUILT_AT_ONCE_BYTES = 20_000_000
QUIET_SECONDS = 1800

log = logging.getLogger(__name__)


class Store:
    """One data folder's database, with a connection for each thread.

    Without `threads`, the daily copy is made in line, by the day's first write.
    """

    def __init__(self, folder: Path, *, threads: bool = True) -> None:
        self._threads = threads
        self.folder = folder
        self.path = prepare(folder)
        self._local = threading.local()
        self._connections: list[Database] = []
        # Threads queue here. SQLite's own wait sleeps and polls, which is far slower.
        self._writer = threading.Lock()
        self._shut_out = False
        self._next_turn = 0.0
        self._turn_lock = threading.Lock()
        self._copied_on = ""
        self._retry_copy_at = math.inf
        self._copier: threading.Thread | None = None
        self._written_at = time.monotonic()
        # An earlier process may have stopped between an erasure and its scrub.
        self._unscrubbed: bool | None = None
        self._eraser: threading.Thread | None = None
        self._copying = threading.Lock()

    @property
    def db(self) -> Database:
        """For a single query. Several that must agree go in `reading`."""
        if not hasattr(self._local, "db"):
            with explained(self.path):
                connection = sqlite3.connect(
                    self.path, timeout=WAIT_SECONDS, check_same_thread=False
                )
                connection.execute("PRAGMA synchronous=FULL")
                # On macOS a plain fsync does not reach the disk.
                connection.execute("PRAGMA fullfsync=ON")
                connection.execute("PRAGMA foreign_keys=ON")
                connection.execute("PRAGMA secure_delete=ON")
                self._local.db = Database(connection, execute_plugins=False)
            self._connections.append(self._local.db)
        db: Database = self._local.db
        return db

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with explained(self.path), self.db.atomic() as db:
            yield db

    @contextmanager
    def writing(self, *, is_use: bool = True) -> Iterator[Database]:
        """All or nothing, and on the disk by the time that the block is left.

        Our own bookkeeping is no use of the database, and so makes no daily copy.
        """
        if not self._writer.acquire(timeout=WAIT_SECONDS):
            code = Reason.DATABASE_LOCKED if self._shut_out else Reason.DATABASE_BUSY
            raise StoreFailure(code, path=self.path)
        try:
            with explained(self.path):
                db = self.db
                # Until it begins, whoever queues behind us is waiting for another program too.
                self._shut_out = True
                # `db.atomic()` begins deferred, which fails when a read turns into a write.
                db.conn.execute("BEGIN IMMEDIATE")
                self._shut_out = False
                try:
                    with quota.enforced(db):
                        yield db
                    db.commit()
                finally:
                    db.rollback()
            if is_use:
                self._written_at = time.monotonic()
                self.copy_once_a_day()
        finally:
            self._writer.release()

    def writing_each(
        self,
        items: Sequence[T],
        write: Callable[[Database, T], object],
        progress: Progress | None = None,
        seconds: float | None = None,
    ) -> Work[None]:
        """Long work, in transactions of so many `seconds` between which others write.

        Each item is whole.
        """
        done, seconds = 0, TURN_SECONDS if seconds is None else seconds
        while done < len(items):
            booked = self._wait_for_a_turn()
            with self.writing() as db:
                began = time.monotonic()
                while done < len(items):
                    write(db, items[done])
                    done += 1
                    if time.monotonic() >= began + seconds:
                        break
            # A whole rest after a slow disk, and hardly any after a trifle.
            with self._turn_lock:
                rested = (now := time.monotonic()) + min(REST_SECONDS, now - began)
                is_last = self._next_turn == booked
                self._next_turn = rested if is_last else max(self._next_turn, rested)
            if progress:
                progress(done, len(items))
            yield

    def write_each(
        self,
        items: Sequence[T],
        write: Callable[[Database, T], object],
        progress: Progress | None = None,
    ) -> None:
        finish(self.writing_each(items, write, progress))

    def scrub(self) -> None:
        """Clear what has been deleted out of the files.

        `secure_delete` has zeroed the rows, but the log still holds them, and a page may keep a
        stray copy of a row that once moved. If this cannot be done now, `finish_scrub` does it.
        """
        self._wait_for_a_turn()
        with self._writer:
            self._unscrubbed = True
            quiet = time.monotonic() - self._written_at >= QUIET_SECONDS
            try:
                with closing(sqlite3.connect(self.path, timeout=3 * REST_SECONDS)) as connection:
                    db = Database(connection, execute_plugins=False)
                    if rebuilt := quiet or quota.bytes_used(db) <= REBUILT_AT_ONCE_BYTES:
                        db.vacuum()
                    busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                    self._unscrubbed = busy or not rebuilt
            except sqlite3.Error as error:
                log.warning("Clearing erased games from the file will be tried again: %s", error)
        # A phone may not be opened again for months.
        if not self._threads:
            self.erase_from_copies()

    def finish_scrub(self) -> None:
        if self._unscrubbed or (self._unscrubbed is None and erasing.pending(self.db)):
            self.scrub()

    def erase_from_copies(self) -> None:
        """In the background, where there are threads. If it fails, the next call tries again."""
        if not (erased := erasing.pending(self.db)):
            return
        if not self._threads:
            self._erase_from_copies(erased)
        elif not (self._eraser and self._eraser.is_alive()):
            self._eraser = threading.Thread(target=self._erase_from_copies, args=(erased,))
            self._eraser.start()

    def copy_once_a_day(self) -> None:
        today = time.strftime("%Y-%m-%d")
        if today != self._copied_on or time.monotonic() >= self._retry_copy_at:
            self._copied_on, self._retry_copy_at = today, math.inf
            if self._threads:
                self._copier = threading.Thread(target=self._copy, args=(today,))
                self._copier.start()
            else:
                self._copy(today)

    def close(self) -> None:
        for thread in filter(None, (self._copier, self._eraser)):
            thread.join()
        while self._connections:
            self._connections.pop().close()
        self._local = threading.local()

    def _wait_for_a_turn(self) -> float:
        """Long jobs book their turns in order, so together they leave as much room as one.

        It gives the end of what it has booked.
        """
        if not self._threads:
            return 0
        with self._turn_lock:
            wait = max(0.0, self._next_turn - time.monotonic())
            booked = self._next_turn = time.monotonic() + wait + TURN_SECONDS + REST_SECONDS
        time.sleep(wait)
        return booked

    def _erase_from_copies(self, erased: list[erasing.Erased]) -> None:
        try:
            with self._copying:
                edit_copies(self.path, lambda copy: erasing.repeat(copy, erased))
            # Not the thread's own connection, which would outlive it.
            with (
                closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS)) as connection,
                connection,
            ):
                erasing.forget(Database(connection, execute_plugins=False), erased[-1])
        except (OSError, sqlite3.Error) as error:
            log.warning("Erasing from the dated copies will be tried again: %s", error)

    def _copy(self, day: str) -> None:
        try:
            with self._copying:
                make_copy(self.path, "daily", day)
        except (OSError, sqlite3.Error) as error:
            self._retry_copy_at = time.monotonic() + RETRY_COPY_SECONDS
            log.warning("The daily copy of the database failed: %s", error)
