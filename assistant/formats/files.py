"""JSON files, read with ijson so that only one game is in memory at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

import ijson

from assistant.formats.text import read_text
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_FILE_MB = 50
"""The largest upload. A command takes any size."""
MAX_FILE = MAX_FILE_MB * 1_000_000
MAX_GAMES = 250_000
MAX_DEPTH = 20
MAX_VALUES = 500_000
"""Keys, values and brackets, in one game or in the rest of the file. A full table has fewer."""
MAX_TEXT = 1_000_000
_CHARACTERS_A_VALUE = 20
_LINES_TOLD_APART = 20_000
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


@dataclass
class LongList:
    """Games, or a backup's other lists. Each pass reads the file, which must stay open."""

    file: IO[bytes]
    key: str
    length: int = 0

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        source = ijson.from_iter(block.encode() for block in _blocks(self.file))
        return islice(ijson.items(source, f"{self.key}.item", use_float=True), self.length)


def read_json(file: IO[bytes]) -> object:
    """The whole file is checked against the limits, but its long lists are left in it."""
    builder, events = ijson.ObjectBuilder(), _events(file)
    depth = size = 0
    key = ""
    for event, value in events:
        if event == "start_array" and depth == 1 and _is_long(key, builder.value):
            event, value = "list", LongList(file, key, _count_items(events))
        key = value if event == "map_key" else ""
        depth, size = depth + _STEPS.get(event, 0), size + _size(value)
        _check(depth, size)
        builder.event(event, value)
    return builder.value


def _is_long(key: str, outermost: dict[str, object]) -> bool:
    in_backup = key in ("players", "facts", "deleted") and outermost.get("kind") == "backup"
    return in_backup or key in ("games", "plays")


def _count_items(events: Iterator[tuple[str, Any]]) -> int:
    """It makes no call for a plain value, since a file may hold tens of millions."""
    depth, count, size = 2, 0, 0
    for event, value in events:
        if depth == 2:
            if event == "end_array":
                break
            count, size = count + 1, 0
            if count > MAX_GAMES:
                raise Malformed(Reason.TOO_MANY_GAMES, most=MAX_GAMES)
        size += 1
        if type(value) is str:
            size += len(value) // _CHARACTERS_A_VALUE
        elif event in _STEPS:
            depth += _STEPS[event]
        if depth > MAX_DEPTH or size > MAX_VALUES:
            _check(depth, size)
    return count


def _size(value: object) -> int:
    return 1 + len(value) // _CHARACTERS_A_VALUE if isinstance(value, str) else 1


def _check(depth: int, size: int) -> None:
    if depth > MAX_DEPTH:
        raise Malformed(Reason.TOO_DEEP, most=MAX_DEPTH)
    if size > MAX_VALUES:
        raise Malformed(Reason.TOO_MANY_VALUES)


def _events(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """ijson names no line, so it is fed one at a time for as long as that is cheap."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    line, unparsed, first, piece = 1, 0, "", ""
    try:
        for block in _blocks(file):
            for piece in block.splitlines(True) if line < _LINES_TOLD_APART else [block]:
                first = first or piece.strip()[:1]
                parser.send(piece.encode())
                unparsed = 0 if events else unparsed + len(piece)
                if unparsed > MAX_TEXT:
                    raise Malformed(Reason.TOO_MANY_VALUES)
                yield from events
                events.clear()
                line += piece.count("\n")
        if not first:
            raise Malformed(Reason.EMPTY_FILE)
    except (ijson.JSONError, ValueError):
        code = Reason.CURLY_QUOTES if "“" in piece else Reason.NOT_JSON
        raise Malformed(code if first in "{[" else Reason.TEXT_AROUND, line=line) from None
    try:
        parser.close()
    except ijson.JSONError:
        raise Malformed(Reason.CUT_SHORT, line=line) from None
    yield from events


def _blocks(file: IO[bytes]) -> Iterator[str]:
    """Mail clients turn indentation into no-break spaces, and old tools pad a file's end."""
    for block in read_text(file):
        if cleaned := block.replace("\u00a0", " ").rstrip("\x1a\0"):
            yield cleaned
