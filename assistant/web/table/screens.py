"""Drawing a table's screens.

The main screen is the template for the phase. A panel is `panels/<name>.html`. Both are looked
for in the game's template folder first, then in `table/`.
"""

from flask import Response, abort
from markupsafe import Markup

from assistant.games.base import Phase
from assistant.services.table.sheet import CellEdit
from assistant.services.table.table import Table
from assistant.web.http.pages import draw, render
from assistant.web.table import panels
from assistant.web.table.place import Place
from assistant.web.table.view import PanelClosed, TableView, find_template

_SCREENS = {
    Phase.SETUP: "setup",
    Phase.PLAYING: "play",
    Phase.SCORING: "sheet",
    Phase.FINISHED: "result",
}
_SPARE = Markup('<template id="spare-%s-%s" data-spare="%s">%s</template>')


def show(table: Table, place: Place, status: int = 200) -> Response:
    """A panel that no longer applies gives way to the main screen."""
    t = TableView(table, existing(table, place))
    template = template_of(table, t.place) or abort(404)
    try:
        variables = panels.prepare(t)
        template = panels.counting.instead(t, variables) or template
        return render(template, status, t=t, here=t.place.url(t.key), **variables)
    except PanelClosed:
        return show(table, Place(), status)


def show_cell(table: Table, place: Place, edit: CellEdit) -> Response:
    """Only what a saved cell has changed, for a phone whose sheet was up to date."""
    t = TableView(table, place)
    changes = draw("table/saved_cell.html", t=t, here=place.url(t.key), edit=edit)
    return Response(changes, headers={"X-Version": table.version})


def spare_panel(screen: TableView, panel: str, seat: int | None = None) -> Markup:
    """A panel that a turn needs, drawn into the turn's screen so that it opens with no server."""
    table, t = screen.table, screen.at(Place(panel, seat))
    here, template = t.url(panel, seat), template_of(table, t.place) or abort(404)
    drawn = draw(template, t=t, here=here, partial=True, notices=(), **panels.prepare(t))
    return _SPARE % (f"{panel}{'' if seat is None else seat}", table.version, here, Markup(drawn))


def existing(table: Table, place: Place) -> Place:
    """The place, or the main screen if this game has no such panel."""
    return place if template_of(table, place) else Place()


def template_of(table: Table, place: Place) -> str | None:
    name = f"panels/{place.panel}" if place.panel else _SCREENS[table.state.phase]
    return find_template(table.game, name)
