"""Groups, and the links that open a group or a table."""

from assistant.games import GAMES
from assistant.services import boxes
from assistant.services.library import Library
from assistant.services.table import Table, outcome
from assistant.store import groups, results, tables
from assistant.store.groups import Group

__all__ = ["Group"]


def find(library: Library, key: str) -> Group | None:
    return groups.by_key(library.store.db, key)


def host(library: Library) -> Group:
    """The group of whoever runs the server, made at first use."""
    if group := groups.host(library.store.db):
        return group
    with library.store.writing() as db:
        return groups.host(db) or groups.add(db, is_host=True)


def create(library: Library) -> Group:
    with library.store.writing() as db:
        return groups.add(db)


def has_games(library: Library, group: Group) -> bool:
    return bool(results.newest(library.store.db, group.id, 1))


def replace_link(library: Library, group: Group) -> Group:
    with library.store.writing() as db:
        return groups.replace_key(db, group)


def replace_table_link(library: Library, table: Table) -> str:
    with library.store.writing() as db:
        return tables.replace_key(db, table.row.id)


def bring_along(library: Library, source: Group, target: Group) -> None:
    """Move a group's games, with their links, into another, whose boxes learn from it."""
    with library.store.writing() as db:
        for game in GAMES.values():
            boxes.merge(library, db, target.id, game, boxes.learn(library, db, source.id, game))
        for row in list(tables.of_group(db, source.id)):
            if tables.by_uid(db, target.id, row.uid) is None:
                tables.move_to_group(db, row.id, target.id)
                results.save(db, target.id, row.id, outcome(library.load(row).timeline))
