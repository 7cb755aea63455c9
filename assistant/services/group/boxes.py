"""A group's boxes: learning from its tables, and editing what was learnt.

A table only ever reads the box. The box learns when the group itself comes for it, so a guest
changes nothing beyond their table, and a card that was undone in time is never learnt. One
that is corrected later leaves the box again: see `games.box.follow`.
"""

from sqlite_utils import Database

from assistant import codec
from assistant.formats.backup import BOX
from assistant.games.base import Move
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.timeline import Timeline
from assistant.merging import box_parts
from assistant.services.library import Library, read_box
from assistant.services.table.table import Table
from assistant.store import facts, groups, tables


def current(library: Library, group_id: int, game: AnyGame) -> Box:
    """The box with all that the group's tables have shown. Nothing is written."""
    return _taught(library, group_id, game).settled()


def learn(library: Library, db: Database, group_id: int, game: AnyGame) -> Box:
    """Store what the group's tables have shown."""
    box = _taught(library, group_id, game)
    for row in tables.unlearnt(db, group_id, game.id):
        tables.mark_learnt(db, row.id)
    save(db, group_id, game, box)
    return box


def catch_up(library: Library, key: str) -> Table:
    """Store at once what was corrected at a table, so that a game under way has it too."""
    with library.store.writing() as db:
        table = library.table(key)
        save(db, table.row.group_id, table.game, _taught_by(table, table.stored_box))
        tables.mark_learnt(db, table.row.id)
    return library.table(key)


def _taught(library: Library, group_id: int, game: AnyGame) -> Box:
    db = library.store.db
    box = read_box(game.id, groups.box(db, group_id, game.id))
    for row in tables.unlearnt(db, group_id, game.id):
        box = _taught_by(library.load(row), box)
    return box


def _taught_by(table: Table, box: Box) -> Box:
    now = table.timeline
    then = Timeline.restore(table.game, now.opening, now.entries[: table.row.learnt])
    return table.teach(box.corrected(_lesson(then, box), _lesson(now, box)))


def _lesson(timeline: Timeline, box: Box) -> Box:
    """What this table alone would teach."""
    return box.labels().taught(timeline.state, [line.move for line in timeline.lines])


def edit(library: Library, group_id: int, game: AnyGame, change: Move) -> None:
    with library.store.writing() as db:
        save(db, group_id, game, learn(library, db, group_id, game).edited(change))


def merge(library: Library, db: Database, group_id: int, game: AnyGame, other: Box) -> bool:
    """Fill our gaps from a box that says nothing of its edits. Whether it added anything."""
    box = learn(library, db, group_id, game)
    merged = box.merged(other)
    save(db, group_id, game, merged)
    return merged != box


def take(library: Library, group_id: int, game: AnyGame, other: Box) -> None:
    with library.store.writing() as db:
        merge(library, db, group_id, game, other)


def save(db: Database, group_id: int, game: AnyGame, box: Box) -> None:
    old, prefix = groups.box(db, group_id, game.id), f"{BOX}{game.id}/"
    if (body := codec.dumps(box)) != old:
        edits = facts.under(db, group_id, prefix)
        for part, register in box_parts.changes(edits, read_box(game.id, old), box).items():
            facts.put(db, group_id, prefix + part, register)
        groups.save_box(db, group_id, game.id, body)
