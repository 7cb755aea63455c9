"""Taking in what a phone saves when its Python cannot start: its database, as it lay.

static/pocket/rescue.js writes it, as JSON with SQLite's two files in Base64. Here it becomes a
backup, which is then checked and imported as any other.
"""

import json
import re
import sqlite3
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from sqlite_utils import Database

from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.services.group import groups
from assistant.services.library import Library
from assistant.services.transfer import exports
from assistant.store.folder import DATABASE
from assistant.store.migrations import migrations

_MARK = b'"sobremesa_rescue"'
_FILES = {"database": DATABASE, "log": f"{DATABASE}-wal"}
# What rows that we did not write can raise.
_NONSENSE = (Problem, sqlite3.Error, ValueError, TypeError, LookupError, RecursionError)


def as_backup(file: IO[bytes]) -> IO[bytes]:
    """Any other kind of file comes back as it is. `file` must be seekable."""
    file.seek(0)
    is_rescue = _MARK in file.read(64)
    file.seek(0)
    if not is_rescue:
        return file
    with TemporaryDirectory() as scratch:
        try:
            rescued = json.load(file)
            for key, name in _FILES.items():
                Path(scratch, name).write_bytes(b64decode(rescued[key]))
            return _backup_of(Path(scratch))
        except _NONSENSE:
            raise Malformed(Reason.DAMAGED_RESCUE) from None


def _backup_of(folder: Path) -> IO[bytes]:
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        found = _schema(connection)
    # A schema can hold code, such as a view that never ends, so only one of ours is queried.
    if found not in _our_schemas():
        raise Malformed(Reason.DAMAGED_RESCUE)
    library = Library(folder, threads=False)
    with closing(library.store):
        return BytesIO("".join(exports.backup(library, groups.host(library).id)).encode())


def _our_schemas() -> list[set[str]]:
    """As it was after each migration."""
    schemas = []
    with Database(memory=True, execute_plugins=False) as db:
        for following in [*(each.name for each in migrations.pending(db)[1:]), None]:
            migrations.apply(db, stop_before=following)
            schemas.append(_schema(db.conn))
    return schemas


def _schema(connection: sqlite3.Connection) -> set[str]:
    statements = connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    return {re.sub(r"\s", "", sql) for (sql,) in statements}
