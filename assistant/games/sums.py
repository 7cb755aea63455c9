"""The one parser of typed scores: a whole number, or a sum of products such as 2×4+6."""

import math
import re
import unicodedata
from dataclasses import dataclass

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import MAX_POINTS

MAX_TERMS = 30
MAX_SUM_LENGTH = 400

_SIGNS = str.maketrans(dict.fromkeys("−–—‐", "-") | dict.fromkeys("xX*·✕", "×"))
_NUMBER = re.compile(r"(-?)([0-9]+)(?:[.,]([0-9]*))?")


@dataclass(frozen=True)
class Sum:
    text: str
    terms: tuple[int, ...]

    @property
    def value(self) -> int:
        return sum(self.terms)


def parse_sum(typed: str, *, worth: int | None = None) -> Sum | None:
    """Read a cell. A blank one is None, which is not zero.

    A sum that opens with + or × goes on from what the cell is `worth` by its cards.
    """
    text = _tidy(typed)
    if not text:
        return None
    if worth and text[0] in "+×":
        text = f"{worth}{text}"
    # A sign left hanging at the end is a sum that is still being typed.
    text = text.rstrip("+-×").removeprefix("+")
    if not text:
        raise Malformed(Reason.NO_NUMBER)
    terms = re.split(r"\+|(?<=[0-9.,])(?=-)", text)
    if len(terms) > MAX_TERMS:
        raise Malformed(Reason.TOO_MANY_TERMS, most=MAX_TERMS)
    factors = [[_number(factor) for factor in term.split("×")] for term in terms]
    values = tuple(_in_range(math.prod(term)) for term in factors)
    _in_range(sum(values))
    written = "+".join("×".join(map(str, term)) for term in factors).replace("+-", "-")
    return Sum(written, values)


def _tidy(typed: str) -> str:
    if len(typed) > MAX_SUM_LENGTH:
        raise Malformed(Reason.TOO_LONG, longest=MAX_SUM_LENGTH, length=len(typed))
    # Only full-width forms are folded: NFKC as a whole would read 2² as 22.
    text = "".join(
        unicodedata.normalize("NFKC", char) if "\uff01" <= char <= "\uff5e" else char
        for char in typed
    )
    text = "".join(str(unicodedata.decimal(char, char)) for char in text)
    # An x is a sign only among numbers.
    if re.search("[0-9]", text) or not re.search("[xX]", text):
        text = text.translate(_SIGNS)
    if stray := re.search(r"[^0-9+\-×.,\s]", text):
        raise Malformed(Reason.STRAY_CHARACTER, character=stray.group())
    if re.search(r"[0-9.,]\s+[0-9.,]", text):
        raise Malformed(Reason.MISSING_SIGN)
    return "".join(text.split())


def _number(text: str) -> int:
    match = _NUMBER.fullmatch(text)
    if not match:
        raise Malformed(Reason.NOT_WHOLE if "." in text or "," in text else Reason.MISPLACED_SIGN)
    sign, digits, decimals = match.groups(default="")
    # 1.000 is a thousand to half of our players, so it is never read as 1.
    if decimals.strip("0") or len(decimals) > 2:
        raise Malformed(Reason.NOT_WHOLE)
    return _in_range(int(sign + digits))


def _in_range(points: int) -> int:
    if abs(points) > MAX_POINTS:
        raise Malformed(Reason.OUT_OF_RANGE, low=-MAX_POINTS, high=MAX_POINTS)
    return points
