"""What a Jinja environment needs in order to speak.

The web app equips Flask's. The command line has no app, and gets a plain one.
"""

from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from typing import Any

from babel.dates import format_date, format_skeleton, format_time
from babel.numbers import format_decimal
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup, escape

from assistant import clock
from assistant.games import GAMES
from assistant.resources import TEMPLATES
from assistant.words.direction import isolated
from assistant.words.icons import icon_name
from assistant.words.language import _, catalogue, language, locale

JINJA_OPTIONS: dict[str, Any] = {
    "extensions": ["jinja2.ext.i18n", "jinja2.ext.do"],
    "undefined": StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "finalize": isolated,
}

app_environment: ContextVar[Environment | None] = ContextVar("app_environment", default=None)
"""Set while a request is answered, so that a game's macros can draw icons."""


def equip(environment: Environment) -> Environment:
    environment.policies["ext.i18n.trimmed"] = True
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    names: dict[str, Any] = environment.globals
    # Jinja would wrap them in a ChainMap, and walk it key by key for each import and include.
    environment.make_globals = lambda d: names | dict(d) if d else names  # type: ignore[method-assign]
    names.update(_=_gettext, gettext=_gettext, ngettext=_ngettext, drawn_once=drawn_once)
    names.update(games=GAMES, words_of=words_of, player_name=player_name, day=day, hour=hour)
    names.update(month=month, year=year)
    names.update(icon_name=icon_name, initial=initial, text_width=text_width)
    environment.filters.update(listed=listed, joined=joined, decimal=decimal, grouped=grouped)
    # An input's value comes back to us, so it is the one text that must not be isolated.
    environment.filters.update(as_typed=escape)
    return environment


@pass_eval_context
def _gettext(context: EvalContext, message: str, /, **params: object) -> str:
    return _filled(context, catalogue(language.get()).gettext(message), params)


@pass_eval_context
def _ngettext(context: EvalContext, one: str, many: str, num: int, /, **params: object) -> str:
    message = catalogue(language.get()).ngettext(one, many, num)
    return _filled(context, message, {"num": num} | params)


def _filled(context: EvalContext, message: str, params: dict[str, object]) -> str:
    """The message is ours. What fills its gaps is escaped and isolated."""
    text = Markup(message) if context.autoescape else message
    return text % {key: isolated(v) for key, v in params.items()} if "%" in text else text


def drawn_once(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """For a costly macro whose output depends on nothing but its arguments and the language."""
    return _drawn(language.get(), macro, *arguments)


@lru_cache(maxsize=256, typed=True)
def _drawn(_language: str, macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    return macro(*arguments)


@cache
def _terminal_environment() -> Environment:
    return equip(Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True, **JINJA_OPTIONS))


def macros(template: str) -> Any:
    return (app_environment.get() or _terminal_environment()).get_template(template).module


def words_of(game: str) -> Any:
    """A game's own macros, from the `words.html` in its template folder."""
    return macros(f"games/{game}/words.html")


def player_name(name: str | None, seat: int) -> str:
    return name or _("Player %(number)s", number=seat + 1)


def joined(items: Iterable[object], between: str) -> Markup:
    return escape(between).join(escape(isolated(item)) for item in items)


def listed(items: Iterable[str]) -> Markup:
    """A, B and C."""
    names = list(items)
    if len(names) < 2:
        return joined(names, "")
    *first, last = names
    # Spanish turns "y" into "e" before the sound of i: Ana e Íñigo.
    word = "e" if language.get() == "es" and _starts_with_i(last) else _("and")
    return joined([joined(first, ", "), word, last], " ")


def _starts_with_i(word: str) -> bool:
    sound = word.lower().removeprefix("h")
    return sound[:1] in ("i", "í") and sound[1:2] not in ("a", "e", "o", "u")


def day(seconds: int, zone: str, *, relative: bool = True) -> str:
    date, today = clock.local(seconds, zone).date(), clock.local(clock.now(), zone).date()
    if relative and date in (today, today - timedelta(days=1)):
        return _("today") if date == today else _("yesterday")
    return format_date(date, locale=locale())


def hour(seconds: int, zone: str) -> str:
    return format_time(clock.local(seconds, zone).time(), "HH:mm", locale=language.get())


def month(seconds: int, zone: str) -> str:
    return format_skeleton("yMMMM", clock.local(seconds, zone).date(), locale=locale())


def year(seconds: int, zone: str) -> int:
    return clock.local(seconds, zone).year


def decimal(number: float | None, places: int = 1) -> str:
    """A half rounds up, as at school. Python's and Babel's own rounding go to the even digit."""
    if number is None:
        return "–"
    rounded = Decimal(str(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    # Adding nothing turns -0 into 0.
    return format_decimal(rounded + 0, "0.#", locale=locale())


def grouped(number: int) -> str:
    return format_decimal(number, locale=locale())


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
