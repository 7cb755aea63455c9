"""The one Jinja environment, for pages and for the terminal alike."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from typing import Any

from babel.dates import format_date, format_time
from babel.numbers import format_decimal
from jinja2 import FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from assistant import clock
from assistant.games import GAMES
from assistant.resources import TEMPLATES
from assistant.words.fast_jinja import FastEnvironment
from assistant.words.language import _, language, markup, plural_markup

environment = FastEnvironment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.do"],
)


@cache
def macros(template: str) -> Any:
    return environment.get_template(template).module


def per_language(template: str) -> Markup:
    """A template that depends on nothing but the language, rendered once for each."""
    return _rendered(template, language.get())


@cache
def _rendered(template: str, _language: str) -> Markup:
    return Markup(environment.get_template(template).render())


def words_of(game: str) -> Any:
    """A game's own macros, from the `words.html` in its template folder."""
    return macros(f"{game}/words.html")


def player_name(name: str | None, seat: int) -> str:
    return name or _("Player %(number)s", number=seat + 1)


def listed(items: Iterable[str]) -> Markup:
    """A, B and C."""
    parts = [str(escape(item)) for item in items]
    if len(parts) < 2:
        return Markup("".join(parts))
    *first, last = parts
    # Spanish turns "y" into "e" before the sound of i: Ana e Íñigo.
    word = "e" if language.get() == "es" and _starts_with_i(last) else _("and")
    return Markup(f"{', '.join(first)} {word} {last}")


def _starts_with_i(word: str) -> bool:
    sound = word.lower().removeprefix("h")
    return sound[:1] in ("i", "í") and sound[1:2] not in ("a", "e", "o", "u")


def day(seconds: int, zone: str, *, relative: bool = True) -> str:
    date, today = clock.local(seconds, zone).date(), clock.local(clock.now(), zone).date()
    if relative and date in (today, today - timedelta(days=1)):
        return _("today") if date == today else _("yesterday")
    return format_date(date, locale=language.get())


def hour(seconds: int, zone: str) -> str:
    return format_time(clock.local(seconds, zone).time(), "HH:mm", locale=language.get())


def decimal(number: float) -> str:
    return format_decimal(round(number, 1), "0.#", locale=language.get())


def initial(name: str) -> str:
    """The first letter, or the whole of a flag, which is two characters."""
    flag = "\U0001f1e6" <= name[0] <= "\U0001f1ff"
    return name[: 1 + flag].upper()[: 1 + flag]


def text_width(text: str) -> float:
    """Roughly how many ems a line of bold text takes, erring on the wide side."""
    return sum(
        1.1 if char in "WMmw@%" or ord(char) > 0x2E7F else 0.75 if char.isupper() else 0.6
        for char in text
    )


environment.globals.update(_=markup, ngettext=plural_markup, per_language=per_language)
environment.globals.update(initial=initial, text_width=text_width)
environment.globals.update(
    games=GAMES, words_of=words_of, player_name=player_name, day=day, hour=hour
)
environment.filters.update(listed=listed, decimal=decimal)
environment.filters.update(transposed=lambda grid: list(zip(*grid, strict=True)))
