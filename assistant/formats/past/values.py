"""Scores, ticks and durations, as people and their spreadsheets write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from assistant.codec import shown
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.sums import parse_sum

_UNKNOWN = re.compile(r"[¿?]+|unknown|desconocid[oa]|no se sabe")
NOT_AVAILABLE = re.compile(r"#?n/?[ad]|null|none|nan", re.IGNORECASE)
_NOTHING = re.compile(rf"[-–—]*|dnp|no jug[oó]|did not play|absent|ausente|{NOT_AVAILABLE.pattern}")
_SCIENTIFIC = re.compile(r"-?\d([.,]\d{1,15})?e[+-]\d\d")
_POINTS = re.compile(r"['=]?\"?(.*?\d)\"?\s*(?:pts?|points?|puntos?|p|vp|pv)?\.?")
_DITTO = re.compile(r"[\"“”„〃″»↑^]|''|,,|[ií]d(em|\.)|ditto|same|igual|lo mismo|mismo d[ií]a")
STARS = "*★⭐🏆👑🥇"
_STAR = re.compile(rf"[{STARS}]\ufe0f?|\((?:w|g|win|won|winner|gan[oóa]|ganadora?)!?\)")
_ORDINAL = re.compile(r"\(?(?<![\d.,])([1-8])(?:\.?[º°ª]|st|nd|rd|th)\)?")
_DURATION = re.compile(r"(?:(\d{1,2}) ?[h:] ?)?(\d{1,4})?(?:[.,]0+|:00)? ?(?:m|min\w*|')?\.?")
_YES = {"1", "y", "yes", "s", "si", "true", "t", "verdadero", "v", "x", "w", "win", "won", "winner"}
_YES |= {"gano", "gana", "ganador", "ganadora", "victoria", "*", "✓", "✔", "✅", "🏆", "👑"}
_NO = {"", "0", "n", "no", "false", "f", "falso", "l", "loss", "lost", "perdio", "derrota"}


def tidy(cell: str) -> str:
    """On one line, without the spaces and the invisible marks that come with pasting."""
    line = " ".join(unicodedata.normalize("NFC", cell).split())
    return line.strip("\ufeff\u200b\u200e\u200f\x1a\0 ")


@lru_cache(maxsize=1024)
def words(text: str) -> str:
    """In lower case, without accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text[:200].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", plain)))


def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell.lower()))


def read_score(cell: str) -> int | None:
    """None for one that is not known."""
    if is_blank(cell) or _UNKNOWN.fullmatch(cell.lower()):
        return None
    if _SCIENTIFIC.fullmatch(cell.lower()):
        cell = f"{float(cell.replace(',', '.')):g}"
    try:
        # It must end in a digit: to `parse_sum`, 5- is a sum half typed, and here it may be -5.
        if (match := _POINTS.fullmatch(cell[:401].lower())) and (total := parse_sum(match[1])):
            return total.value
    except Malformed:
        pass
    raise Malformed(Reason.NOT_A_SCORE, value=shown(cell))


class Scored(NamedTuple):
    points: int | None
    starred: bool = False
    rank: int | None = None


@lru_cache(maxsize=1024)
def read_plain_score(cell: str) -> Scored:
    """As it is written by hand: 62, 62*, 62 (1º) or 30+32. But 62-41 may be two scores."""
    text, stars = _STAR.subn("", re.sub(r"(?<=\d) ?\* ?(?=\d)", "x", cell[:401].lower()))
    ordinal = _ORDINAL.search(text)
    text = _ORDINAL.sub("", text, count=1).strip().rstrip("!")
    terms, _, total = text.lstrip("'=").partition("=")
    try:
        points = read_score(terms.strip())
        if total and read_score(total.strip()) != points:
            raise Malformed(Reason.NOT_A_SCORE)
    except Malformed:
        raise Malformed(Reason.NOT_A_SCORE, value=shown(cell)) from None
    if "+" not in text and re.search(r"\d ?[-−–—x×*]", text):
        raise Malformed(Reason.NOT_A_SCORE, value=shown(cell))
    return Scored(points, bool(stars), int(ordinal[1]) if ordinal else None)


def plain_points(cell: str) -> int | None:
    """None for any cell that is not plainly a known score."""
    try:
        return read_plain_score(cell).points
    except Malformed:
        return None


def is_ditto(cell: str) -> bool:
    return bool(_DITTO.fullmatch(cell.lower()))


def read_tick(cell: str) -> bool | None:
    """None for what is neither a yes nor a no."""
    said = words(re.sub(r"[.,]0+$", "", cell)) or cell[:1]
    return True if said in _YES else False if said in _NO or is_blank(cell) else None


def read_minutes(cell: str) -> int | None:
    """Of 25, 25 min, 1h 05 or 0:25. None for anything else."""
    match = _DURATION.fullmatch(cell.lower())
    return 60 * int(match[1] or 0) + int(match[2] or 0) if match else None
