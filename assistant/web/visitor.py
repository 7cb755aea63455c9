"""What a browser's signed cookie says: its group, its language, its last table and its seat."""

from functools import lru_cache

from flask import abort, g, request, session
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from assistant.services import groups
from assistant.services.groups import Group
from assistant.services.table import Table
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.words.language import LANGUAGES, best_language, language


def choose_language() -> None:
    chosen = session.get("language")
    asked = request.environ.get("HTTP_ACCEPT_LANGUAGE")
    language.set(chosen if chosen in LANGUAGES else _browser_language(asked))


@lru_cache(maxsize=64)
def _browser_language(header: str | None) -> str:
    return best_language(parse_accept_header(header, LanguageAccept).values())


def remember(name: str, value: object) -> None:
    if session.get(name) != value:
        session[name] = value
        session.permanent = True


def group() -> Group | None:
    """The cookie holds the group's key, so replacing the group's link signs every phone out."""
    if "group" not in g:
        key = session.get("group")
        g.group = groups.find(library(), key) if key else None
    found: Group | None = g.group
    return found


def join(new: Group) -> None:
    g.group = new
    remember("group", new.key)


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
