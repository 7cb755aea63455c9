"""A sheet of plays, ours or hand-kept, with a row for each player or a column for each."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from assistant.codec import shown
from assistant.formats.past import by_game, by_player
from assistant.formats.past.dates import When, order_shown, read_date
from assistant.formats.past.grid import Grid, Row
from assistant.formats.past.plays import Origin, PastPlay, PastPlays, PastSeat
from assistant.formats.past.titles import game_called
from assistant.formats.past.values import read_tick, words
from assistant.formats.record import is_our_id
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import MAX_SEATS, folded

ReadSeats = Callable[[list[Row], str | None], list[PastSeat]]


def read_sheet(grid: Grid) -> PastPlays:
    found = PastPlays(order=order_shown(_dates(grid)))
    shape = by_player.Shape(grid) if "player" in grid.columns else by_game.Shape(grid)
    unused = [n for n in shape.unused if any(shape.grid.at(row, n) for row in shape.grid.rows)]
    if unused:
        headings = (shown(grid.headings[n]) or f"#{n + 1}" for n in unused[:20])
        found.remarks.append(Problem(Reason.COLUMNS_LEFT_OUT, value=", ".join(headings)))
    found.remarks += shape.remarks
    grid = shape.grid
    for rows, doubt in shape.plays():
        origin = Origin("row", rows[0].number, shown(grid.cell(rows[0], "date")))
        with found.reading(origin):
            title = _first(grid, rows, "game")
            game = game_called(title)
            if title and game is None:
                found.count_other(title)
            elif doubt is Reason.UNCLEAR_ROWS:
                raise Malformed(doubt, count=len(rows))
            else:
                found.plays.append(_play(grid, rows, game, origin, shape.seats))
                if doubt:
                    found.plays[-1].remark(doubt)
    return found


def _dates(grid: Grid) -> Iterator[When]:
    for row in grid.rows:
        with suppress(Malformed):
            yield read_date(grid.cell(row, "date"))


def _play(
    grid: Grid, rows: list[Row], game: str | None, origin: Origin, read_seats: ReadSeats
) -> PastPlay:
    when = read_date(_first(grid, rows, "date"))
    if any(cell for row in rows for cell in row.cells[len(grid.headings) :]):
        raise Malformed(Reason.STRAY_CELLS)
    # More than this is too many for any game, which is said once the game is known.
    rows = rows[: MAX_SEATS + 1]
    seats = read_seats(rows, game)
    winners = _marked(grid, rows, seats, "winner")
    if not winners and len(rows) > 1:
        winners = {
            n for n, row in enumerate(rows) if re.match(r"#?1\b|1[º°s]", grid.cell(row, "rank"))
        }
    starters: set[int] = set()
    with suppress(Malformed):
        starters = _marked(grid, rows, seats, "started")
    seats = [s._replace(won=n in winners, started=n in starters) for n, s in enumerate(seats)]
    play = PastPlay(game, when, tuple(seats), origin, left_out=_is_left_out(grid, rows))
    if is_our_id(uid := _first(grid, rows, "id").lower()):
        play.id = uid
        play.places_open = not all(grid.cell(row, "rank") for row in rows)
    if hour := _first(grid, rows, "hour"):
        play = _at(play, hour)
    notes = dict.fromkeys(filter(None, (grid.cell(row, "note") for row in rows)))
    location, minutes = _first(grid, rows, "location"), _first(grid, rows, "minutes")
    play.describe(location=location, note=" · ".join(notes), minutes=minutes)
    return play


def _marked(grid: Grid, rows: list[Row], seats: list[PastSeat], role: str) -> set[int]:
    """The seats that a column points to: with a tick in their own row, or by their names."""
    marked: set[int] = set()
    for index, row in enumerate(rows):
        cell = grid.text(row, role)
        if named := _named(cell, seats):
            marked |= named
        elif len(rows) == len(seats) and (tick := read_tick(cell)) is not None:
            marked |= {index} if tick else set()
        elif words(cell) not in ("", "tie", "draw", "empate"):
            raise Malformed(Reason.NOT_A_WINNER, value=shown(cell))
    return marked


def _named(cell: str, seats: list[PastSeat]) -> set[int]:
    """The seats of a name or a list of them. None at all unless each is one player's."""
    for same in (folded, words) if cell else ():
        for names in ([cell], re.split(r"\s*(?:[,;/&+]|\s(?:y|e|and)\s)\s*", cell[:400])):
            found = [
                [n for n, s in enumerate(seats) if s.name and same(s.name) == same(name)]
                for name in names
            ]
            if all(len(each) == 1 for each in found):
                return {seat for (seat,) in found}
    return set()


def _is_left_out(grid: Grid, rows: list[Row]) -> bool:
    counts = _first(grid, rows, "counts")
    return bool(counts) and read_tick(counts) is False


def _at(play: PastPlay, hour: str) -> PastPlay:
    try:
        when = play.when._replace(hour=read_date(f"{play.when.day} {hour}").hour)
    except Malformed:
        play.remark(Reason.VALUE_LEFT_OUT, value=shown(hour))
        return play
    return replace(play, when=when)


def _first(grid: Grid, rows: list[Row], role: str) -> str:
    return next(filter(None, (grid.text(row, role) for row in rows)), "")
