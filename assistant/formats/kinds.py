"""Telling what kind of file an import has been given, by its content and never by its name."""

import io
import re
from functools import partial
from typing import IO

from assistant.formats.backup import Contents, read_contents
from assistant.formats.files import read_json
from assistant.formats.past import bgstats
from assistant.formats.past.doubts import Answers
from assistant.formats.past.plays import PastPlays
from assistant.formats.past.sheets import read_rows, read_text_sheet
from assistant.formats.text import BLOCK, read_text
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_PAST_MB = 10
"""Unlike a backup, a file of past plays is in memory all at once."""
MAX_PAST = MAX_PAST_MB * 1_000_000

_WORKBOOK = re.compile(rb"PK\x03\x04.*?xl/", re.DOTALL)
_JSON = re.compile(r'\{|\[\s*[\[{"\]]|\[[\d\s,]*\]\s*$|[^{;,\t]*\{\s*["“]')
_SIGNATURES = {
    "workbook": rb"PK\x03\x04.*?(opendocument\.spreadsheet|Index/\S+\.iwa)|\xd0\xcf\x11\xe0",
    "document": rb"PK\x03\x04.*?(word/|opendocument\.text)|\{\\rtf",
    "archive": rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
    "pdf": rb"%PDF-",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp",
    "database": rb"SQLite format 3\0",
}


def read_any(file: IO[bytes], answers: Answers | None = None) -> Contents | PastPlays:
    """One of our own JSON files, or past plays. `file` must be seekable, and stay open."""
    answers = answers or Answers()
    try:
        found = _read(file, answers)
    except MemoryError:
        raise Malformed(Reason.OUT_OF_MEMORY) from None
    if isinstance(found, PastPlays) and not found.grid:
        if found.is_empty:
            raise Malformed(Reason.NO_PLAYS)
        found.doubts.answers = answers
    return found


def _refuse_other_kinds(opening: bytes) -> None:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, opening, re.DOTALL):
            raise Malformed(Reason.OTHER_KIND_OF_FILE, kind=kind)


def _read(file: IO[bytes], answers: Answers) -> Contents | PastPlays:
    file.seek(0)
    if _WORKBOOK.match(signature := file.read(BLOCK)):
        _check_size(file)
        # Imported here, so that a phone does not load the library at every start.
        from assistant.formats.past.workbook import read_workbook

        return read_rows(read_workbook(file), answers)
    _refuse_other_kinds(signature)
    opening = next(read_text(file), "").lstrip("\u00a0 \t\r\n")
    if opening.startswith(("<", "This XML file", "Este fichero XML", "Este archivo XML")):
        return _read_markup(file, opening)
    if opening and not _JSON.match(opening):
        return read_text_sheet(_whole_text(file), answers)
    raw = read_json(file)
    if isinstance(raw, dict) and bgstats.is_export(raw):
        _check_size(file)
        return bgstats.read_export(raw)
    return read_contents(raw)


def _read_markup(file: IO[bytes], opening: str) -> PastPlays:
    if "urn:schemas-microsoft-com:office:" in opening:
        raise Malformed(Reason.OTHER_KIND_OF_FILE, kind="workbook")
    if re.search(r"<(!doctype html|html|table)\b", opening, re.IGNORECASE):
        raise Malformed(Reason.OTHER_KIND_OF_FILE, kind="page")
    # Imported here, so that a phone does not load an XML parser at every start.
    from assistant.formats.past import bgg

    _check_size(file)
    return bgg.read_plays(partial(read_text, file))


def _whole_text(file: IO[bytes]) -> str:
    _check_size(file)
    return "".join(read_text(file))


def _check_size(file: IO[bytes]) -> None:
    if file.seek(0, io.SEEK_END) > MAX_PAST:
        raise Malformed(Reason.PLAYS_TOO_BIG, most=MAX_PAST_MB)
