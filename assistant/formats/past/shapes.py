"""Sheets that do not run down the page, rearranged so that they do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from assistant.formats.past.cells import MAX_COLUMNS, Row, check_size
from assistant.formats.past.grid import date_column, is_date, is_headings, is_value
from assistant.formats.past.headings import Role, role_of

_TOP = 30


def stacked(rows: list[Row]) -> list[Row]:
    """Tables that stand side by side, one under the other."""
    for row in filter(is_headings, rows[:_TOP]):
        if (first := date_column(row)) is not None:
            dates = [n for n, cell in enumerate(row.cells) if cell == row.cells[first]]
            before = sum(map(bool, row.cells[:first]))
            # A player's "Day" points are no table.
            if len(dates) > 1 and any(is_date(each.at(dates[1])) for each in rows[:_TOP]):
                check_size(len(rows) * len(dates), 0, 0)
                edges = pairwise([0, *(n - before for n in dates[1:]), MAX_COLUMNS])
                parts = (replace(r, cells=r.cells[a:b]) for a, b in edges for r in rows)
                return [part for part in parts if part.filled]
    return rows


def turned(rows: list[Row]) -> list[Row]:
    """A sheet with a column for each game, as on a paper pad, gets a row for each."""
    wide = [row for row in rows if len(row.filled) > 1 or _has_dates_across(row, 0)]
    top = wide[:_TOP]
    labels = min((row.cells.index(row.filled[0]) for row in top), default=0)
    first = next((n for n, row in enumerate(top[:4]) if _has_dates_across(row, labels)), None)
    if first is None or any(
        is_date(row.at(labels)) or (is_headings(row) and date_column(row) is not None)
        for row in top
    ):
        return rows
    starts = {
        wide[n - first]
        for n, row in enumerate(wide)
        if n >= first and _has_dates_across(row, labels)
    }
    result: list[Row] = []
    pad: list[Row] = []
    titles: list[Row] = []
    for row in rows:
        if row in starts:
            result += [*_turn(pad, labels), *titles]
            pad, titles = [row], []
        elif len(row.filled) > 1:
            pad, titles = [*pad, row], []
            check_size(0, len(pad), 0)
        else:
            titles.append(row)
        check_size(len(result), 0, 0)
    return [*result, *_turn(pad, labels)]


def _has_dates_across(row: Row, labels: int) -> bool:
    values = [cell for cell in row.cells[labels + 1 :] if is_value(cell)]
    return bool(values) and all(map(is_date, values))


def _turn(pad: list[Row], labels: int) -> Iterator[Row]:
    for column in range(labels, max((len(row.cells) for row in pad), default=0)):
        cells = [row.at(column) for row in pad]
        if column == labels:
            # The corner says "Player" of the names below it, and nothing of the dates beside it.
            cells = ["" if role_of(cell) is Role.NAME else cell for cell in cells]
        if any(cells):
            yield Row(column + 1, cells, after_gap=column == labels, unit="column")
