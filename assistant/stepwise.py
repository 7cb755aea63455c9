"""Long work as a generator, which can be put down at each `yield` and taken up again."""

import time
from collections.abc import Callable, Generator
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Work = Generator[None, None, T]

SLICE_SECONDS = 0.008
"""How long a pocket's one thread gives to such work before it looks for a tap."""


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def at_once(begin: Callable[P, Work[T]]) -> Callable[P, T]:
    return lambda *arguments, **options: finish(begin(*arguments, **options))


def advance(work: Work[T]) -> None:
    """By one slice. Raises `StopIteration`, with the result, if that finishes it."""
    until = time.monotonic() + SLICE_SECONDS
    next(work)
    while time.monotonic() < until:
        next(work)
