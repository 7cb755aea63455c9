"""Counting by cards, one player at a time, and fixing a count after the result."""

from assistant.games.base import Phase
from assistant.games.moves import AFTER_PLAY, SwapScores
from assistant.web.table.panels.shared import Guards, Variables
from assistant.web.table.view import TableView


def main_screen(t: TableView) -> Variables:
    """A table that counts by cards opens on the next player's, or on the way to the result."""
    if t.state.phase is not Phase.SCORING or not getattr(t.state.options, "by_cards", False):
        return {}
    waiting = t.game.to_count(t.state, t.columns)
    return _counting(t, waiting[0]) if waiting else {"all_counted": True}


def cards(t: TableView) -> Variables:
    """It closes with the result, so that this phone gets the reveal too."""
    t.only_in(Phase.SCORING)
    return _counting(t, t.seat)


def _counting(t: TableView, seat: int) -> Variables:
    """`queue` is this player, and then those who follow."""
    at = t.columns.index(seat)
    others = t.columns[at + 1 :] + t.columns[:at]
    return {"seat": seat, "queue": [seat, *t.game.to_count(t.state, others)]}


def instead(t: TableView, variables: Variables) -> str | None:
    """Whichever way a player's cards are reached, one who has a total gets no keys."""
    has_total = "queue" in variables and t.game.typed_total(t.state, variables["seat"]) is not None
    return t.template("total") if has_total else None


def ready(t: TableView) -> Variables:
    t.only_in(Phase.SCORING)
    t.only_if(not t.game.to_count(t.state, t.columns))
    return {}


def fix(t: TableView) -> Variables:
    t.only_in(Phase.FINISHED)
    t.only_if(t.template("panels/cards"))
    return {}


def recount(t: TableView) -> Variables:
    return fix(t) | {"seat": t.seat, "queue": [t.seat]}


def swap(t: TableView) -> Variables:
    t.only_in(*AFTER_PLAY)
    t.only_if(SwapScores in t.game.own_moves)
    return {}


GUARDS: Guards = {"": main_screen} | {
    guard.__name__: guard for guard in (cards, ready, fix, recount, swap)
}
