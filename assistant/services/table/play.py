"""Submitting a move from a phone that may be behind, slow, or one of several."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.games import doubts
from assistant.games.base import Move
from assistant.games.moves import (
    IN_PLAY,
    ONCE_STARTED,
    Abandon,
    EndTurn,
    Finish,
    SheetMove,
    TurnMove,
)
from assistant.games.problems import Refusal
from assistant.games.questions import settled
from assistant.games.reasons import Reason
from assistant.games.timeline import Afterwards, Timeline, Undo, judge
from assistant.services.library import Library
from assistant.services.table.submissions import NO_SUBMISSION, SubmissionId
from assistant.services.table.table import Table
from assistant.services.table.taking_back import is_withdrawn


@dataclass(frozen=True)
class Submission:
    id: SubmissionId = NO_SUBMISSION
    """The same on every retry."""
    seen: int | None = None
    """How many entries the table had when the screen was drawn."""
    step: str | None = None
    """The turn that the screen showed."""
    late: bool = False
    """It has waited on the phone, for the server or behind an earlier entry."""
    repair: bool = False
    """If the move is refused, do what the refusal offers."""
    ask: bool = False
    """It is a correction: ask first, if it is unclear or would move the turn, end or winner."""


def submit(library: Library, key: str, move: Move, submission: Submission) -> Table:
    return library.change(key, submission.id, lambda table: _plan(table, move, submission))


def draw_seat(table: Table) -> int:
    seat: int = secrets.choice(table.state.present)
    return seat


def onto_the_sheet(table: Table, move: Move) -> Move:
    """What is written on the sheet counts even if another phone has closed the sheet since."""
    closed = isinstance(move, SheetMove) and table.state.phase not in move.phases
    return Afterwards(move) if closed else move


def played_on(table: Table, moves: Sequence[Move]) -> Sequence[Move]:
    """The entries for these moves. Playing on takes an abandoned game up again."""
    if table.state.abandoned and any(move.phases != Move.phases for move in moves):
        moves = (Abandon(on=False), *moves)
    return [onto_the_sheet(table, move) for move in moves]


def _plan(table: Table, move: Move, submission: Submission) -> Sequence[Move]:
    if is_withdrawn(table.row.key, submission.id):
        return ()
    meant = _still_meant(table, move, submission)
    if meant is None:
        return ()
    try:
        _check(table, meant)
        moves: Sequence[Move] = (meant,)
    except Refusal as refusal:
        if not (submission.repair and refusal.repair):
            raise
        moves = refusal.repair
    if submission.ask and len(moves) == 1:
        # What the table showed a while ago may no longer be so.
        overtaken = meant.phases == ONCE_STARTED and bool(_made_elsewhere(table, submission))
        moves = (settled(table.timeline, moves[0], overtaken=overtaken),)
    return played_on(table, moves)


def _still_meant(table: Table, move: Move, submission: Submission) -> Move | None:
    """The move as it applies to the table now. None if there is nothing left to do or say."""
    if isinstance(move, Undo):
        return _own_latest(table, submission) or move
    state, others = table.state, _made_elsewhere(table, submission)
    stale = submission.step not in (None, state.step)
    # Taps that waited follow one another: each is for the turn that the one before it left.
    passes = _turn_passes(table, submission) if submission.late else {}
    if any(passes.values()):
        stale = not all(passes.values())
        if isinstance(move, TurnMove):
            others = _made_elsewhere(table, replace(submission, seen=max(passes)))
    if stale and isinstance(move, TurnMove):
        # Two phones ended the same turn: the slower one just sees the next.
        if isinstance(move, EndTurn) and not submission.late and others.count(move) <= 1:
            return None
        raise Refusal(Reason.STALE_TURN, repair=(move,) if state.phase in move.phases else ())
    overdue = move.overdue()
    if (move in others or overdue in others) and not isinstance(move, EndTurn):
        # Some moves may really happen twice. The others have simply been made.
        if state.phase not in move.phases or move.phases == Move.phases:
            return None
        raise Refusal(Reason.DONE_ELSEWHERE, repair=(move,))
    if stale and others and move.phases == IN_PLAY:
        if overdue is None and submission.late:
            raise Refusal(Reason.STALE_TURN, repair=(move,))
        return overdue or move
    return move


def _turn_passes(table: Table, submission: Submission) -> dict[int, bool]:
    """Each entry that moved the turn since the screen was drawn, and whether this phone made it."""
    entries, seen = table.timeline.entries, submission.seen
    if seen is None or not any(submission.id.shares_sender(entry) for entry in entries[seen:]):
        return {}
    passes = {}
    before = Timeline.restore(table.game, table.timeline.opening, entries[:seen])
    for number, entry in enumerate(entries[seen:], seen + 1):
        after = before.extended(entry)
        if after.state.step != before.state.step:
            passes[number] = submission.id.shares_sender(entry)
        before = after
    return passes


def _own_latest(table: Table, submission: Submission) -> Undo | None:
    """Undo, tapped before this phone's last entry had come back, is meant for that entry."""
    number = table.timeline.undoable
    if not (number and submission.id) or submission.seen is None or number <= submission.seen:
        return None
    return Undo(number) if submission.id.shares_sender(table.timeline.entries[number - 1]) else None


def _check(table: Table, move: Move) -> None:
    game, state = table.game, table.state
    judge(game, state, onto_the_sheet(table, move))
    game.question(state, move)
    if isinstance(move, Finish):
        doubts.check(game, state, move)


def _made_elsewhere(table: Table, submission: Submission) -> list[Move]:
    """What other phones have done since this one's screen was drawn."""
    if submission.seen is None or submission.repair:
        return []
    timeline = table.timeline
    return [
        entry.move
        for number, entry in enumerate(timeline.entries[submission.seen :], submission.seen + 1)
        if number not in timeline.undone and not submission.id.shares_sender(entry)
    ]
