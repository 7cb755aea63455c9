"""What SQLite and the disk can do to us, as problems that can be put into words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.games.problems import Problem
from assistant.games.reasons import Reason

_CODES = {
    sqlite3.SQLITE_BUSY: Reason.DATABASE_LOCKED,
    sqlite3.SQLITE_LOCKED: Reason.DATABASE_LOCKED,
    sqlite3.SQLITE_FULL: Reason.DISK_FULL,
    sqlite3.SQLITE_IOERR: Reason.CANNOT_WRITE,
    sqlite3.SQLITE_READONLY: Reason.CANNOT_WRITE,
    sqlite3.SQLITE_CANTOPEN: Reason.CANNOT_WRITE,
    sqlite3.SQLITE_CORRUPT: Reason.DATABASE_DAMAGED,
    sqlite3.SQLITE_NOTADB: Reason.DATABASE_DAMAGED,
}


class StoreFailure(Problem):
    """Nothing was saved, and trying again later may work."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = _CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if code is None:
            raise
        raise StoreFailure(code, path=path) from error
    except OSError as error:
        code = Reason.DISK_FULL if error.errno == errno.ENOSPC else Reason.CANNOT_WRITE
        raise StoreFailure(code, path=path) from error
