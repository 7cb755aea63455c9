"""Who is asking: their group, and what their cookie remembers of a table and a seat."""

from flask import abort, g, session

from assistant.services.group import groups
from assistant.services.table import evening, tally
from assistant.services.table.table import Table
from assistant.store.groups import Group
from assistant.web.hosts import current_host
from assistant.web.http.pages import this_phone
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library

_OLD_LINKS_KEPT = 5


def remember(name: str, value: object) -> None:
    if session.get(name) != value:
        session[name] = value


def group() -> Group | None:
    if "group" not in g:
        g.group = current_host().visitors_group(library())
    found: Group | None = g.group
    return found


def join(new: Group) -> None:
    if (old := session.get("group", new.key)) != new.key:
        remember("old_links", [old[:8], *session.get("old_links", ())][:_OLD_LINKS_KEPT])
    g.group = new
    remember("group", new.key)


def once_held(key: str) -> bool:
    """Whether this was the phone's link to a group. Its home-screen icon may still open it."""
    return key[:8] in session.get("old_links", ())


def own_group() -> Group:
    """A browser that comes without a key and plays anyway gets a group of its own."""
    if found := group():
        return found
    count_against_limit("new group")
    join(made := groups.create(library()))
    return made


def group_id() -> int:
    """For reading. A browser without a group reads one that has nothing in it."""
    found = group()
    return found.id if found else 0


def is_member(table: Table) -> bool:
    return table.row.group_id == group_id()


def require_member(table: Table) -> None:
    if not is_member(table):
        abort(403)


def arrive(table: Table) -> Table:
    """This phone has come to a table, and takes its seat. The table, as that leaves it."""
    row = table.row
    if not is_member(table):
        remember("table", row.key)
    # Leafing through the history must not push tonight's tables out.
    if row.status == "open" or evening.head(library(), row):
        remember("been", [row.id, *(at for at in been_at() if at != row.id)][: tally.MOST_GAMES])
    table_id, seat = session.get("seat") or (row.id, None)
    if seat is not None and table_id != row.id:
        same = evening.same_seat(library(), table_id, seat, table)
        if same is not None:
            remember("seat", [row.id, same])
    if current_host().shares_links and evening.note_phone(library(), row, this_phone()):
        return library().table(row.key)
    return table


def been_at() -> list[int]:
    """The ids of the tables that this phone was last at, the latest first."""
    return list(session.get("been", ()))


def wants_no_seat() -> bool:
    return bool(session.get("no_seat"))


def seat_at(table: Table) -> int | None:
    table_id, seat = session.get("seat") or (None, None)
    return seat if table_id == table.row.id and seat in table.state.order else None


def seating(table: Table, turned: int | None) -> int:
    """How far this device has turned the seats of table mode. It lasts through the evening."""
    evening_id = table.row.trail or table.row.id
    if turned is not None:
        remember("seating", [evening_id, turned])
    kept_for, places = session.get("seating") or (None, 0)
    return int(places) if kept_for in (evening_id, table.row.id) else 0
