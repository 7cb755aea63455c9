"""Dates in English or Spanish, in any order. One that reads several ways keeps them all.

Not dateutil's parser, which picks one reading and fills in a missing day or year without a word.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from babel.dates import get_day_names, get_month_names

from assistant import clock
from assistant.codec import shown
from assistant.formats.past.values import words
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import YEARS

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd")

_TIME = re.compile(
    r"(?:T|\b)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?| ?h\b)?"
    r"(?: ?(?:Z|UTC|GMT)?(?:(?P<offset>[+-][01]\d):?(?P<offset_minutes>[0-5]\d)?)?$)?",
    re.IGNORECASE,
)
_FILLERS = {"de", "del", "of", "the", "at", "a", "el", "on", "las", "st", "nd", "rd", "th"}
# A date in a cell that has lost its format: the days since this one, from 1982 to 2091.
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,](\d+))?")
_SERIAL_ZERO = date(1899, 12, 30)
# It stands in for a missing year, and has a 29 February.
_NO_YEAR = "1904"
_RECENT_YEARS = 6
_SECONDS_A_YEAR = 31_556_952


class When(NamedTuple):
    day: date
    hour: time | None = None
    offset: str | None = None

    @property
    def wall(self) -> datetime:
        """On the wall's clock. A day with no hour gets noon, which is that day nearly anywhere."""
        return datetime.combine(self.day, time(12) if self.hour is None else self.hour)


class Written(NamedTuple):
    """A date as a file has it."""

    days: dict[Order, date]
    """In each order that gives one."""
    likely: tuple[Order, ...] = ()
    """The orders that its writer may have had in mind. None at all if it says nothing of that."""
    has_year: bool = True
    hour: time | None = None
    offset: str | None = None

    @property
    def is_ambiguous(self) -> bool:
        return len({self.days[order] for order in self.likely}) > 1

    def day(self, order: Order | None = None) -> date:
        """In that order if it can be, and otherwise in the likeliest."""
        return self.days[order if order in self.days else (*self.likely, "dmy")[0]]


def read_date(cell: str) -> When:
    """One that can be read only one way, as programs write them."""
    written = read_written(cell)
    if written is None or written.is_ambiguous or not written.has_year:
        raise Malformed(Reason.NOT_A_DATE if cell else Reason.NO_DATE, value=shown(cell))
    return When(written.day(), written.hour, written.offset)


def read_written(cell: str) -> Written | None:
    return _written(cell, 1970 + clock.now() // _SECONDS_A_YEAR) if len(cell) <= 80 else None


def month_in(text: str) -> str:
    """The first month that it names in full, if any."""
    return next((word for word in words(text).split() if word in months(whole=True)), "")


@lru_cache(maxsize=8192)
def _written(cell: str, this_year: int) -> Written | None:
    try:
        return _read(cell.removeprefix("'"), this_year)
    except ValueError:
        return None


def _read(text: str, this_year: int) -> Written:
    if serial := _SERIAL.fullmatch(text):
        minutes = min(round(float(f"0.{serial[2] or 0}") * 1440), 1439)
        hour = time(*divmod(minutes, 60)) if minutes else None
        return _fixed(_SERIAL_ZERO + timedelta(days=int(serial[1])))._replace(hour=hour)
    timed = _TIME.search(text)
    written = _day(_TIME.sub(" ", text, count=1), this_year)
    if timed is None:
        return written
    hours = int(timed["hour"])
    if timed["half"]:
        hours = hours % 12 + 12 * (timed["half"].lower() == "p")
    hour = time(hours, int(timed["minute"]), int(timed["second"] or 0))
    offset = timed["offset"] and f"{timed['offset']}:{timed['offset_minutes'] or '00'}"
    # Midnight is how a spreadsheet writes a date that has no hour.
    return written._replace(hour=None if hour == time(0) else hour, offset=offset)


def _day(text: str, this_year: int) -> Written:
    parts = re.findall(r"\d+|[^\W\d]+", words(text))
    numbers = [part for part in parts if part.isdecimal()]
    named = [part for part in parts if not part.isdecimal() and part not in _FILLERS]
    # A weekday goes first, which tells "mar" for martes from "mar" for marzo.
    if named and named[0] in weekdays():
        if len(named) > 1 or named[0] not in months() or re.search(r"\d[-/.]\d", text):
            del named[0]
    elif len(named) == 2 and named[1] in weekdays():
        del named[1]
    # Whoever writes "21 de marzo" puts the day first.
    likely: tuple[Order, ...] = ("dmy",) if "de" in parts else ()
    match named, numbers:
        case [month], [year, day] if month in months() and len(year) == 4:
            return _fixed(_date(year, months()[month], day))
        case [month], [day, year] if month in months():
            return _fixed(_date(year, months()[month], day))._replace(likely=likely)
        case [month], [day] if month in months():
            return _fixed(_date(_NO_YEAR, months()[month], day))._replace(
                likely=likely, has_year=False
            )
        case [], [digits] if len(digits) == 8:
            return _fixed(_date(digits[:4], digits[4:6], digits[6:]))
        case [], [year, month, day] if len(year) == 4:
            return _fixed(_date(year, month, day))
        case [], [first, second] if re.search(r"\d ?[-/.] ?\d", text):
            return _any_way(first, second, _NO_YEAR)._replace(has_year=False)
        case [], [first, second, third]:
            return _without_far_years(_any_way(first, second, third), "-" in text, this_year)
    raise ValueError(parts)


def _fixed(day: date) -> Written:
    return Written(dict.fromkeys(ORDERS, day))


def _any_way(first: str, second: str, third: str) -> Written:
    days: dict[Order, date] = {}
    readings = ((third, second, first), (third, first, second), (first, second, third))
    for order, (year, month, day) in zip(ORDERS, readings, strict=True):
        with suppress(ValueError):
            days[order] = _date(year, month, day)
    if not days:
        raise ValueError(first, second, third)
    return Written(days, tuple(days))


def _without_far_years(written: Written, dashed: bool, this_year: int) -> Written:
    """14/03/26 is hardly of 2014. But 26/03/14 may be of 2026, and 25-03-26 of 2025."""
    others = tuple(order for order in written.likely if order != "ymd")
    if "ymd" not in written.days or not others:
        return written
    since = min(written.days[others[0]].year, this_year)
    since = min(since, this_year - _RECENT_YEARS) if dashed else since
    is_likely = since <= written.days["ymd"].year <= this_year
    return written if is_likely else written._replace(likely=others)


def _date(year: str, month: str | int, day: str) -> date:
    number = int(year) + 2000 * (len(year) == 2)
    if not YEARS.low <= number <= YEARS.high or len(day) > 2 or len(str(month)) > 2:
        raise ValueError(year, month, day)
    return date(number, int(month), int(day))


@cache
def months(*, whole: bool = False) -> dict[str, int]:
    names = (get_month_names("wide", locale=code).items() for code in ("en", "es"))
    ends = (None,) if whole else (3, 4, None)
    found = {words(name)[:end]: n for each in names for n, name in each for end in ends}
    return found | {"setiembre": 9} | ({} if whole else {"set": 9})


@cache
def weekdays() -> set[str]:
    names = (get_day_names("wide", locale=code).values() for code in ("en", "es"))
    return {words(name)[:end] for each in names for name in each for end in (3, 4, 5, None)}
