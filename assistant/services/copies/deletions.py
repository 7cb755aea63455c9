"""Deleting a game, bringing it back and erasing it, so that other copies can follow."""

from functools import partial

from sqlite_utils import Database

from assistant import clock
from assistant.formats.backup import GAME, IMPORT
from assistant.merging import fates
from assistant.merging.games import Copy
from assistant.merging.registers import Register
from assistant.services.copies.stored import copy_of
from assistant.store import batches, facts, groups, merged, tables
from assistant.store.tables import TableRow


def fate_of(db: Database, row: TableRow, copy: Copy) -> Register:
    """A release that kept no fates may have deleted it."""
    fate = facts.get(db, row.group_id, GAME + copy.lasting_id)
    return fate if fate.versions or row.deleted_at is None else first_deletion(copy)


def first_deletion(copy: Copy) -> Register:
    return fates.ended(Register(), "deleted", copy)


def note(db: Database, row: TableRow, kind: fates.Kind | None) -> None:
    """What has become of the game. With no `kind` it is back."""
    copy = copy_of(db, row)
    fate = fate_of(db, row, copy)
    if kind:
        facts.put(db, row.group_id, GAME + copy.lasting_id, fates.ended(fate, kind, copy))
    elif fate.versions:
        note_return(db, row.group_id, copy, fate)


def note_return(db: Database, group_id: int, copy: Copy, fate: Register) -> Register:
    back = fates.brought_back(fate, groups.uid(db, group_id))
    facts.put(db, group_id, GAME + copy.lasting_id, back)
    return back


def delete(db: Database, row: TableRow) -> None:
    note(db, row, "deleted")
    tables.set_deleted(db, row.id, clock.now())


def bring_back(db: Database, row: TableRow) -> None:
    note(db, row, None)
    tables.set_deleted(db, row.id, None)


def changed_meanwhile(db: Database, group_id: int) -> set[int]:
    """The deleted tables that another copy changed before it had heard."""
    keys = facts.mentioning(db, group_id, GAME, "changed")
    ids = (each for key in keys for each in merged.kin_of(db, group_id, key.removeprefix(GAME)))
    return {
        row.id
        for row in map(partial(tables.by_id_even_deleted, db), ids)
        if row and row.deleted_at is not None and GAME + copy_of(db, row).lasting_id in keys
    }


def follow(db: Database, row: TableRow, copy: Copy, fate: Register) -> bool:
    """Do to a table what its fate says. Whether the table has more than was deleted."""
    gone = fates.gone(fate)
    seen = [each.kind for each in gone if each.covers(copy)]
    changed = bool(gone) and not seen
    if fate.versions:
        fate = fates.ended(fate, "changed", copy) if changed else fate
        facts.put(db, row.group_id, GAME + copy.lasting_id, fate)
    if "replaced" in seen:
        batches.erase_table(db, row.id)
    elif changed or bool(gone) != (row.deleted_at is not None):
        tables.set_deleted(db, row.id, clock.now() if gone else None)
    return changed


def is_taken_back(db: Database, group_id: int, origins: str) -> bool:
    """Whether every import that brought a game has been."""
    told = [facts.get(db, group_id, IMPORT + batch).versions for batch in origins.split()]
    return bool(told) and all(told)


def follow_taking_back(db: Database, group_id: int, table_id: int) -> bool:
    """Another copy has taken back an import of this game. Whether it goes here too."""
    row, extras = tables.by_id_even_deleted(db, table_id), merged.extras(db, table_id)
    if not (row and is_taken_back(db, group_id, extras.origins)):
        return False
    if copy_of(db, row).is_bare_sheet:
        batches.erase_table(db, table_id)
    else:
        # The players have changed it, so it is offered back as a game of their own.
        merged.set_origins(db, table_id, "")
        note(db, row, "changed")
        tables.set_deleted(db, row.id, clock.now())
    return True
