"""A sheet with a row for each player of each game, as ours is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from assistant.formats.past.dates import read_date
from assistant.formats.past.grid import Grid, Row, role_of
from assistant.formats.past.plays import PastSeat
from assistant.formats.past.titles import game_called, row_called
from assistant.formats.past.values import read_score, words
from assistant.games import GAMES
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import NAME, folded

_UNNAMED = re.compile(r"(Player|Persona) \d+")
_OF_THE_GAME = ("date", "game", "id", "number", "hour")

Cut = Callable[[list[Row], Row], bool]
"""Whether a row begins another game than these."""


class Shape:
    def __init__(self, grid: Grid) -> None:
        if not grid.columns.keys() & {"score", "winner", "rank"}:
            raise Malformed(Reason.NO_PLAYER_COLUMNS)
        used = {n for role, n in grid.columns.items() if role != "other"}
        # A column that numbers the rows, and not the games, says nothing of who played together.
        numbers = [number for row in grid.rows if (number := grid.cell(row, "number"))]
        if len(set(numbers)) == len(numbers) > len(grid.rows) / 2:
            grid = replace(grid, columns={k: n for k, n in grid.columns.items() if k != "number"})
        self.grid = replace(grid, rows=list(_filled_down(grid)))
        self._row_columns = {game.id: _row_columns(grid, game) for game in GAMES.values()}
        used |= {n for columns in self._row_columns.values() for n in columns}
        self.unused = [n for n in range(len(grid.headings)) if n not in used]
        self.remarks: list[Problem] = []

    def plays(self) -> Iterator[tuple[list[Row], Reason | None]]:
        """The rows of each play, and any doubt about whether they belong together."""
        alike = defaultdict(list)
        for row in self.grid.rows:
            alike[self._key(row)].append(row)
        for rows in alike.values():
            yield from self._split(rows)

    def seats(self, rows: list[Row], game: str | None) -> list[PastSeat]:
        return [self._seat(row, game) for row in rows]

    def _seat(self, row: Row, game: str | None) -> PastSeat:
        grid = self.grid
        name, score = grid.cell(row, "player"), read_score(grid.cell(row, "score"))
        unnamed = not name or (grid.cell(row, "id") and _UNNAMED.fullmatch(name))
        seat = PastSeat(None if unnamed else NAME.clean(name), score)
        with suppress(Malformed):
            cells = [read_score(grid.at(row, n)) for n in self._row_columns.get(game or "", ())]
            points = tuple(cell for cell in cells if cell is not None)
            # If someone has edited the total, it outranks the rows.
            if game and len(points) == len(GAMES[game].rows) and sum(points) == score:
                return seat._replace(rows=points)
        return seat

    def _key(self, row: Row) -> tuple[object, ...]:
        date, title, *rest = (self.grid.cell(row, role) for role in _OF_THE_GAME)
        try:
            when: object = read_date(date)._replace(shows=None)
        except Malformed:
            when = date
        if role_of(self.grid.cell(row, "player")) in ("score", "other"):
            # A line of totals is no player.
            return (row.number,)
        return (when, game_called(title) or words(title), *rest)

    def _split(self, rows: list[Row]) -> Iterator[tuple[list[Row], Reason | None]]:
        """One day's rows. Another game begins where a name comes again."""
        games = self._runs(rows)
        # An empty row says more, and so does a new location, unless they leave someone alone.
        for cut in (
            (_follows_a_gap, self._is_elsewhere) if len(games) > 1 else (self._is_elsewhere,)
        ):
            other = self._runs(rows, cut)
            if other != games and all(len(game) > 1 for game in other):
                games = other
                break
        if len(games) > 1 and any(len(game) < 2 for game in games):
            yield rows, Reason.UNCLEAR_ROWS
            return
        for before, game in pairwise([[], *games]):
            # After Ana and Luis, the rows of Marta, Ana and Luis could be cut in two places.
            clear = (
                not before or _follows_a_gap(before, game[0]) or self._is_elsewhere(before, game[0])
            )
            unsure = not clear and self._name(before[-1]) not in map(self._name, game)
            yield game, Reason.ROWS_SPLIT if unsure else None

    def _runs(self, rows: list[Row], cut: Cut | None = None) -> list[list[Row]]:
        games: list[list[Row]] = []
        names: set[str] = set()
        for row in rows:
            name = self._name(row)
            if not games or (name and name in names) or (cut and cut(games[-1], row)):
                games.append([])
                names.clear()
            games[-1].append(row)
            names.add(name)
        return games

    def _is_elsewhere(self, game: list[Row], row: Row) -> bool:
        first, here = (words(self.grid.text(each, "location")) for each in (game[0], row))
        return bool(first and here) and first != here

    def _name(self, row: Row) -> str:
        return folded(self.grid.cell(row, "player"))


def _follows_a_gap(game: list[Row], row: Row) -> bool:
    return row.number > game[-1].number + 1


def _row_columns(grid: Grid, game: AnyGame) -> list[int]:
    """Those of our CSV that hold this game's rows, in their order. None if that is in doubt."""
    title = f"{game.title}:".lower()
    found = [n for n, heading in enumerate(grid.headings) if heading.lower().startswith(title)]
    called = [row_called(grid.headings[n][len(title) :]) for n in found]
    if sorted(called) == sorted(game.rows):
        return [found[called.index(row)] for row in game.rows]
    # A group's own names for them say nothing, so they must stand as we wrote them.
    if len(found) != len(game.rows) or found[-1] - found[0] >= len(found):
        return []
    moved = any(
        name != row and name in game.rows for name, row in zip(called, game.rows, strict=True)
    )
    return [] if moved else found


def _filled_down(grid: Grid) -> Iterator[Row]:
    """People write the date and the game once for all its players, or merge those cells."""
    above = Row(0, [])
    for row in grid.rows:
        cells = row.cells + [""] * (len(grid.headings) - len(row.cells))
        same_day = grid.cell(row, "date") in ("", grid.cell(above, "date"))
        for role in _OF_THE_GAME if same_day and grid.cell(row, "player") else ():
            if role in grid.columns and not cells[grid.columns[role]]:
                cells[grid.columns[role]] = grid.cell(above, role)
        above = Row(row.number, cells)
        yield above
