"""Tables on which a friend counts their own cards for somebody else's game.

Each is alone in a group that nobody belongs to, so no history, backup or sync has it.
"""

from sqlite_utils import Database

PREFIX = "count-"
"""Of such a table's uid. No record that is imported can have it."""
IS_A_GAME = f"tables.uid NOT GLOB '{PREFIX}*'"
"""A condition for a query that looks beyond one group."""


def groups_of_stale(db: Database, now: int, seconds: int) -> list[int]:
    """Either way, because the clock may have been put back."""
    sql = """SELECT group_id FROM tables
        WHERE uid GLOB ? AND deleted_at IS NULL AND abs(created_at - ?) > ?"""
    return [group_id for (group_id,) in db.execute(sql, [f"{PREFIX}*", now, seconds])]
