"""A group's games: listing, deleting and restoring them."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.services.copies import deletions
from assistant.services.group import erasing
from assistant.services.library import Library, NoSuchTable
from assistant.services.table.table import Table
from assistant.store import results, tables
from assistant.store.results import Listed

PAGE = 20


@dataclass(frozen=True)
class Page:
    games: list[Listed]
    next: tuple[int, int] | None


def page(
    library: Library,
    group_id: int,
    game: str | None = None,
    player_id: int | None = None,
    before: tuple[int, int] | None = None,
) -> Page:
    with library.store.reading() as db:
        games = results.newest(
            db, group_id, PAGE + 1, game=game, player_id=player_id, before=before
        )
    last = games[PAGE - 1] if len(games) > PAGE else None
    return Page(games[:PAGE], (last.created_at, last.id) if last else None)


def unfinished(library: Library, group_id: int, limit: int) -> list[Table]:
    listed = results.newest(library.store.db, group_id, limit, status="open")
    return [library.table(game.key) for game in listed]


def latest_results(library: Library, group_id: int, limit: int) -> list[Listed]:
    return results.newest(library.store.db, group_id, limit, status="finished")


def all_results(library: Library, group_id: int) -> Iterator[Listed]:
    return results.finished(library.store.db, group_id)


def delete(library: Library, table: Table) -> None:
    with library.store.writing() as db:
        deletions.delete(db, tables.by_id_even_deleted(db, table.row.id) or table.row)
    erasing.purge(library)


def deleted(library: Library, group_id: int) -> list[Listed]:
    return results.deleted(library.store.db, group_id)


def changed_meanwhile(library: Library, group_id: int) -> set[int]:
    with library.store.reading() as db:
        return deletions.changed_meanwhile(db, group_id)


def restore(library: Library, group_id: int, uid: str) -> None:
    with library.store.writing() as db:
        row = tables.by_uid(db, group_id, uid)
        if row is None:
            raise NoSuchTable
        deletions.bring_back(db, row)


def has_played_before(library: Library, table: Table) -> bool:
    """Whether this table's group has finished a game of the same kind."""
    db, group_id = library.store.db, table.row.group_id
    return bool(results.newest(db, group_id, 1, status="finished", game=table.game.id))
