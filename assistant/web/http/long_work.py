"""Imports, exports and moving a group's games: a few at a time, each saying how far it is."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from flask import Flask, current_app, render_template
from werkzeug.exceptions import ServiceUnavailable

from assistant.words.language import _

# The server has more threads than this, so some are always free for the tables.
AT_ONCE = 4


class LongWork:
    def __init__(self) -> None:
        self.turns = threading.Semaphore(AT_ONCE)
        self.progress: dict[str, float] = {}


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
    if not work.turns.acquire(blocking=False):
        raise ServiceUnavailable(_("Others are importing or exporting. Try again in a minute."))

    def report(done: int, total: int) -> None:
        if job and total:
            work.progress[job] = done / total

    try:
        yield report
    finally:
        work.progress.pop(job or "", None)
        work.turns.release()


def streamed(pieces: Iterable[str]) -> Iterator[str]:
    def in_its_turn() -> Iterator[str]:
        with running():
            yield from pieces

    # The first piece is made now, while a failure can still be answered with a page.
    rest = in_its_turn()
    return chain([next(rest)], rest)
