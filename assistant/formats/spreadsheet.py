"""CSV that opens as it should with a double click."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

# A spreadsheet splits on its own language's list separator. A `sep=` line would serve both,
# but Excel then ignores the byte order mark and breaks the accents.
SEPARATORS = {"en": ",", "es": ";"}
_FORMULA = re.compile(r"(?:^|[,;][ \"]*)(?=[=+@-])")
_DISARMED = re.compile(r"(^|[,;][ \"]*)'(?=[=+@-])")


def write_csv(rows: Iterable[Sequence[str | int | None]], language: str) -> Iterator[str]:
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        writer = csv.writer(line, delimiter=SEPARATORS[language], quoting=csv.QUOTE_MINIMAL)
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()


def as_typed(cell: str) -> str:
    """A cell that we wrote, without the apostrophes that we added."""
    return _DISARMED.sub(r"\1", cell)


def _as_text(cell: str) -> str:
    """An apostrophe keeps what players typed from running as a formula.

    It also goes after either separator, for a file opened in the other language's spreadsheet.
    """
    return _FORMULA.sub(r"\g<0>'", cell)
