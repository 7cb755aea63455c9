"""Table mode: the device lies in the middle, and each seat has a part of its edge."""

from assistant.games.base import Phase
from assistant.web.http import visitor
from assistant.web.table.panels.shared import Variables
from assistant.web.table.view import TableView

_EDGES = ("bottom", "left", "top", "right")


def middle(t: TableView) -> Variables:
    """`edges` lists each edge's seats clockwise. `first` moves everyone round by so many places."""
    t.only_in(Phase.PLAYING)
    present = t.state.present
    first = visitor.seating(t.table, t.number("first")) % len(present)
    seats = iter(present[first:] + present[:first])
    edges = {
        edge: [next(seats) for _ in range(count)]
        for edge, count in zip(_EDGES, _seats_by_edge(len(present)), strict=True)
        if count
    }
    return {"edges": edges, "first": first}


def _seats_by_edge(players: int) -> tuple[int, int, int, int]:
    """One at each short edge, and the rest along the long ones."""
    if players == 3:
        return 1, 1, 0, 1
    return 1, (players - 1) // 2, 1, (players - 2) // 2
