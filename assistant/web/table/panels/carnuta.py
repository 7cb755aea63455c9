"""Carnuta's own panels."""

from assistant import codec
from assistant.games.base import Phase
from assistant.games.carnuta.game import Carnuta
from assistant.games.carnuta.state import CarnutaState
from assistant.games.moves import AFTER_PLAY, ONCE_STARTED
from assistant.web.table.panels.shared import Guards, Variables
from assistant.web.table.place import Place
from assistant.web.table.view import TableView

_CARNUTA = Carnuta()


def cards(t: TableView) -> Variables:
    t.only_in(*AFTER_PLAY)
    return _card_entry(t, t.seat)


def main_screen(t: TableView) -> Variables:
    """A table that scores from its cards opens on them, until a row is typed or all are in."""
    state: CarnutaState = t.state
    by_cards = state.phase is Phase.SCORING and state.options.by_cards
    waiting = _CARNUTA.to_enter(state, t.columns) if by_cards else []
    if waiting and not any(druid.typed for druid in state.druids):
        return _card_entry(t, waiting[0])
    return {}


def _card_entry(t: TableView, seat: int) -> Variables:
    """`queue` is this player, and then those who follow."""
    at = t.columns.index(seat)
    others = t.columns[at + 1 :] + t.columns[:at]
    following = _CARNUTA.to_enter(t.state, others) if t.state.phase is Phase.SCORING else []
    return {"seat": seat, "queue": [seat, *following], "faces": codec.dump(t.box.faces)}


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
    playing = t.state.phase is Phase.PLAYING
    return {"seat": t.seat, "then": "table" if playing else f"cards/{t.seat}"}


def ingredients(t: TableView) -> Variables:
    then = t.place.args.get("then", "table")
    place = Place.parse(then)
    return {
        "then": then,
        "skip": place.url(t.key) if t.template(f"panels/{place.panel}") else t.url(),
    }


def eleventh(t: TableView) -> Variables:
    state: CarnutaState = t.state
    t.only_if(state.phase is Phase.PLAYING and not state.trigger)
    return {}


def played(t: TableView) -> Variables:
    t.only_in(Phase.PLAYING)
    return {"seat": t.seat}


GUARDS: Guards = {"": main_screen, "played": played} | {
    guard.__name__: guard for guard in (cards, card, salt, token, ingredients, eleventh)
}
