"""Making a data folder ready: the secret key, the checks and the migrations."""

import os
import secrets
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from assistant.games.reasons import Reason
from assistant.store import replaced_links
from assistant.store.copies import make_copy
from assistant.store.failures import StoreFailure, explained
from assistant.store.migrations import migrations

DATABASE = "sobremesa.db"


def prepare(folder: Path) -> Path:
    """The folder's database, sound and up to date. One that is neither is left untouched."""
    path = folder / DATABASE
    with explained(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() and _check(path):
            make_copy(path, "before-upgrade", time.strftime("%Y-%m-%d-%H%M%S"))
        # It holds every link, so it is as private as the secret key, even if it was copied in.
        if not path.exists():
            path.touch(mode=0o600)
        for file in folder.glob(f"{DATABASE}*"):
            with suppress(FileNotFoundError, PermissionError):
                file.chmod(0o600)
        try:
            _migrate(path)
        except sqlite3.OperationalError:
            # Two commands started together on a new folder, and the other one was first.
            time.sleep(0.5)
            _migrate(path)
    return path


def secret_key(folder: Path) -> str:
    path = folder / "secret.key"
    with explained(path):
        if not path.exists() or not path.stat().st_size:
            descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
            with os.fdopen(descriptor, "w") as file:
                file.write(secrets.token_hex(32))
                file.flush()
                os.fsync(descriptor)
        path.chmod(0o600)
        return path.read_text(encoding="latin-1")


def _check(path: Path) -> bool:
    """Whether it holds data that is about to be migrated. It is only read."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        db = Database(connection, execute_plugins=False)
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise StoreFailure(Reason.DATABASE_DAMAGED, path=path)
        ledger = db.table(migrations.migrations_table)
        if ledger.exists() and not {"migration_set", "name", "applied_at"} <= {
            *ledger.columns_dict
        }:
            raise StoreFailure(Reason.DATABASE_DAMAGED, path=path)
        applied = {migration.name for migration in migrations.applied(db)}
        has_tables = bool(set(db.table_names()) - {migrations.migrations_table})
        has_copies = any(path.parent.glob("backups/*.db"))
        if not applied and (has_tables or has_copies):
            raise StoreFailure(Reason.DATABASE_DAMAGED, path=path)
        with Database(memory=True, execute_plugins=False) as empty:
            known = {migration.name for migration in migrations.pending(empty)}
        if applied - known:
            raise StoreFailure(Reason.DATABASE_NEWER, path=path)
        return bool(applied) and applied != known


def _migrate(path: Path) -> None:
    with Database(path, execute_plugins=False) as db:
        db.enable_wal()
        if migrations.pending(db):
            migrations.apply(db)
        with db.conn:
            replaced_links.repeat(path.parent, db)
