"""When each panel applies, and what its template is given.

A guard runs before the template is drawn. It returns the template's variables, or raises
`PanelClosed` through one of `TableView`'s checks. A panel with no guard always opens. The guard
named "" is the main screen's.
"""

from assistant.web.table.panels import carnuta, counting, gatitos, own_cards, shared
from assistant.web.table.panels.middle import middle
from assistant.web.table.panels.shared import Variables
from assistant.web.table.view import TableView

GAME_GUARDS = {"carnuta": carnuta.GUARDS, "gatitos": gatitos.GUARDS}


def prepare(t: TableView) -> Variables:
    if variables := own_cards.of_a_count(t):
        return variables
    guards = shared.GUARDS | counting.GUARDS | own_cards.GUARDS | {"middle": middle}
    guards |= GAME_GUARDS.get(t.game.id, {})
    return guards[t.place.panel](t) if t.place.panel in guards else {}
