"""Dated copies of the database, made with SQLite's backup API."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from assistant.store import counts

KEPT = 7
_UNREADABLE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)

log = logging.getLogger(__name__)


def make_copy(database: Path, reason: str, label: str) -> None:
    """Write `backups/<reason>-<label>.db` unless it is there, and keep the last few."""
    folder = database.parent / "backups"
    copy = folder / f"{reason}-{label}.db"
    if copy.exists():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    _write(database, copy, reason)
    # Those that are dated later were made by another clock, and either may be the right one.
    all_ = sorted(folder.glob(f"{reason}-*.db"))
    earlier, later = all_[: all_.index(copy) + 1], all_[all_.index(copy) + 1 :]
    for old in (*earlier[:-KEPT], *later[KEPT:]):
        old.unlink()


def edit_copies(database: Path, edit: Callable[[Database], bool]) -> None:
    """Rebuild each copy that `edit` says it has changed. One that is damaged is passed over."""
    for copy in sorted(database.parent.glob("backups/*.db")):
        try:
            _write(copy, copy, "editing", edit)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in _UNREADABLE:
                raise
            log.warning("%s cannot be read, so nothing is erased from it: %s", copy.name, error)


def _write(
    source: Path, copy: Path, reason: str, edit: Callable[[Database], bool] | None = None
) -> None:
    # A crash must not leave half a copy under a name that looks whole.
    partial = copy.with_name(f"{reason}-{os.getpid()}.partial")
    for stale in copy.parent.glob(f"{reason}-*.partial*"):
        stale.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")
            if edit:
                new.execute("PRAGMA foreign_keys=ON")
                if not edit(Database(new, execute_plugins=False)):
                    return
                new.commit()
                new.execute("VACUUM")
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def games_in(copy: Path) -> int | None:
    """How many a copy holds, if it can be read."""
    try:
        with closing(sqlite3.connect(f"{copy.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            sql = f"SELECT count(*) FROM tables WHERE deleted_at IS NULL AND {counts.IS_A_GAME}"
            return int(connection.execute(sql).fetchone()[0])
    except sqlite3.Error:
        return None
