"""What a group already knows of a game."""

from assistant.services.library import Library
from assistant.services.table import Table
from assistant.store import results


def has_played_before(library: Library, table: Table) -> bool:
    """Whether this table's group has finished a game of the same kind."""
    db, group_id = library.store.db, table.row.group_id
    return bool(results.newest(db, group_id, 1, status="finished", game=table.game.id))
