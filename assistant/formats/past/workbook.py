"""An .xlsx workbook as one sheet: each visible worksheet in turn, under its name."""

import re
from collections.abc import Iterator
from datetime import time, timedelta
from typing import IO
from zipfile import ZipFile

from openpyxl import load_workbook

from assistant.formats.past.cells import Row, rows_of
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_UNPACKED = 10_000_000
MAX_ELEMENTS = 100_000
"""A cell takes two. The library may make an object of each."""
MAX_SHEETS = 30
_MAX_PARTS = 1000


def read_workbook(file: IO[bytes]) -> list[Row]:
    try:
        _check_size(file)
        return rows_of(_lines(file))
    except Malformed:
        raise
    # The library has no error of its own for a damaged file.
    except Exception:
        raise Malformed(Reason.DAMAGED_WORKBOOK) from None


def _check_size(file: IO[bytes]) -> None:
    too_big = Malformed(Reason.WORKBOOK_TOO_BIG, cells=MAX_ELEMENTS // 2, sheets=MAX_SHEETS)
    with ZipFile(file) as archive:
        parts = archive.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise too_big
        content = b"".join(archive.open(part).read(part.file_size) for part in parts)
    sheets = len(re.findall(rb"[<:]sheet\s", content))
    if content.count(b"<") - content.count(b"</") > MAX_ELEMENTS or sheets > MAX_SHEETS:
        raise too_big


def _lines(file: IO[bytes]) -> Iterator[tuple[int, list[str]]]:
    book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield 0, []
            yield 0, [sheet.title]
            # Some programs state a wrong size.
            sheet.reset_dimensions()
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                yield number, [_text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, timedelta):
        return str(round(value.total_seconds() / 60))
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return "" if value is None else str(value)
