"""Dates in English or Spanish, in any order. One that reads two ways keeps both.

Not dateutil's parser, which picks one reading and fills in a missing day or year without a word.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from babel.dates import get_day_names, get_month_names

from assistant.codec import shown
from assistant.formats.past.values import words
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import YEARS

Order = Literal["dmy", "mdy"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy")

_TIME = re.compile(
    r"(?:T|\b)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?| ?h\b)?"
    r"(?: ?(?:Z|UTC|GMT)?(?:(?P<offset>[+-][01]\d):?(?P<offset_minutes>[0-5]\d)?)?$)?",
    re.IGNORECASE,
)
_FILLERS = {"de", "del", "of", "the", "at", "a", "las", "st", "nd", "rd", "th"}
# A date in a cell that has lost its format: the days since this one, from 1982 to 2091.
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,](\d+))?")
_SERIAL_ZERO = date(1899, 12, 30)


class When(NamedTuple):
    day: date
    month_first: date | None = None
    """The other reading, if there is one. Then `day` is the one with the day first."""
    shows: Order | None = None
    """The order of a date, such as 14/03/2026, that can be read only one way."""
    hour: time | None = None
    offset: str | None = None

    def read(self, order: Order | None) -> datetime:
        """On the wall's clock. A day with no hour gets noon, which is that day nearly anywhere."""
        day = self.month_first if self.month_first and order == "mdy" else self.day
        return datetime.combine(day, time(12) if self.hour is None else self.hour)


@lru_cache(maxsize=256)
def read_date(cell: str) -> When:
    if not cell:
        raise Malformed(Reason.NO_DATE)
    try:
        return _read(cell[:80].removeprefix("'"))
    except ValueError:
        raise Malformed(Reason.NOT_A_DATE, value=shown(cell)) from None


def order_shown(dates: Iterable[When]) -> Order | None:
    """The order of those that read only one way, if they all agree."""
    orders = {when.shows for when in dates if when.shows}
    return orders.pop() if len(orders) == 1 else None


def _read(text: str) -> When:
    if serial := _SERIAL.fullmatch(text):
        minutes = min(round(float(f"0.{serial[2] or 0}") * 1440), 1439)
        hour = time(*divmod(minutes, 60)) if minutes else None
        return When(_SERIAL_ZERO + timedelta(days=int(serial[1])), hour=hour)
    clock = _TIME.search(text)
    when = _day(re.findall(r"\d+|[^\W\d]+", words(_TIME.sub(" ", text, count=1))))
    if clock is None:
        return when
    hours = int(clock["hour"])
    if clock["half"]:
        hours = hours % 12 + 12 * (clock["half"].lower() == "p")
    hour = time(hours, int(clock["minute"]), int(clock["second"] or 0))
    offset = clock["offset"] and f"{clock['offset']}:{clock['offset_minutes'] or '00'}"
    # Midnight is how a spreadsheet writes a date that has no hour.
    return when._replace(hour=None if hour == time(0) else hour, offset=offset)


def _day(parts: list[str]) -> When:
    numbers = [part for part in parts if part.isdecimal()]
    named = [part for part in parts if not part.isdecimal() and part not in _FILLERS]
    # A weekday goes first, which tells "mar" for martes from "mar" for marzo.
    if named and named[0] in _weekdays() and (len(named) > 1 or len(numbers) == 3):
        del named[0]
    match named, numbers:
        case [month], [year, day] if month in _months() and len(year) == 4:
            return When(_date(year, _months()[month], day))
        case [month], [day, year] if month in _months():
            return When(_date(year, _months()[month], day))
        case [], [digits] if len(digits) == 8:
            return When(_date(digits[:4], digits[4:6], digits[6:]))
        case [], [year, month, day] if len(year) == 4:
            return When(_date(year, month, day))
        case [], [first, second, year]:
            return _either_way(first, second, year)
    raise ValueError(parts)


def _either_way(first: str, second: str, year: str) -> When:
    readings: dict[Order, date] = {}
    for order, day, month in zip(ORDERS, (first, second), (second, first), strict=True):
        with suppress(ValueError):
            readings[order] = _date(year, month, day)
    if len(readings) == 2:
        return When(readings["dmy"], readings["mdy"] if int(first) != int(second) else None)
    ((order, only),) = readings.items()
    return When(only, shows=order)


def _date(year: str, month: str | int, day: str) -> date:
    number = int(year) + 2000 * (len(year) == 2)
    if not YEARS.low <= number <= YEARS.high or len(day) > 2 or len(str(month)) > 2:
        raise ValueError(year, month, day)
    return date(number, int(month), int(day))


@cache
def _months() -> dict[str, int]:
    names = (get_month_names("wide", locale=code).items() for code in ("en", "es"))
    found = {words(name)[:end]: n for each in names for n, name in each for end in (3, 4, None)}
    return found | {"set": 9, "setiembre": 9}


@cache
def _weekdays() -> set[str]:
    names = (get_day_names("wide", locale=code).values() for code in ("en", "es"))
    return {words(name)[:end] for each in names for name in each for end in (3, 4, None)}
