"""From the bytes of a file to JSON values, whatever an editor or a mail client did to them."""

import json
import re
from dataclasses import dataclass
from typing import IO, Any

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_FILE_MB = 50
MAX_FILE = MAX_FILE_MB * 1_000_000
MAX_DEPTH = 20
# A real 50 MB backup stays under these. Past them, parsing alone would take hundreds of MB.
MAX_MARKS = {",": 4_000_000, "{": 1_500_000, "[": 1_000_000}


@dataclass(frozen=True)
class Packed:
    """A record kept as text until its turn comes, so that a large backup fits in memory."""

    text: str
    depth: int


def unpacked(raw: object) -> object:
    return json.loads(raw.text) if isinstance(raw, Packed) else raw


def read_json(file: IO[bytes]) -> object:
    try:
        return unpacked(_parse(_decode(file.read(MAX_FILE + 1))))
    except MemoryError:
        raise Malformed(Reason.OUT_OF_MEMORY) from None


def _decode(content: bytes) -> str:
    if len(content) > MAX_FILE:
        raise Malformed(Reason.FILE_TOO_BIG, most=MAX_FILE_MB)
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        # Notepad's "ANSI". With any real UTF-8 in it, the file is damaged instead.
        if encoding == "utf-8" and content.decode(encoding, "ignore").isascii():
            text = content.decode("cp1252", "replace")
            if "\ufffd" not in text and "\0" not in text:
                return text
        raise Malformed(Reason.NOT_TEXT, byte=error.start + 1) from None


def _parse(text: str) -> object:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if not text or text.isspace():
        raise Malformed(Reason.EMPTY_FILE)
    if re.match(r"\s*(\[\s*){21}", text):
        raise Malformed(Reason.TOO_DEEP, most=MAX_DEPTH)
    if any(text.count(mark) > most for mark, most in MAX_MARKS.items()):
        raise Malformed(Reason.TOO_MANY_VALUES)
    try:
        # A mail client turns indentation into no-break spaces.
        text = re.sub(r"(?m)^[ \t]*\u00a0[ \t\u00a0]*", "", text) if "\u00a0" in text else text
        raw = json.loads(text, object_hook=_pack)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        code = Reason.CUT_SHORT if cut_short else Reason.NOT_JSON
        code = Reason.CURLY_QUOTES if text[error.pos : error.pos + 1] in ("“", "”") else code
        stray = error.msg == "Extra data" or not text[: error.pos].strip()
        code = Reason.TEXT_AROUND if stray else code
        raise Malformed(code, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Malformed(Reason.TOO_DEEP, most=MAX_DEPTH) from None
    except ValueError:
        raise Malformed(Reason.HUGE_NUMBER) from None
    _depth(raw, MAX_DEPTH)
    return raw


def _pack(raw: dict[str, Any]) -> object:
    if "moves" not in raw:
        return raw
    depth = _depth(raw, MAX_DEPTH)
    try:
        return Packed(json.dumps(raw, separators=(",", ":")), depth)
    except TypeError:
        raise Malformed(Reason.RECORD_IN_RECORD) from None


def _depth(raw: object, room: int) -> int:
    if isinstance(raw, Packed):
        depth = raw.depth
    elif isinstance(raw, dict | list):
        items = (raw.values() if isinstance(raw, dict) else raw) if room else ()
        nested = (item for item in items if isinstance(item, dict | list | Packed))
        depth = 1 + max((_depth(item, room - 1) for item in nested), default=0)
    else:
        depth = 0
    if depth > room:
        raise Malformed(Reason.TOO_DEEP, most=MAX_DEPTH)
    return depth
