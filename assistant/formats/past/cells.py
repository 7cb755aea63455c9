"""A sheet's rows of cells, before anything is known of what they mean."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import islice

from assistant.formats.past.titles import Section
from assistant.formats.past.values import tidy
from assistant.formats.spreadsheet import as_typed
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000
MAX_CHARACTERS = 10_000_000

_SEPARATORS = "\t;,|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_BARE_VALUE = re.compile(r"\W?\d[\d\W]*")


class Fate(StrEnum):
    """What became of a row."""

    READ = auto()
    TITLE = auto()
    HEADINGS = auto()
    NO_GAME = auto()
    OTHER_GAME = auto()
    SKIPPED = auto()
    IN_DOUBT = auto()


@dataclass(slots=True, eq=False)
class Row:
    number: int
    """As a spreadsheet counts them."""
    cells: list[str]
    after_gap: bool = False
    unit: str = "row"
    """Or `column`, in a sheet that has been turned round."""
    section: Section = field(default_factory=Section)
    fate: Fate = Fate.READ
    overflows: bool = False
    """It has numbers beyond the last heading, as when a decimal comma has split a cell."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def check_size(rows: int, columns: int, cells: int) -> None:
    if columns > MAX_COLUMNS:
        raise Malformed(Reason.TOO_MANY_COLUMNS, most=MAX_COLUMNS)
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise Malformed(Reason.TOO_MANY_CELLS, most=MAX_ROWS, cells=MAX_CELLS)


def rows_of(lines: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """From numbered lines of cells, those that have something in them."""
    rows, gap, size, characters = [], False, 0, 0
    for number, raw in lines:
        size, characters = size + (len(raw) or 1), characters + sum(map(len, raw))
        if characters > MAX_CHARACTERS:
            raise Malformed(Reason.TOO_MANY_VALUES)
        cells = [cell and as_typed(tidy(cell)) for cell in raw]
        # A spreadsheet writes out every column that was ever formatted.
        while cells and not cells[-1]:
            cells.pop()
        # A line drawn across the sheet is as good as an empty one.
        is_empty = not any(cell.strip("-=:+_`─ ") for cell in cells)
        if not is_empty:
            rows.append(Row(number, cells, gap))
        gap = is_empty
        check_size(len(rows), len(cells), size)
    return rows


def lines_of(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def find_separator(text: str) -> str | None:
    """The one that leaves the most numbers in cells of their own, or else the most cells."""

    def merit(separator: str) -> tuple[int, int]:
        lines = (line.split(separator) for line in islice(lines_of(text[:65_536]), 200))
        cells = [cell.strip(' "\r\n') for line in lines if len(line) > 1 for cell in line]
        plain = (cell for cell in cells if not any(other in cell for other in "\t;|"))
        return sum(bool(_BARE_VALUE.fullmatch(cell)) for cell in plain), len(cells)

    best = max(_SEPARATORS, key=merit)
    return best if best in text else None


def read_csv(text: str, separator: str) -> list[Row]:
    check_size(0, 0, text.count(separator))
    # Typed by hand, a ditto mark would open a quotation.
    edge = f"[^{re.escape(separator)}\r\n ]"
    if '"' in text and not re.search(f'{edge} ?"|" ?{edge}', text):
        text = text.replace('"', "〃")
    return rows_of(_split(text, separator))


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for cells in csv.reader(lines_of(text), delimiter=separator, skipinitialspace=True):
            number += 1
            # A quote that is never closed would take the rows after it into one cell.
            if any(_swallows_rows(cell, separator) for cell in cells if "\n" in cell):
                raise csv.Error
            yield number, cells
    except csv.Error:
        raise Malformed(Reason.BROKEN_ROW, number=max(number, 1)) from None


def _swallows_rows(cell: str, separator: str) -> bool:
    lines = cell.split("\n")[1:]
    return any(
        line.count(separator) > 1 and re.search(r"\d[-/.]\d\d?[-/.]\d", line) for line in lines
    )
