"""The order of a sheet's dates, and their year where it is not written."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise

from assistant import clock
from assistant.codec import shown
from assistant.formats.past.dates import ORDERS, Order, When, Written, read_written
from assistant.formats.past.doubts import Choice, Doubts, Reply, Undecided, key_of
from assistant.formats.past.plays import Origin
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import YEARS

_YEARS_OFFERED = 3
# Months. A step back of so many, as from November to February, is into the next year.
_NEW_YEAR = 7


class Dating:
    """Ask `when` of each play, in the order of the sheet."""

    def __init__(self, cells: Sequence[str], doubts: Doubts, *, in_spanish: bool) -> None:
        self._doubts = doubts
        dates = {cell: written for cell in cells if (written := read_written(cell))}
        self._order = _order_shown(list(dates.values()), in_spanish)
        ambiguous = [(cell, each) for cell, each in dates.items() if each.is_ambiguous]
        said = doubts.answers.said.get("dates", ())
        if ambiguous and (said or not self._order):
            self._order = self._ask_order(*max(ambiguous, key=lambda each: len(each[1].likely)))
        elif "ymd" in said:
            self._order = "ymd"
        self._is_open = bool(ambiguous) and not self._order
        days = [each.day(self._order) for each in dates.values() if not each.has_year]
        steps = [(after - before).days for before, after in pairwise(days)]
        self._forward = 1 if sum(step > 0 for step in steps) * 2 >= len(steps) - 1 else -1
        self._last: tuple[int | None, int] | None = None
        self._years_on = 0

    def when(self, cell: str, origin: Origin, year: int | None, above: str) -> When:
        """`year` is the title's. `above` is the date before, which a row with none may share."""
        written = read_written(cell) or self._ask_date(cell, origin, above)
        if self._is_open and written.is_ambiguous:
            raise Undecided
        if self._order and self._order not in written.days:
            written = self._ask_odd(cell, written, origin)
        day = written.day(self._order)
        if not written.has_year:
            try:
                day = day.replace(year=self._year(cell, day, year))
            except ValueError:
                raise Malformed(Reason.NOT_A_DATE, value=shown(cell)) from None
        return When(day, written.hour, written.offset)

    def _ask_order(self, cell: str, written: Written) -> Order | None:
        choices = [Choice(order, written.days[order]) for order in written.likely]
        problem = Problem(Reason.WHICH_DATES, value=shown(cell), has_year=written.has_year)
        answer = self._doubts.ask("dates", problem, choices)
        said = [answer] if answer else self._doubts.answers.said.get("dates", ())
        order = next((order for order in ORDERS if order in said), None)
        if order and not answer:
            # It suits the other dates, and this one will be asked about by itself.
            del self._doubts.raised["dates"]
        return order

    def _ask_date(self, cell: str, origin: Origin, above: str) -> Written:
        problem = Problem(Reason.WHICH_DAY, value=shown(cell), origin=origin)
        choices = [Choice(above, above)] if not cell and _is_whole(above) else []
        return self._ask(key_of("day", cell or above), problem, choices)

    def _ask_odd(self, cell: str, written: Written, origin: Origin) -> Written:
        problem = Problem(
            Reason.ODD_DATE, value=shown(cell), origin=origin, has_year=written.has_year
        )
        day = written.day()
        value = day.isoformat() if written.has_year else f"{day.day} {day:%b}"
        return self._ask(key_of("day", cell), problem, [Choice(value, day)])

    def _ask(self, key: str, problem: Problem, choices: list[Choice]) -> Written:
        answer = self._doubts.ask(key, problem, [*choices, Reply.LEAVE_OUT], typed=_is_whole)
        if answer == Reply.LEAVE_OUT:
            raise Malformed(Reason.LEFT_OUT)
        if written := read_written(answer or ""):
            return written
        raise Undecided

    def _year(self, cell: str, day: date, titled: int | None) -> int:
        if self._last and self._last[0] != titled:
            self._years_on = 0
        elif self._last and (self._last[1] - day.month) * self._forward >= _NEW_YEAR:
            self._years_on += self._forward
        self._last = (titled, day.month)
        if titled and not self._years_on:
            return titled
        if titled:
            # Its title says one year, and its place in the sheet another.
            return self._ask_year(key_of("year", titled), cell, [titled, titled + self._years_on])
        now = clock.local(clock.now(), "UTC").year
        return self._ask_year("year", cell, range(now, now - _YEARS_OFFERED, -1)) + self._years_on

    def _ask_year(self, key: str, cell: str, years: Iterable[int]) -> int:
        choices = [Choice(str(year), str(year)) for year in years]
        problem = Problem(Reason.WHICH_YEAR, value=shown(cell))
        if answer := self._doubts.ask(key, problem, choices, flag="year", typed=_is_year):
            return int(answer)
        raise Undecided


def _order_shown(dates: list[Written], in_spanish: bool) -> Order | None:
    """By the dates that read only one way. One alone may be a slip, so it needs support."""
    shown_by = Counter(each.likely[0] for each in dates if len(each.likely) == 1)
    if not shown_by:
        return None
    ((order, count),) = shown_by.most_common(1)
    against, ambiguous = shown_by.total() - count, sum(each.is_ambiguous for each in dates)
    if against:
        return order if count >= 3 * against else None
    if count >= max(2, ambiguous / 5) or (in_spanish and order == "dmy"):
        return order
    others = {other for each in dates for other in each.likely} - {order}
    alone = _runs_in_order(dates, order) and not any(_runs_in_order(dates, o) for o in others)
    return order if alone else None


def _runs_in_order(dates: list[Written], order: Order) -> bool:
    days = [each.day(order) for each in dates]
    return days in (sorted(days), sorted(days, reverse=True))


def _is_whole(text: str) -> bool:
    return read_written(text) is not None


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and YEARS.low <= int(text) <= YEARS.high
