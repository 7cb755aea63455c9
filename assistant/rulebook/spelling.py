"""From typed text to plain words, and how far a typo is from a word."""

import re
import unicodedata

_APOSTROPHES = re.compile("['’´`]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    return _ACCENTS.sub("", letters)


def words(text: str) -> list[str]:
    """Runs of letters and digits. Everything else only separates them."""
    return re.findall(r"[^\W_]+", fold(text))


def within_slips(typed: str, word: str, slips: int) -> bool:
    """Whether that many missing, extra, wrong or swapped letters explain the difference."""
    if abs(len(typed) - len(word)) > slips:
        return False
    while typed and word and typed[0] == word[0]:
        typed, word = typed[1:], word[1:]
    if not typed or not word:
        return True
    if slips == 0:
        return False
    repairs = [(typed, word[1:]), (typed[1:], word), (typed[1:], word[1:])]
    if typed[:2] == word[1::-1]:
        repairs.append((typed[2:], word[2:]))
    return any(within_slips(left, right, slips - 1) for left, right in repairs)
