"""Gatitos Glotones' own panels."""

from assistant.games.base import Phase
from assistant.games.gatitos.state import GatitosState
from assistant.web.table.panels.middle import middle as table_mode
from assistant.web.table.panels.shared import Guards, Variables
from assistant.web.table.view import TableView


def left(t: TableView) -> Variables:
    t.only_in(Phase.PLAYING)
    return {}


def middle(t: TableView) -> Variables:
    """A table that taps nothing has no use for it."""
    state: GatitosState = t.state
    t.only_if(state.follows_cards)
    return table_mode(t)


GUARDS: Guards = {"left": left, "middle": middle}
