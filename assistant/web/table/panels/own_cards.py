"""Everyone counts their own: the scorekeeper's panels, and all that a friend's count has."""

from assistant.games.base import Phase
from assistant.services.table import own_cards
from assistant.services.table.own_cards import OWN_SEAT
from assistant.web.carrying.own_cards import cards_link, invitation_link
from assistant.web.table.panels.shared import Guards, Variables
from assistant.web.table.view import PanelClosed, TableView

_WITHOUT_SCRIPTS = ("card", "salt", "token")


def together(t: TableView) -> Variables:
    t.only_in(Phase.SCORING)
    t.only_if(t.game.hand_in)
    return {"link": invitation_link(t.table), "waiting": t.game.to_count(t.state, t.columns)}


def alone(t: TableView) -> Variables:
    """The cards of one player, whose Done leads back to the code."""
    t.only_in(Phase.SCORING)
    t.only_if(t.game.hand_in)
    return {"seat": t.seat, "queue": [t.seat], "when_done": "together", "stay": f"alone/{t.seat}"}


def only_for_a_count(t: TableView) -> Variables:
    raise PanelClosed


def of_a_count(t: TableView) -> Variables | None:
    """A friend's own table has their cards, and their code. None leaves it to the usual guard."""
    if not own_cards.is_a_count(t.table):
        return None
    if t.place.panel == "mine":
        return {"seat": OWN_SEAT, "link": cards_link(t.table)}
    if t.place.panel:
        t.only_if(t.place.panel in ("cards", *_WITHOUT_SCRIPTS) and t.seat == OWN_SEAT)
    if t.place.panel in _WITHOUT_SCRIPTS:
        return None
    return {"seat": OWN_SEAT, "queue": [OWN_SEAT], "when_done": "mine", "apart": True}


GUARDS: Guards = {"together": together, "alone": alone, "mine": only_for_a_count}
