"""From the bytes of a file to JSON values, whatever an editor or a mail client did to them."""

from collections.abc import Iterator
from typing import IO

from assistant.formats.scanner import Scanner
from assistant.formats.spool import Spool
from assistant.formats.text import read_text
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_FILE_MB = 500
"""The largest upload, which fills the server's disk before it is read. A command takes any size."""
MAX_FILE = MAX_FILE_MB * 1_000_000
MAX_GAMES = 250_000


def read_json(file: IO[bytes]) -> object:
    """`games` and `plays` come as Spools, so the file may be closed, and be of any size."""
    scanner = Scanner(read_text(file))
    try:
        if not (first := scanner.peek()):
            raise Malformed(Reason.EMPTY_FILE)
        raw = _outermost(scanner) if first == "{" else scanner.value(0)
        scanner.end()
    except MemoryError:
        raise Malformed(Reason.OUT_OF_MEMORY) from None
    return raw


def _outermost(scanner: Scanner) -> dict[str, object]:
    raw: dict[str, object] = {}
    for key in scanner.keys():  # noqa: SIM118
        is_games = key in ("games", "plays") and key not in raw and scanner.peek() == "["
        raw[key] = Spool(_games(scanner)) if is_games else scanner.value(1)
    return raw


def _games(scanner: Scanner) -> Iterator[object]:
    for index, _ in enumerate(scanner.items()):
        if index == MAX_GAMES:
            raise Malformed(Reason.TOO_MANY_GAMES, most=MAX_GAMES)
        yield scanner.part(2)
