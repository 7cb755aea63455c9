"""Drawing a table's screens.

The main screen is the template for the phase. A panel is `panels/<name>.html`. Both are looked
for in the game's template folder first, then in `table/`.
"""

from collections.abc import Hashable

from flask import Response, abort, current_app, request

from assistant.games.values import Phase
from assistant.services.table import Table
from assistant.web import visitor
from assistant.web.pages import from_htmx, has_notices, render
from assistant.web.shared_screens import SharedScreens
from assistant.web.table_view import GUESTS_LINK, PanelClosed, Place, TableView, find_template
from assistant.words.language import language

_SCREENS = {
    Phase.SETUP: "setup",
    Phase.PLAYING: "play",
    Phase.SCORING: "sheet",
    Phase.FINISHED: "result",
}


def show(table: Table, place: Place, status: int = 200) -> Response:
    place = existing(table, place)
    template = template_of(table, place) or abort(404)
    view = TableView(table, place)
    try:
        page = render(template, status, t=view, here=place.url(table.row.key))
    except PanelClosed:
        return show(table, Place(), status)
    if from_htmx() and not has_notices():
        _screens().keep(_likeness(table, place, view.drawn_for_member), page)
    return page


def already_drawn(table: Table, place: Place) -> Response | None:
    member, find = visitor.is_member(table), _screens().find
    page = find(_likeness(table, place, None)) or find(_likeness(table, place, member))
    if page:
        theirs, mine = (GUESTS_LINK[each].encode() for each in (not member, member))
        page.set_data(page.get_data().replace(theirs, mine))
    return page


def _screens() -> SharedScreens:
    screens: SharedScreens = current_app.extensions["screens"]
    return screens


def _likeness(table: Table, place: Place, member: bool | None) -> Hashable:
    """All that a screen depends on, but for the CSRF token and the guests' link."""
    phone = (language.get(), member, visitor.seat_at(table), request.host)
    return (place.url(table.row.key), table.version, phone)


def existing(table: Table, place: Place) -> Place:
    """The place, or the main screen if this game has no such panel."""
    return place if template_of(table, place) else Place()


def template_of(table: Table, place: Place) -> str | None:
    name = f"panels/{place.panel}" if place.panel else _SCREENS[table.state.phase]
    return find_template(table.game, name)
