"""The trail that leads the phones at one table to the next, for as long as the evening lasts.

Only a member's start extends it, and once it is over nothing brings it back.
"""

from collections.abc import Sequence
from contextlib import suppress

from assistant import clock
from assistant.games.moves import Finish
from assistant.games.values import folded
from assistant.services.library import Library
from assistant.services.table.table import LONG_BREAK, Table
from assistant.store import tables, trails
from assistant.store.failures import StoreFailure
from assistant.store.tables import TableRow

# Guests make entries too, so entries alone must not keep an evening going for ever.
LONGEST_GAME = 3 * 3600
_RECENT = 10


def ended_at(table: Table) -> int:
    """When play stopped: at the result, or at a long break. What is entered later is no play."""
    started = last = table.row.created_at
    for entry in table.timeline.entries:
        if entry.at is not None:
            if entry.at - last >= LONG_BREAK:
                break
            last = max(last, entry.at)
        if isinstance(entry.move, Finish):
            break
    return min(last, started + LONGEST_GAME)


def is_tonights(library: Library, row: TableRow) -> bool:
    # Either way, because a server whose clock was put back cannot tell how long it has been.
    age = abs(clock.now() - row.created_at)
    if age >= LONGEST_GAME + LONG_BREAK:
        return False
    return age < LONG_BREAK or abs(clock.now() - ended_at(library.load(row))) < LONG_BREAK


def head(library: Library, row: TableRow) -> TableRow | None:
    """The newest table of this one's trail, which may be itself. None once the trail is over."""
    newest = tables.newest_of_trail(library.store.db, row)
    return newest if newest and is_tonights(library, newest) else None


def leads_on(library: Library, row: TableRow, *, member: bool) -> bool:
    """Whether a phone at this table would be led to a game that a member started now."""
    return (member or not row.sealed) and head(library, row) is not None


def game_on(library: Library, row: TableRow, *, member: bool) -> TableRow | None:
    """The later game that a phone at this table is led to."""
    newest = head(library, row) if member or not row.sealed else None
    return newest if newest and newest.id > row.id and newest.status == "open" else None


def last_table(library: Library, group_id: int, been: Sequence[int]) -> TableRow | None:
    """The one to invite to a new game. If the group has split up, that of this phone's party."""
    recent = tables.newest(library.store.db, group_id, _RECENT)
    own = [row for table_id in been for row in recent if row.id == table_id]
    return next(filter(None, (head(library, row) for row in [*own, *recent])), None)


def follows_on(last: TableRow, been: Sequence[int]) -> bool:
    """Whether a new game is most likely that table's next, and not a second one beside it."""
    return last.status != "open" or last.id in been


def has_company(library: Library, row: TableRow) -> bool:
    return trails.has_company(library.store.db, row.id)


def same_seat(library: Library, table_id: int, seat: int, table: Table) -> int | None:
    """Where the player of that seat at another table of the trail sits at this one."""
    row = tables.by_id_even_deleted(library.store.db, table_id)
    if row is None or row.trail is None or row.trail != table.row.trail:
        return None
    before, now = library.load(row).state, table.state
    if seat not in before.order:
        return None
    if name := before.names[seat]:
        return next((s for s in now.order if folded(now.names[s] or "") == folded(name)), None)
    # Players without names are known by their places, if the same ones have sat down again.
    seated = tuple(before.names[each] for each in before.present)
    if row.id < table.row.id and seat in before.present and seated == table.timeline.opening.names:
        place: int = before.present.index(seat)
        return place
    return None


def note_phone(library: Library, row: TableRow, phone: str) -> bool:
    """Whether that was news. A full disk must not keep anyone from looking at a table."""
    is_new = not row.shared and row.first_phone != phone
    if is_new and (row.status == "open" or is_tonights(library, row)):
        with suppress(StoreFailure), library.store.writing() as db:
            trails.note_phone(db, row.id, phone)
        return True
    return False


def visited(library: Library, key: str, group_id: int) -> list[Table]:
    """For a guest's home: the game that is on, and the table that they were last at."""
    row = tables.by_key_even_deleted(library.store.db, key)
    if row is None or row.group_id == group_id:
        return []
    # A phone with games of its own has no use for the result of last month's visit.
    still_wanted = row.status == "open" or not group_id or head(library, row)
    rows = (game_on(library, row, member=False), row if still_wanted else None)
    return [library.load(each) for each in rows if each and each.deleted_at is None]
