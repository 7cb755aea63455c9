"""Undo: which entry a phone's Undo takes back, and withdrawing one that has had no reply.

In play the phones follow one game, so Undo takes the table's latest entry. On the sheet each fills
in its own part, so it takes that phone's own.

An entry that has left the phone and has had no reply may have landed, or be lost, or still be on
its way. Once it is withdrawn, it must count for nothing.
"""

from collections.abc import Sequence

from assistant.games.base import Move, Phase
from assistant.games.moves import Finish, SheetMove, ToScoring
from assistant.games.timeline import Entry, Retract, Timeline, Undo
from assistant.services.library import Library
from assistant.services.table.submissions import SubmissionId
from assistant.services.table.table import Table
from assistant.store import withdrawals


def undo_for(timeline: Timeline, phone: str) -> Undo | None:
    """`phone` is how the ids of this phone's submissions begin."""
    latest = timeline.undoable
    if latest is None or _is_no_step_back(timeline, latest):
        return None
    if timeline.state.phase in (Phase.SETUP, Phase.PLAYING):
        return Undo(latest)
    made_by = SubmissionId.of(timeline.entries[latest - 1]).phone
    if made_by in (phone, None):
        return Retract(latest) if _is_on_the_sheet(timeline, latest) else Undo(latest)
    for line in reversed(timeline.lines):
        if isinstance(line.move, Finish) or Phase.SCORING not in line.move.phases:
            break
        entry = timeline.entries[line.number - 1]
        if isinstance(line.move, SheetMove) and SubmissionId.of(entry).phone == phone:
            return Retract(line.number)
    return None if _is_on_the_sheet(timeline, latest) else Undo(latest)


def taking_back(timeline: Timeline, number: int) -> Undo:
    return Undo(number) if number == timeline.undoable else Retract(number)


def made_good(timeline: Timeline, number: int) -> Move | None:
    """For a move in play that other phones have followed, what takes it back and leaves theirs."""
    line = timeline.line(number)
    return (
        timeline.game.taken_back(timeline, line) if line and number != timeline.undoable else None
    )


def _is_on_the_sheet(timeline: Timeline, number: int) -> bool:
    line = timeline.line(number)
    return bool(line and isinstance(line.move, SheetMove))


def _is_no_step_back(timeline: Timeline, number: int) -> bool:
    """A game that is only scored opens on its sheet. A result is fixed, and never reopened."""
    entry = timeline.entries[number - 1]
    only_scored = number == 1 and isinstance(entry.move, ToScoring) and entry.submission is None
    return only_scored or isinstance(entry.move, Finish)


def withdraw(library: Library, key: str, sid: str, submission: SubmissionId) -> Table:
    def plan(table: Table) -> Sequence[Move]:
        withdrawals.add(library.store.db, table.row.id, sid)
        return _all_made_by(table, sid)

    return library.change(key, submission, plan)


def is_withdrawn(library: Library, table: Table, submission: SubmissionId) -> bool:
    return withdrawals.has(library.store.db, table.row.id, submission.tap)


def _all_made_by(table: Table, sid: str) -> list[Move]:
    timeline = table.timeline
    moves: list[Move] = []
    for number, entry in reversed(list(enumerate(timeline.entries, 1))):
        stands = number not in timeline.undone and not isinstance(entry.move, Undo)
        if stands and entry.move.is_a_tap and SubmissionId.of(entry).tap == sid:
            moves.append(made_good(timeline, number) or taking_back(timeline, number))
            timeline = timeline.extended(Entry(moves[-1]))
    return moves
