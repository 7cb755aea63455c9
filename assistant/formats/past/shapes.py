"""Sheets that do not run down the page, rearranged so that they do."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from assistant.formats.past.cells import MAX_COLUMNS, Fate, Row, check_size
from assistant.formats.past.grid import Grid, date_column, is_date, is_headings, is_value
from assistant.formats.past.headings import Role, numbered_role, role_of
from assistant.games import GAMES

_TOP = 30
_TITLES = "|".join(re.escape(name) for game in GAMES.values() for name in (game.title, game.id))
_GAME_AND_NAME = re.compile(rf"(?P<game>{_TITLES})\W+(?!glotones$)(?P<name>\D+)", re.IGNORECASE)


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
    if any(
        is_date(row.at(labels)) or (is_headings(row) and date_column(row) is not None)
        for row in top
    ):
        return rows
    for heads_a_pad in (_has_dates_across, _has_games_across):
        found = [n for n, row in enumerate(wide) if heads_a_pad(row, labels)]
        if found and found[0] < 4:
            break
    else:
        return rows
    # Names across the page and under a date are one game's pad, which needs no turning.
    if any(is_headings(row) and not row.at(labels) for row in wide[found[0] + 1 :][:1]):
        return rows
    starts = {wide[n - found[0]] for n in found}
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


def _has_games_across(row: Row, labels: int) -> bool:
    numbered = (numbered_role(cell) for cell in row.cells[labels + 1 :])
    return sum(role in (Role.GAME, Role.NUMBER) for role in numbered) > 1


def one_game_a_row(grid: Grid) -> Grid:
    """Where each game has columns of its own, headed like "Carnuta: Ana" and "Gatitos: Ana"."""
    split = [_GAME_AND_NAME.fullmatch(heading) for heading in grid.headings]
    if sum(map(bool, split)) < 2 or Role.NAME in map(role_of, grid.headings):
        return grid
    headings = [
        match["name"] if match else old for match, old in zip(split, grid.headings, strict=True)
    ]
    games = {n: match["game"].title() for n, match in enumerate(split) if match}
    kept = [n for n, name in enumerate(headings) if n not in games or headings.index(name) == n]
    rows = []
    for row in grid.rows:
        played = dict.fromkeys(game for n, game in games.items() if row.at(n))
        for game in played if row.fate is Fate.READ else ():
            own = {headings[n]: row.at(n) for n in games if games[n] == game}
            cells = [own.get(headings[n], "") if n in games else row.at(n) for n in kept]
            rows.append(replace(row, cells=[game, *cells]))
        rows += [] if played and row.fate is Fate.READ else [replace(row, cells=["", *row.cells])]
    return Grid(["", *(headings[n] for n in kept)], rows, len(kept) + 1)


def _turn(pad: list[Row], labels: int) -> Iterator[Row]:
    for column in range(labels, max((len(row.cells) for row in pad), default=0)):
        cells = [row.at(column) for row in pad]
        if column == labels:
            # The corner says "Player" of the names below it, and nothing of the dates beside it.
            cells = ["" if role_of(cell) is Role.NAME else cell for cell in cells]
        if any(cells):
            yield Row(column + 1, cells, after_gap=column == labels, unit="column")
