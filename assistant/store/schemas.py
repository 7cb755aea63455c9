"""Whether a database from elsewhere has a schema of ours.

A schema can hold code, such as a view that never ends, so no other may be queried.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from assistant.store.migrations import migrations

DatabaseError = sqlite3.Error


def is_ours(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as connection:
        return _schema(connection) in _our_schemas()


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
