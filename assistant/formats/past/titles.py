"""What our games are called in other people's files, and what a title says of the rows under it."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from assistant.formats.past.dates import month_in, months, read_written, weekdays
from assistant.formats.past.values import words
from assistant.games import GAMES

BGG_IDS = {"carnuta": 457386}
"""Their numbers at BoardGameGeek. We know of none for Gatitos Glotones."""
_TRANSLATED = {"karnuta": "carnuta"}
_SPANISH_ROWS = {"dia": "day", "noche": "night", "comensales": "diners", "complementos": "sides"}
_SAYS_NO_GAME = re.compile(
    r"\d+\w{0,2}|(hoja|sheet|tabla|table)\d*|(partida|juego|punto|resultado|dato|nota|game|play"
    r"|score|point|result|note|record)s?|puntuacion(es)?|nuestr[ao]s?|mis?|de|del|la|las|el|los|al?"
    r"|y|en|mesa|liga|temporada|ano|registro|historial|marcador|familiar?|hoy|jugamos|otra|revancha"
    r"|fecha|our|my|the|of|and|in|on|board|night|league|season|year|log|family|today|tonight|we"
    r"|played|another|rematch|data|date|sep|primera|segunda|tercera|first|second|third|noche|tarde"
)
_YEAR = r"(?:,? (?:del? )?\d{4})?"
_DATES = [
    re.compile(rf"(?<![\w/.-])(?:{pattern})(?![\w/])", re.IGNORECASE)
    for pattern in (
        r"\d{1,4}[-/.](?:\d\d?|[a-z]{3})[-/.]\d{1,4}",
        rf"\d\d?(?:st|nd|rd|th)?[ /-](?:de |of )?[a-z]{{3,10}}\.?{_YEAR}",
        rf"[a-z]{{3,10}}\.? \d\d?(?:st|nd|rd|th)?{_YEAR}",
        r"\d\d?[-/.]\d\d?",
    )
]


class Section(NamedTuple):
    """What the titles above a row have said."""

    title: str = ""
    """The last that may name a game."""
    is_firm: bool = False
    """It stands where only a game's name would: over headings of its own, for example."""
    year: int | None = None
    month: str = ""
    date: str = ""
    number: int = 0
    """It rises with each title or heading. An empty cell repeats only one of its own section."""

    def under(self, text: str, *, stacked: bool) -> "Section":
        """`stacked` is for a title just below another, which it adds to."""
        section = self._replace(number=self.number + 1, date=self.date if stacked else "")
        if read_written(text):
            return section._replace(date=text)
        date, text = cut_date(text[:200])
        section = section._replace(date=date or section.date)
        if years := re.findall(r"\b(?:19|20)\d\d(?: ?[-/–] ?\d\d)?", text[:200]):
            one = len(years) == 1 and years[0].isdecimal()
            section = section._replace(year=int(years[0]) if one else None)
        section = section._replace(month=month_in(text) or self.month)
        if may_name_a_game(text) and (named_in(text) or not (stacked and named_in(self.title))):
            return section._replace(title=text, is_firm=False)
        return section


def game_called(title: str, bgg_id: str = "") -> str | None:
    """Gatitos and Carnuta (2nd edition) are ours. Gatitos Explosivos is not."""
    said = " ".join(_TRANSLATED.get(word, word) for word in words(title).split())
    for game in GAMES.values():
        named = said == game.id or f" {words(game.title)} " in f" {said} "
        if named or (game.id in BGG_IDS and bgg_id == str(BGG_IDS[game.id])):
            return game.id
    return None


@lru_cache(maxsize=256)
def named_in(text: str) -> str | None:
    """The one game of ours that a title or a remark speaks of."""
    said = f" {words(text)} "
    found = [game for game in GAMES if f" {game} " in said]
    if len(found) > 1:
        return None
    rest = [word for word in said.split() if not is_filler(word)]
    # Any word may come before Gatitos, but not after it.
    short = found and re.search(rf" {found[0]} (?:$|(?:en|con|at|with|\d+) )", said)
    return game_called(text) or game_called(" ".join(rest)) or (found[0] if short else None)


def cut_date(text: str) -> tuple[str, str]:
    """The date that it holds, if any, and the text with a colon in place of that."""
    for pattern in _DATES:
        for found in pattern.finditer(text):
            before = text[: found.start()]
            if read_written(found[0]) and _stands_as_a_date(found[0], before):
                before = " ".join(word for word in before.split() if words(word) not in weekdays())
                return found[0], f"{before}: {text[found.end() :]}"
    return "", text


def _stands_as_a_date(date: str, before: str) -> bool:
    """And not as scores, as in "Ana 12 Julio 9" or "Ana 12-9"."""
    if len(re.findall(r"\d+", date)) == 3 or re.search(r"\d{4}| de ", date):
        return True
    last = words(before).rpartition(" ")[2]
    is_apart = not last or is_filler(last) or named_in(before) or not before.strip()[-1].isalpha()
    return bool(is_apart) and (not re.search(r"\d", before) or before.endswith("(") or "/" in date)


def may_name_a_game(text: str) -> bool:
    return not all(map(is_filler, words(text).split()))


def is_filler(word: str) -> bool:
    return bool(_SAYS_NO_GAME.fullmatch(word)) or word in months() or word in weekdays()


def resembles_ours(title: str) -> bool:
    """Whether it may be one of ours, misspelt or cut short."""
    said = words(title)
    ours = [name for game in GAMES.values() for name in (game.id, words(game.title))]
    initials = ["".join(word[0] for word in name.split()) for name in ours]
    begun = any(name.startswith(said) for name in ours)
    return begun or said in initials or bool(get_close_matches(said, ours, cutoff=0.78))


def row_called(heading: str) -> str:
    """The id of a sheet's row, if this is what our CSV calls it by default."""
    return "".join(_SPANISH_ROWS.get(word, word) for word in words(heading).split())
