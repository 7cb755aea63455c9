"""Dated copies of the database, made with SQLite's backup API."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

KEPT = 7


def make_copy(database: Path, reason: str, label: str) -> None:
    """Write `backups/<reason>-<label>.db` unless it is there, and keep the last few."""
    folder = database.parent / "backups"
    copy = folder / f"{reason}-{label}.db"
    if copy.exists():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    # A crash must not leave half a copy under a name that looks whole.
    partial = folder / f"{reason}-{os.getpid()}.partial"
    for stale in folder.glob(f"{reason}-*.partial*"):
        stale.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with (
            closing(sqlite3.connect(database)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
    for old in sorted(folder.glob(f"{reason}-*.db"))[:-KEPT]:
        if old != copy:
            old.unlink()


def games_in(copy: Path) -> int | None:
    """How many a copy holds, if it can be read."""
    try:
        with closing(sqlite3.connect(f"{copy.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            sql = "SELECT count(*) FROM tables WHERE deleted_at IS NULL"
            return int(connection.execute(sql).fetchone()[0])
    except sqlite3.Error:
        return None
