"""Undo, for an entry that has left the phone and has had no reply.

It may have landed, or be lost, or still be on its way. In the end it must count for nothing.
"""

import re
from collections import deque
from collections.abc import Sequence

from assistant.games.base import Move
from assistant.games.timeline import Entry, Undo
from assistant.services.library import Library
from assistant.services.table import Table
from assistant.services.undoing import taking_back

# A request that hangs does not outlive the process, so these need no place on the disk.
_withdrawn: deque[tuple[str, str]] = deque(maxlen=1000)


def withdraw(library: Library, key: str, sid: str, submission: str | None) -> Table:
    def plan(table: Table) -> Sequence[Move]:
        _withdrawn.append((key, sid))
        return _all_made_by(table, sid)

    return library.change(key, submission, plan)


def is_withdrawn(key: str, submission: str | None) -> bool:
    return (key, _sid_of(submission)) in _withdrawn


def _all_made_by(table: Table, sid: str) -> list[Move]:
    timeline = table.timeline
    moves: list[Move] = []
    for number, entry in reversed(list(enumerate(timeline.entries, 1))):
        stands = number not in timeline.undone and not isinstance(entry.move, Undo)
        if stands and _sid_of(entry.submission) == sid:
            moves.append(taking_back(timeline, number))
            timeline = timeline.extended(Entry(moves[-1]))
    return moves


def _sid_of(submission: str | None) -> str:
    """One form may make several entries, each with an ending of its own."""
    return re.split("[:+]", submission or "")[0]
