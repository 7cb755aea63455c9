"""A sheet's rows, lined up under one set of headings, each with what the titles above it say."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from assistant.formats.past.cells import Fate, Row, check_size
from assistant.formats.past.dates import read_written
from assistant.formats.past.headings import Role, role_of
from assistant.formats.past.titles import Section, named_in
from assistant.games.values import folded

_NUMBER = re.compile(r"\W?\d(?!\.?[º°ª]|st|nd|rd|th|er)|[¿?]+$")


@dataclass
class Grid:
    headings: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    """All that have something in them, titles included."""
    first_width: int = 0
    """The columns after these were added by headings further down."""
    roles: list[Role] | None = None
    """Known from the start, where it was made from lines of text."""

    @property
    def body(self) -> list[Row]:
        return [row for row in self.rows if row.fate is Fate.READ]


def is_date(cell: str) -> bool:
    return bool(re.search(r"\d", cell) and read_written(cell))


def is_value(cell: str) -> bool:
    return bool(_NUMBER.match(cell)) or is_date(cell)


def is_headings(row: Row) -> bool:
    """Whether it could be: it has several words, and no score or date."""
    return len(row.filled) > 1 and not any(map(is_value, row.filled))


def date_column(row: Row) -> int | None:
    return next((n for n, cell in enumerate(row.cells) if role_of(cell) is Role.DATE), None)


def lay_out(rows: list[Row]) -> Grid | None:
    """None if there are no headings."""
    grid, section = Grid(rows=rows), Section()
    columns: dict[tuple[str, int], int] = {}
    moved: list[int] = []
    margin, stacked = 0, False
    for index, row in enumerate(rows):
        if row.fate is Fate.HEADINGS:
            continue
        if headings := _headings(rows, index, grid.headings):
            for key, heading in zip(_keys(headings), headings, strict=True):
                if columns.setdefault(key, len(grid.headings)) == len(grid.headings):
                    grid.headings.append(heading)
            moved = [columns[key] for key in _keys(headings)]
            grid.first_width = grid.first_width or len(headings)
            margin = next(n for n, heading in enumerate(headings) if heading)
            section = section._replace(number=section.number + 1, is_firm=stacked)
            row.fate = Fate.HEADINGS
        elif not moved or _is_title(row, margin):
            section = section.under(" ".join(row.filled), stacked=stacked)
            row.fate = Fate.TITLE
        else:
            _line_up(row, moved, len(grid.headings))
        check_size(0, len(grid.headings), len(grid.headings) * len(rows))
        row.section, stacked = section, row.fate is Fate.TITLE
    if not moved:
        return None
    grid.headings += [""] * (max((len(row.cells) for row in grid.body), default=0) - len(columns))
    check_size(0, len(grid.headings), len(grid.headings) * len(rows))
    return grid


def _line_up(row: Row, moved: list[int], width: int) -> None:
    """Headings come again where two sheets were joined, maybe with other players."""
    found, beyond = dict(zip(moved, row.cells, strict=False)), row.cells[len(moved) :]
    row.cells = [found.get(column, "") for column in range(width)]
    row.overflows = len(beyond) == 1 and f"{row.cells[moved[-1]]}{beyond[0]}".isdecimal()
    row.cells += beyond if width == len(moved) else []


def _is_title(row: Row, margin: int) -> bool:
    if len(row.filled) > 1:
        # As in "Game:" beside "Carnuta".
        return len(row.filled) == 2 and role_of(row.filled[0]) in (Role.GAME, Role.DATE)
    (text,) = row.filled
    return row.after_gap or any(row.cells[: margin + 1]) or bool(named_in(text))


def _headings(rows: list[Row], index: int, earlier: list[str]) -> list[str] | None:
    row = rows[index]
    if not is_headings(row) or (role_of(row.filled[0]) is Role.GAME and named_in(row.filled[1])):
        return None
    below = next((each for each in rows[index + 1 : index + 6] if len(each.filled) > 1), None)
    dated = date_column(row)
    if below and is_headings(below):
        repeats = len(set(below.filled)) < len(below.filled) and not all(row.cells[:1])
        if repeats or (dated is not None and below.at(dated) in ("", row.at(dated))):
            below.fate = Fate.HEADINGS
            return list(_joined(row.cells, below.cells))
        return row.cells if dated is not None and date_column(below) is None else None
    again = len({*map(folded, row.filled)} & {*map(folded, earlier)}) > len(row.filled) / 2
    apart = not earlier or row.after_gap or rows[index - 1].fate is Fate.TITLE
    return row.cells if dated is not None or again or (apart and below) else None


def _joined(upper: list[str], lower: list[str]) -> Iterator[str]:
    """Two rows of headings as one. An upper cell is merged across the empty ones after it."""
    over = ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        over = top or over
        if not bottom or top == bottom:
            yield top
        else:
            yield f"{over}: {bottom}" if over and not role_of(over) else bottom


def _keys(headings: list[str]) -> Iterator[tuple[str, int]]:
    """Date and Fecha are one column. Headings that are alike are told apart by their order."""
    seen: Counter[str] = Counter()
    for heading in headings:
        key = role_of(heading) or folded(heading)
        seen[key] += 1
        yield key, seen[key]
