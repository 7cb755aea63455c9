"""The database's dated copies, and going back to one. A server's owner does this by hand."""

import os
import re
import shutil
import tempfile
import time
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from assistant.store.copies import games_in, make_copy
from assistant.store.database import Store
from assistant.store.failures import explained
from assistant.store.folder import DATABASE, prepare

_NAME = re.compile(r"(?P<reason>[a-z-]+)-(?P<day>\d{4}-\d\d-\d\d)(-(?P<time>\d{6}))?")


@dataclass(frozen=True)
class Copy:
    path: Path
    reason: str
    day: date
    time: str
    """As HHMMSS. A daily copy has none."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def games(self) -> int | None:
        return games_in(self.path)


def listed(folder: Path) -> list[Copy]:
    """The newest first."""
    found = [
        Copy(path, name["reason"], date.fromisoformat(name["day"]), name["time"] or "")
        for path in folder.glob("backups/*.db")
        if (name := _NAME.fullmatch(path.stem))
    ]
    return sorted(found, key=lambda copy: (copy.day, copy.time), reverse=True)


def restore(store: Store, copy: Copy) -> None:
    """Replace the database, which is first copied in its turn. Open a new store afterwards."""
    with explained(store.path), tempfile.TemporaryDirectory() as scratch:
        # Checked and brought up to date elsewhere, so that a bad copy replaces nothing.
        shutil.copyfile(copy.path, Path(scratch) / DATABASE)
        sound = prepare(Path(scratch))
        incoming = store.folder / "restoring.partial"
        try:
            with incoming.open("wb") as file:
                file.write(sound.read_bytes())
                file.flush()
                os.fsync(file.fileno())
            make_copy(store.path, "before-restore", _now())
            store.close()
            _remove_log(store.folder)
            incoming.replace(store.path)
        finally:
            incoming.unlink(missing_ok=True)


def set_aside_damaged(folder: Path) -> None:
    """So that the app can start, and offer the copies. Nothing is deleted."""
    aside = folder / f"damaged-{_now()}"
    aside.mkdir()
    # The log goes first: left behind by a crash, it would be played into the new database.
    for file in sorted(folder.glob(f"{DATABASE}*"), reverse=True):
        file.replace(aside / file.name)


def erase_all(folder: Path) -> None:
    """The dated copies, and any damaged database that was set aside."""
    with explained(folder):
        for file in [*folder.glob("backups/*"), *folder.glob("damaged-*/*")]:
            file.unlink()
        for aside in folder.glob("damaged-*"):
            aside.rmdir()


def has_set_aside(folder: Path) -> bool:
    return any(folder.glob("damaged-*"))


def _remove_log(folder: Path) -> None:
    """Closing removes it, unless the disk is full. It must not be played into another database."""
    for file in folder.glob(f"{DATABASE}-*"):
        file.unlink()


def _now() -> str:
    return time.strftime("%Y-%m-%d-%H%M%S")
