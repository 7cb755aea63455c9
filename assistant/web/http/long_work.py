"""Imports, exports and moving a group's games: each in its turn, and saying how far it is.

Visitors share one turn. The host's group has its own, so it never waits for them.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from flask import Flask, current_app, render_template
from werkzeug.exceptions import ServiceUnavailable

from assistant.web.http import visitor
from assistant.words.language import _

# Each holds a thread. The server has more, so some are always free for the tables.
HOSTS_AT_ONCE = 2
VISITORS_IN_LINE = 3
"""One works while the others wait."""
WAIT_SECONDS = 600


class Lane:
    def __init__(self, working: int, in_all: int) -> None:
        self._turns, self._places = threading.Semaphore(working), threading.Semaphore(in_all)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with _held(self._places, 0), _held(self._turns, WAIT_SECONDS):
            yield


class LongWork:
    def __init__(self) -> None:
        self.host = Lane(HOSTS_AT_ONCE, HOSTS_AT_ONCE)
        self.visitors = Lane(1, VISITORS_IN_LINE)
        self.progress: dict[str, float] = {}


@contextmanager
def _held(semaphore: threading.Semaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise ServiceUnavailable(_("Others are importing or exporting. Try again in a minute."))
    try:
        yield
    finally:
        semaphore.release()


def install(app: Flask) -> None:
    app.extensions["long_work"] = LongWork()
    app.add_url_rule("/progress/<job>", view_func=progress)


def progress(job: str) -> str:
    """`job` is the nonce of the form that started the work, which only that page knows."""
    done = current_app.extensions["long_work"].progress.get(job)
    return render_template("group/progress.html", done=done)


@contextmanager
def running(job: str | None = None) -> Iterator[Callable[[int, int], None]]:
    """Gives the function that the work reports its progress to."""
    work: LongWork = current_app.extensions["long_work"]
    group = visitor.group()

    def report(done: int, total: int) -> None:
        if job and total:
            work.progress[job] = done / total

    with (work.host if group and group.is_host else work.visitors).turn():
        try:
            yield report
        finally:
            work.progress.pop(job or "", None)


def streamed(pieces: Iterable[str]) -> Iterator[str]:
    def in_its_turn() -> Iterator[str]:
        with running():
            yield from pieces

    # The first piece is made now, while a failure can still be answered with a page.
    rest = in_its_turn()
    return chain([next(rest)], rest)
