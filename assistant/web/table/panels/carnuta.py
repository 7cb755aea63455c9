"""Carnuta's own panels."""

from assistant.games.base import Phase
from assistant.games.carnuta.state import CarnutaState
from assistant.games.moves import AFTER_PLAY, ONCE_STARTED
from assistant.web.table.panels.shared import Guards, Variables
from assistant.web.table.place import Place
from assistant.web.table.view import TableView


def card(t: TableView) -> Variables:
    """Without scripts, a new card of the ingredient `i`."""
    t.only_in(*AFTER_PLAY)
    row = t.choice("i", t.game.rows)
    t.only_if(row)
    return {"seat": t.seat, "row": row}


def salt(t: TableView) -> Variables:
    t.only_in(*AFTER_PLAY)
    state: CarnutaState = t.state
    return {"seat": t.seat, "rows": list(filter(state.druids[t.seat].potion.has, t.box.order))}


def token(t: TableView) -> Variables:
    t.only_in(*ONCE_STARTED)
    playing = t.state.phase is Phase.PLAYING
    return {"seat": t.seat, "then": "table" if playing else t.cards_of(t.seat)}


def ingredients(t: TableView) -> Variables:
    t.only_if(not t.state.has_own_rows)
    then = t.place.args.get("then", "table")
    leads_on = t.template(f"panels/{Place.parse(then).panel}")
    return {"then": then, "skip": t.url_of(then) if leads_on else t.url()}


def eleventh(t: TableView) -> Variables:
    state: CarnutaState = t.state
    t.only_if(state.phase is Phase.PLAYING and not state.trigger)
    return {}


def played(t: TableView) -> Variables:
    t.only_in(Phase.PLAYING)
    return {"seat": t.seat}


GUARDS: Guards = {
    guard.__name__: guard for guard in (card, salt, token, ingredients, eleventh, played)
}
