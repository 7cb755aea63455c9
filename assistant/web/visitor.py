"""Who is asking: their group, and what their cookie remembers of a table and a seat."""

from flask import abort, g, session

from assistant.services import groups
from assistant.services.groups import Group
from assistant.services.table import Table
from assistant.web.hosts import current_host
from assistant.web.protection import count_against_limit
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


def seat_at(table: Table) -> int | None:
    table_id, seat = session.get("seat") or (None, None)
    return seat if table_id == table.row.id and seat in table.state.order else None
