"""Names and scores in one run of text, such as "Carnuta: Ana 62*, Luis 59 (close one)"."""

import re
from collections.abc import Container
from typing import NamedTuple

from assistant.formats.past.headings import is_figure
from assistant.formats.past.titles import is_filler, named_in
from assistant.formats.past.values import STARS, words
from assistant.games.values import folded

_LONGEST = 1000
_SCORE = re.compile(
    r"(?P<other>\d+:\d\d|\d+ ?(?:min\w*|h|horas?|hours?|[ap]m)\b"
    r"|\d\.?(?:[º°ª]|st|nd|rd|th)|\d\)(?= ))"
    r"|(?:(?<=\s)[-−])?\d+(?:[-+/.,=]\d+)*(?: ?(?:pts?|points|puntos|p)\b)?"
    rf"(?: ?[{STARS}]\ufe0f?| ?\((?:\d\D{{1,3}}|[wWgG]|won|winner|gan\w+)\))*|(?<=[\s:])\?(?!\?)",
)
_BREAK = re.compile(r"[:;,|/()\[\]!=>→•·–—]|\s-|-\s|(?<=\w\w)\.\s|\s(?:y|e|and|vs\.?|v|&)\s")
_LINKS = {"con", "with", "got", "scored", "had", "hizo", "saco", "gano", "gana", "won", "wins"}
_WITHIN_A_NAME = {"de", "del", "la"}
_NO_NAMES = {"at", "to", "by", "for", "is", "or", "por", "para", "son", "o", "que", "un", "una"}
_FACE_TO_FACE = re.compile(r"(?<=[^\W\d]) (\d+) ?[-–] ?(\d+) ([^\W\d]+)(?=$|[,.;!]| \()")
_BEAT = re.compile(
    r" (?:beats?|gan[aó] a|venci[oó] a) ([^\W\d]+),? (?:por )?(\d+) ?(?:[-–]|a|to) ?(\d+)"
)
_SCORE_FIRST = re.compile(
    r"(?<![\w/.-])(\d{1,3}) (?:para |for )?([A-ZÀ-Ý][^\W\d]*(?: [A-ZÀ-Ý]\w+)?)"
)


class Results(NamedTuple):
    lead: str
    """What comes before the first name."""
    scores: list[tuple[str, str]]
    rest: str
    """All else."""
    has_strays: bool
    """The rest has a number that may be someone's score."""


def read_results(text: str, known: Container[str] = ()) -> Results:
    """`known` holds folded names, which show where one begins."""
    text = _names_first(text[:_LONGEST], known)
    scores: list[tuple[str, str]] = []
    lead, rest, at, has_strays = "", "", 0, False
    for score in _SCORE.finditer(text):
        before, at = text[at : score.start()], score.end()
        other, name = _split_name(before, known, is_first=not scores)
        if score["other"] or not name or (is_figure(name) and folded(name) not in known):
            has_strays |= bool(scores) and not (score["other"] or name)
            rest += before + score[0]
            continue
        crowned = re.search(rf"[{STARS[1:]}]", before)
        won = crowned or re.search(r"\b(?:gan[oóa]|won|wins)\b", before, re.IGNORECASE)
        if scores:
            rest += other if re.search(r"\w{4}", other) else ""
        else:
            lead, rest = rest + other, ""
        scores.append((name, score[0] + "*" * bool(won)))
    return Results(_trimmed(lead), scores, _trimmed(rest + text[at:]), has_strays)


def _names_first(text: str, known: Container[str]) -> str:
    """Of "Ana 62-59 Luis", "Ana beat Luis 62-59" and "62 Ana, 59 Luis"."""
    text = _BEAT.sub(r" \2*, \1 \3", _FACE_TO_FACE.sub(r" \1, \3 \2", text))
    pairs = list(_SCORE_FIRST.finditer(text))
    if len(pairs) < 2 or re.match(r"\W*\d", text[pairs[-1].end() :]):
        return text
    is_every_number = len(pairs) == len(re.findall(r"\d+", text))
    # In "Ana 62 Luis 59 Bravo", the first number has its name already.
    named = _split_name(text[: pairs[0].start()], known, is_first=True)[1]
    is_title = text[: pairs[0].start()].rstrip().endswith(":") and folded(named) not in known
    return (
        _SCORE_FIRST.sub(r"\2 \1,", text) if not named or (is_title and is_every_number) else text
    )


def _split_name(text: str, known: Container[str], *, is_first: bool) -> tuple[str, str]:
    """The name that it ends in, after whatever comes before that."""
    text = re.sub(r"[^\w.]+$", "", text)
    *earlier, last = _BREAK.split(f" {text}")
    parts = last.split()
    while parts and words(parts[-1]) in _LINKS:
        parts.pop()
    parts = [part for each in parts if (part := re.sub(r"^\W+|[^\w.]+$", "", each))]
    endings = (" ".join(parts[-count:]) for count in (4, 3, 2, 1))
    name = next((each for each in endings if folded(each) in known), "")
    # Only a game's title runs into a name, and only if no title came before.
    may_be_cut = is_first and not words("".join(earlier))
    if parts and not (name and may_be_cut) and not _is_no_name(parts[-1]):
        start = len(parts) - 1
        while start and parts[-1][0].isupper() and _goes_on(parts[start - 1]):
            start -= 1
        while parts[start] in _WITHIN_A_NAME:
            start += 1
        name = max(name, " ".join(parts[start:]), key=len)
    return (text[: max(text.rfind(name), 0)] if name else text), name


def _is_no_name(word: str) -> bool:
    is_small = word.islower() and (is_filler(words(word)) or words(word) in _NO_NAMES)
    return is_small or not words(word) or bool(named_in(word)) or words(word) == "glotones"


def _goes_on(word: str) -> bool:
    is_other = _is_no_name(word) or is_filler(words(word)) or words(word) in _LINKS
    return word in _WITHIN_A_NAME or (word[0].isupper() and not is_other)


def _trimmed(text: str) -> str:
    return " ".join(text.split()).strip(" ,;:.-–—|=>")
