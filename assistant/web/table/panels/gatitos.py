"""Gatitos Glotones' own panels."""

from assistant.games.base import Phase
from assistant.games.gatitos.state import GatitosState
from assistant.games.moves import ONCE_STARTED
from assistant.web.table.panels.shared import Guards, Variables, match
from assistant.web.table.view import TableView


def card(t: TableView) -> Variables:
    """A player's diner or side number `n`, or a new one."""
    t.only_in(*ONCE_STARTED)
    state: GatitosState = t.state
    row = t.choice("row", t.game.rows) or ""
    t.only_if(row)
    points = t.item("n", state.cards(t.seat, row)) if "n" in t.place.args else None
    return {"seat": t.seat, "row": row, "points": points}


def in_play(t: TableView) -> Variables:
    t.only_in(Phase.PLAYING)
    return {}


GUARDS: Guards = {"card": card, "deck": match, "win": in_play, "steal": in_play}
