"""The links that were replaced, kept outside the database so that no restore brings one back."""

import logging
import os
from pathlib import Path

from sqlite_utils import Database

from assistant.store import groups, tables

_FILE = "backups/replaced-links"

log = logging.getLogger(__name__)


def note(folder: Path, old: str, new: str) -> None:
    """The link has been replaced already, so its owner must get the new one whatever fails here."""
    path = folder / _FILE
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.touch(mode=0o600)
        with path.open("a", encoding="ascii") as file:
            # The break comes first, so that a line which was cut short spoils no other.
            file.write(f"\n{old} {new}")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        log.warning("A restore would bring a replaced link back: %s", error)


def repeat(folder: Path, db: Database) -> None:
    """Replace again any that the database holds."""
    path = folder / _FILE
    for line in path.read_text("latin-1").splitlines() if path.exists() else ():
        old, _, new = line.partition(" ")
        if len(new) != len(old):
            continue
        if group := groups.by_key(db, old):
            groups.replace_key(db, group, new)
        tables.replace_key(db, old, new)
