"""A group's boxes: learning from its tables, and editing what was learnt.

A table only ever reads the box. The box learns when the group itself comes for it, so a guest
changes nothing beyond their table, and a card that was undone in time is never learnt.
"""

from sqlite_utils import Database

from assistant import codec
from assistant.games.base import Move
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.services.library import Library, read_box
from assistant.store import groups, tables


def current(library: Library, group_id: int, game: AnyGame) -> Box:
    """The box with all that the group's tables have shown. Nothing is written."""
    db = library.store.db
    box = read_box(game.id, groups.box(db, group_id, game.id))
    for row in tables.unlearnt(db, group_id, game.id):
        box = library.load(row).teach(box)
    return box


def learn(library: Library, db: Database, group_id: int, game: AnyGame) -> Box:
    """Store what the group's tables have shown."""
    box = current(library, group_id, game)
    for row in tables.unlearnt(db, group_id, game.id):
        tables.mark_learnt(db, row.id)
    save(db, group_id, game, box)
    return box


def edit(library: Library, group_id: int, game: AnyGame, change: Move, *more: Move) -> None:
    """All of the changes, or none."""
    with library.store.writing() as db:
        box = learn(library, db, group_id, game)
        for each in (change, *more):
            box = box.edited(each)
        save(db, group_id, game, box)


def merge(library: Library, db: Database, group_id: int, game: AnyGame, other: Box) -> bool:
    """Whether the other box added anything."""
    box = learn(library, db, group_id, game)
    merged = box.merged(other)
    save(db, group_id, game, merged)
    return merged != box


def take(library: Library, group_id: int, game: AnyGame, other: Box) -> None:
    with library.store.writing() as db:
        merge(library, db, group_id, game, other)


def save(db: Database, group_id: int, game: AnyGame, box: Box) -> None:
    if (body := codec.dumps(box)) != groups.box(db, group_id, game.id):
        groups.save_box(db, group_id, game.id, body)
