"""A sheet with a row for each game: a column for each player, or pairs of name and score."""

import re
from collections.abc import Iterator

from assistant.formats.past.grid import Grid, Row, role_of
from assistant.formats.past.plays import PastSeat
from assistant.formats.past.values import NOT_AVAILABLE, is_blank, read_score, words
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import NAME

_NOT_READ = ("other", "number", "score", "rank")


class Shape:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._pairs = _pairs(grid)
        self._players = (
            [] if self._pairs else [n for n in grid.unexplained if _is_a_player(grid, n)]
        )
        if not self._pairs and not self._players and grid.rows:
            raise Malformed(Reason.NO_PLAYER_COLUMNS)
        used = {*self._players, *(n for pair in self._pairs for n in pair)}
        used |= {n for role, n in grid.columns.items() if role not in _NOT_READ}
        self.unused = [n for n in range(len(grid.headings)) if n not in used]
        cells = (grid.at(row, n) for row in grid.rows for n in self._players)
        unclear = next(filter(NOT_AVAILABLE.fullmatch, cells), None)
        self.remarks = [Problem(Reason.TAKEN_AS_ABSENT, value=unclear)] if unclear else []

    def plays(self) -> Iterator[tuple[list[Row], Reason | None]]:
        return (([row], None) for row in self.grid.rows)

    def seats(self, rows: list[Row], _game: str | None) -> list[PastSeat]:
        """An empty cell under a name is someone who did not play."""
        (row,), grid = rows, self.grid
        cells = [(grid.headings[n], grid.at(row, n)) for n in self._players]
        cells = [(name, score) for name, score in cells if not is_blank(score)]
        cells += [(grid.at(row, name), grid.at(row, score)) for name, score in self._pairs]
        return [
            PastSeat(None if is_blank(name) else NAME.clean(name), read_score(score))
            for name, score in cells
            if not (is_blank(name) and is_blank(score))
        ]


def _pairs(grid: Grid) -> list[tuple[int, int]]:
    """The columns of Player 1 and Score 1, Player 2 and Score 2, and so on."""
    numbered = {
        (role_of(match[3] or match[1]), match[2]): n
        for n, heading in enumerate(grid.headings)
        if (match := re.fullmatch(r"(\D+?) ?(\d)(?: (\D+))?", words(heading)))
    }
    return [
        (column, numbered["score", number])
        for (role, number), column in numbered.items()
        if role == "player" and ("score", number) in numbered
    ]


def _is_a_player(grid: Grid, column: int) -> bool:
    """Not a column of words, nor one that numbers the rows. One odd score does not decide it."""
    cells = [grid.at(row, column) for row in grid.rows] if grid.headings[column] else []
    counts_up = len(cells) > 2 and all(cell == str(n) for n, cell in enumerate(cells, 1))
    if counts_up and (column < grid.columns.get("date", 0) or len(cells) > 6):
        return False
    filled = [cell for cell in cells if not is_blank(cell)]
    scores = sum(bool(re.match(r"\W*\d|[¿?]+$", cell)) for cell in filled)
    return bool(filled) and scores >= len(filled) / 3
