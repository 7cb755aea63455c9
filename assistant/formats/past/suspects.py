"""What speaks against a column of numbers being a player's scores."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from statistics import mean, median

from assistant.formats.past.headings import is_unknown_part

Column = Sequence[int | None]
"""Its points, in each of the same rows."""
Test = Callable[[Column, list[Column]], bool]

_NEIGHBOURS = 8


def by_numbers(columns: Mapping[int, Column], trusted: set[int]) -> dict[int, str]:
    """The columns that are suspect, each with a word for why. Two players always remain."""
    tests: dict[str, Test] = {
        "counter": _counts,
        "small": _is_small,
        "sum": _is_sum,
        "copy": _is_copy,
        "difference": _is_difference,
        "unlike": _is_unlike,
    }
    found: dict[int, str] = {}
    for why, test in tests.items():
        # Of two that are made from each other, the later one was worked out.
        for index in sorted(columns.keys() - trusted, reverse=True):
            others = [n for n in columns if n != index and n not in found]
            others = sorted(others, key=lambda n: abs(n - index))[:_NEIGHBOURS]
            if len(others) > 1 and index not in found and _known(columns[index]):
                found |= {index: why} if test(columns[index], [columns[n] for n in others]) else {}
    return found


def is_unlike_a_name(heading: str, name: str, others: Sequence[str]) -> bool:
    if re.search(r"[%#?+=/€$]|^\w+\.$|^\d", name) or len(name.split()) > 4:
        return True
    if is_unknown_part(heading):
        return True
    return name[0].islower() and sum(other[0].isupper() for other in others) > 1


def _known(column: Column) -> list[int]:
    return [points for points in column if points is not None]


def _counts(column: Column, _others: list[Column]) -> bool:
    points = _known(column)
    steps = {after - before for before, after in pairwise(points)}
    return (len(points) > 2 or points[0] == 1) and steps in ({1}, {-1}, {0}, {0, 1})


def _usual(others: list[Column]) -> float:
    return median([median(points) for other in others if (points := _known(other))] or [0])


def _is_small(column: Column, others: list[Column]) -> bool:
    points, usual = _known(column), _usual(others)
    if usual >= 20:
        return median(points) < usual / 3
    return len(points) > 2 and max(points) < usual / 2.5


def _is_unlike(column: Column, others: list[Column]) -> bool:
    points = _known(column)
    # Minutes are rounded, and scores are not.
    is_rounded = len(points) > 3 and not any(each % 5 for each in points)
    if is_rounded and any(each % 5 for other in others for each in _known(other)):
        return True
    return 10 <= _usual(others) < median(points) / 2.5


def _is_sum(column: Column, others: list[Column]) -> bool:
    if _follows(column, _across(others, sum), rows=1):
        return True
    totals = (list(accumulate(points or 0 for points in other)) for other in others)
    pairs = (_across(pair, sum) for pair in combinations(others, 2))
    return any(_follows(column, made) for kind in (totals, pairs) for made in kind)


def _is_copy(column: Column, others: list[Column]) -> bool:
    made = (_across(others, pick) for pick in (max, min, lambda row: round(mean(row))))
    return any(_follows(column, each) for kind in (others, made) for each in kind)


def _is_difference(column: Column, others: list[Column]) -> bool:
    size = [None if points is None else abs(points) for points in column]
    return any(_follows(size, made) for made in _differences(others))


def _differences(others: list[Column]) -> Iterator[Column]:
    yield _across(others, lambda row: max(row) - sorted(row)[-2])
    for some in (others, *combinations(others, 2)):
        yield _across(some, lambda row: max(row) - min(row))


def _across(columns: Sequence[Column], work: Callable[[list[int]], int]) -> Column:
    rows = (_known(row) for row in zip(*columns, strict=True))
    return [work(row) if len(row) > 1 else None for row in rows]


def _follows(column: Column, made: Column, rows: int = 2) -> bool:
    """In enough rows that it is no chance. One in five may be a slip."""
    same = [ours == theirs for ours, theirs in zip(column, made, strict=True) if ours is not None]
    return len(same) >= rows and sum(same) >= 0.8 * len(same)
