"""Carnuta's own panels."""

from assistant.games.carnuta.box import CarnutaBox
from assistant.games.carnuta.state import CarnutaState
from assistant.games.moves import AFTER_PLAY, ONCE_STARTED
from assistant.games.values import Phase
from assistant.web.table.panels.shared import Guards, Variables, match
from assistant.web.table.view import TableView


def cards(t: TableView) -> Variables:
    """Card by card. A group that has named nothing yet is first asked to."""
    t.only_in(*AFTER_PLAY)
    box: CarnutaBox = t.box
    return {
        "seat": t.seat,
        "then": f"cards/{t.seat}",
        "skip": t.url("cards", t.seat, named="later"),
        "chosen": t.choice("i", t.game.rows),
        "first_use": not (any(box.names) or box.faces or t.place.args),
    }


def card(t: TableView) -> Variables:
    """A new card of the ingredient `i`, or the player's card number `n`."""
    t.only_in(*AFTER_PLAY)
    state: CarnutaState = t.state
    row = t.choice("i", t.game.rows)
    face = None if row else t.item("n", state.druids[t.seat].potion.faces)
    return {"seat": t.seat, "row": face.ingredient if face else row, "face": face}


def salt(t: TableView) -> Variables:
    t.only_in(*AFTER_PLAY)
    state: CarnutaState = t.state
    return {"seat": t.seat, "rows": list(filter(state.druids[t.seat].potion.has, t.box.order))}


def token(t: TableView) -> Variables:
    t.only_in(*ONCE_STARTED)
    return {"seat": t.seat}


def ingredients(t: TableView) -> Variables:
    return {"then": t.place.args.get("then", "table"), "skip": t.url()}


def eleventh(t: TableView) -> Variables:
    state: CarnutaState = t.state
    t.only_if(state.phase is Phase.PLAYING and not state.trigger)
    return {}


GUARDS: Guards = {"follow": match} | {
    guard.__name__: guard for guard in (cards, card, salt, token, ingredients, eleventh)
}
