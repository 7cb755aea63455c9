"""How much room the groups other than the host's may take.

Every transaction that adds a game is checked, whatever made it. A move at a table never is.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlite_utils import Database

MOST_GAMES = 25_000
MOST_ENTRIES = 5_000_000
# Anyone can make another group, so they also share one limit.
MOST_BYTES = 1_000_000_000


class OverQuota(Exception):
    """The transaction is not stored."""

    def __init__(self, *, whole_server: bool) -> None:
        super().__init__()
        self.whole_server = whole_server


class Usage(NamedTuple):
    """Deleted games count until they are erased."""

    games: int
    entries: int


def usage(db: Database, group_id: int) -> Usage:
    sql = "SELECT count(*), coalesce(sum(length), 0) FROM tables WHERE group_id = ?"
    return Usage._make(db.execute(sql, [group_id]).fetchone())


def bytes_used(db: Database) -> int:
    sql = """SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    return int(db.execute(sql).fetchone()[0])


def check(db: Database, group_id: int | None, adding: int = 0) -> None:
    """For a group that is not the host's, with that many more games."""
    if group_id is not None:
        used = usage(db, group_id)
        if used.games + adding > MOST_GAMES or used.entries > MOST_ENTRIES:
            raise OverQuota(whole_server=False)
    if bytes_used(db) > MOST_BYTES:
        raise OverQuota(whole_server=True)


@contextmanager
def enforced(db: Database) -> Iterator[None]:
    """Around a transaction's work. It counts once, however many games that adds."""
    (newest,) = db.execute("SELECT coalesce(max(id), 0) FROM tables").fetchone()
    yield
    # The plus makes SQLite start from the new tables, and not from every group.
    sql = """SELECT DISTINCT g.id FROM tables t JOIN groups g ON g.id = +group_id
        WHERE t.id > ? AND is_host IS NOT 1"""
    for (group_id,) in db.execute(sql, [newest]).fetchall():
        check(db, group_id)
