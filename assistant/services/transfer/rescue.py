"""Taking in what a phone saves when its Python cannot start: its database, as it lay.

static/pocket/rescue.js writes it, as JSON with SQLite's two files in Base64. Here it becomes a
backup, which is then checked and imported as any other.
"""

import json
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.services.group import groups
from assistant.services.library import Library
from assistant.services.transfer import exports
from assistant.store import schemas
from assistant.store.folder import DATABASE

_MARK = b'"sobremesa_rescue"'
_FILES = {"database": DATABASE, "log": f"{DATABASE}-wal"}
# What rows that we did not write can raise.
_NONSENSE = (Problem, schemas.DatabaseError, ValueError, TypeError, LookupError, RecursionError)


def as_backup(file: IO[bytes], *, is_host: bool = True) -> IO[bytes]:
    """Any other kind of file comes back as it is. `file` must be seekable.

    No limit can bound what a database costs to open, so none is taken from a visitor.
    """
    file.seek(0)
    is_rescue = _MARK in file.read(64)
    file.seek(0)
    if not is_rescue:
        return file
    if not is_host:
        raise Malformed(Reason.VISITORS_RESCUE)
    with TemporaryDirectory() as scratch:
        try:
            rescued = json.load(file)
            for key, name in _FILES.items():
                Path(scratch, name).write_bytes(b64decode(rescued[key]))
            return _backup_of(Path(scratch))
        except _NONSENSE:
            raise Malformed(Reason.DAMAGED_RESCUE) from None


def _backup_of(folder: Path) -> IO[bytes]:
    if not schemas.is_ours(folder / DATABASE):
        raise Malformed(Reason.DAMAGED_RESCUE)
    library = Library(folder, threads=False)
    with closing(library.store):
        return BytesIO("".join(exports.backup(library, groups.host(library).id)).encode())
