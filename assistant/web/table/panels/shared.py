"""The panels that every game has."""

from collections.abc import Callable
from typing import Any

from assistant.games.base import Phase
from assistant.games.moves import Join, Tick
from assistant.web.hosts import current_host
from assistant.web.table.view import TableView
from assistant.words.language import _

Variables = dict[str, Any]
Guards = dict[str, Callable[[TableView], Variables]]

_LOG_PAGE = 40


def of_a_seat(t: TableView) -> Variables:
    return {"seat": t.seat}


def join(t: TableView) -> Variables:
    t.only_if(Join in t.game.own_moves)
    return of_a_seat(t)


def turn(t: TableView) -> Variables:
    t.only_if(t.state.turn_known)
    return {}


def for_other_phones(t: TableView) -> Variables:
    t.only_if(current_host().shares_links)
    return {}


def log(t: TableView) -> Variables:
    lines = [line for line in reversed(t.timeline.lines) if not isinstance(line.move, Tick)]
    start = t.number("skip") or 0
    end = start + _LOG_PAGE
    return {"lines": lines[start:end], "earlier": end if len(lines) > end else None}


def once_finished(t: TableView) -> Variables:
    t.only_in(Phase.FINISHED)
    return {}


def printed(t: TableView) -> Variables:
    t.only_in(Phase.FINISHED)
    rows = t.rows if t.standings.has_rows else ()
    grid: list[list[object]] = [["", *map(t.row, rows), _("Total"), _("Place")]]
    for seat in t.state.order:
        points: list[object] = [each for _index, each in t.segments(seat)]
        points = points or [""] * len(rows)
        grid.append([t.name(seat), *points, t.score(seat), t.rank(seat)])
    # The longer of the two, players or rows, runs down the page.
    return {"grid": grid if len(t.state.order) > len(rows) else list(zip(*grid, strict=True))}


GUARDS: Guards = {
    "player": of_a_seat,
    "join": join,
    "turn": turn,
    "invite": for_other_phones,
    "log": log,
    "sheet": once_finished,
    "share": once_finished,
    "print": printed,
}
