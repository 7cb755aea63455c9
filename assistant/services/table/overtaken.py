"""A tap that the table has overtaken: it lands where it was meant to, or is handed back."""

from dataclasses import replace

from assistant.games.base import Move, Phase
from assistant.games.guidance import Guide
from assistant.games.moves import AFTER_PLAY, IN_PLAY, EndTurn, GiveTurn, SheetMove, TurnMove
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.timeline import Afterwards, Correction, Timeline, Undo
from assistant.services.table.submissions import Submission, SubmissionId
from assistant.services.table.table import Table
from assistant.services.table.taking_back import made_good


def still_meant(table: Table, move: Move, submission: Submission) -> Move | None:
    """The move as it applies to the table now. None if there is nothing left to do or say."""
    if submission.edition != table.row.edition:
        return _after_a_merge(table, move, submission)
    if isinstance(move, Undo):
        return _undo(table, move, submission)
    if isinstance(move, TurnMove):
        return move if submission.whose is not None else _in_its_turn(table, move, submission)
    state, others = table.state, _made_elsewhere(table, submission)
    overdue = move.overdue(others)
    if move in others or overdue in others:
        # Some moves may really happen twice. The others have simply been made.
        over = state.phase not in move.phases and not (overdue and submission.late)
        if over or move.phases == Move.phases or isinstance(move, Guide):
            return None
        raise Refusal(Reason.DONE_ELSEWHERE, repair=(move,))
    made_in_play = submission.repair or (submission.step or "").startswith(Phase.PLAYING)
    if overdue and made_in_play and state.phase in AFTER_PLAY:
        return _after_the_end(table, move, overdue, submission)
    stale = _is_stale(table, submission)
    if overdue:
        return overdue if others and (stale or overdue != move.overdue()) else move
    if submission.late and stale and others and (move.phases == IN_PLAY or submission.fix):
        raise Refusal(Reason.STALE_TURN, repair=(move,) if state.phase in move.phases else ())
    return move


def _in_its_turn(table: Table, move: TurnMove, submission: Submission) -> Move | None:
    """It names no player, so it is credited only where there is no doubt whose it was."""
    stale = _is_stale(table, submission)
    passes = _turn_passes(table, submission)
    others = _made_elsewhere(table, replace(submission, seen=max(passes, default=submission.seen)))
    # Two phones ended the same turn: the slower one just sees the next.
    if stale and isinstance(move, EndTurn) and not submission.late and others.count(move) <= 1:
        return None
    if stale or (submission.blind and _may_be_anothers(table, others, submission)):
        raise Refusal(Reason.WHOSE_TAP, ended=isinstance(move, EndTurn))
    if move in others and not isinstance(move, EndTurn):
        raise Refusal(Reason.DONE_ELSEWHERE, repair=(move,))
    return move


def _may_be_anothers(table: Table, others: list[Move], submission: Submission) -> bool:
    """Where each player taps their own phone, the turn went round while the screens stood still."""
    if any(isinstance(move, GiveTurn) for move in others):
        return True
    return submission.seat != table.state.turn and not _taps_for_all(table, submission.id)


def _taps_for_all(table: Table, sid: SubmissionId) -> bool:
    """It is the only phone that has come to the table, or it ended a whole round of turns."""
    if not table.row.shared:
        return True
    timeline, players = table.timeline, len(table.state.order)
    ended = [line.number for line in timeline.lines if isinstance(line.move, EndTurn)][-players:]
    phones = [SubmissionId.of(timeline.entries[number - 1]).phone for number in ended]
    return phones == [sid.phone] * players


def _after_a_merge(table: Table, move: Move, submission: Submission) -> Move:
    """The entries have been numbered anew, so any of them may be one that the phone never saw."""
    if isinstance(move, Correction) or submission.fix:
        raise Refusal(Reason.MERGED)
    state, timeline = table.state, table.timeline
    stale = submission.step not in (None, state.step)
    unseen = [
        line
        for line in timeline.lines
        if not submission.id.shares_sender(timeline.entries[line.number - 1])
    ]
    if isinstance(move, TurnMove):
        this_turn = [e.move for e in unseen if (e.round, e.turn) == (state.round, state.turn)]
        if submission.whose is None and (stale or submission.late or move in this_turn):
            raise Refusal(Reason.WHOSE_TAP, ended=isinstance(move, EndTurn))
        return move
    others, overdue = [line.move for line in unseen], move.overdue()
    if overdue and stale and state.phase in AFTER_PLAY:
        raise Refusal(Reason.AFTER_THE_END, repair=(move,))
    made_already = move in others or overdue in others
    overtaken = overdue != move.overdue(others) if overdue else stale and move.phases == IN_PLAY
    if made_already or overtaken:
        raise Refusal(Reason.MERGED, repair=(move,))
    return overdue if overdue and stale else move


def _after_the_end(table: Table, move: Move, overdue: Move, submission: Submission) -> Move:
    """A card won or stolen still counts, unless its player may have counted it by hand since."""
    for other in _made_elsewhere(table, submission):
        by_hand = other.move if isinstance(other, Afterwards) else other
        if isinstance(by_hand, SheetMove) and set(by_hand.seats) & set(move.seats):
            raise Refusal(Reason.AFTER_THE_END, repair=(move,))
    if table.state.phase in move.phases:
        return move
    return Afterwards(table.game.corrected(table.timeline, overdue))


def _undo(table: Table, undo: Undo, submission: Submission) -> Move | None:
    timeline = table.timeline
    latest, seen = timeline.undoable, submission.seen
    # Tapped before this phone's last entry had come back, it is meant for that entry.
    is_new = latest and submission.id and seen is not None and latest > seen
    if latest and is_new and submission.id.shares_sender(timeline.entries[latest - 1]):
        return Undo(latest)
    instead = made_good(timeline, undo.target) if submission.late else None
    return None if instead in _made_elsewhere(table, submission) else instead or undo


def _is_stale(table: Table, submission: Submission) -> bool:
    # Taps that waited follow one another: each is for the turn that the one before it left.
    passes = _turn_passes(table, submission)
    if passes:
        return not all(passes.values())
    return submission.step not in (None, table.state.step)


def _turn_passes(table: Table, submission: Submission) -> dict[int, bool]:
    """Each entry that moved the turn since the screen was drawn, and whether this phone made it.

    Empty unless the tap has waited behind one of this phone's that did.
    """
    entries, seen = table.timeline.entries, submission.seen
    if seen is None or not submission.late:
        return {}
    if not any(submission.id.shares_sender(entry) for entry in entries[seen:]):
        return {}
    passes = {}
    before = Timeline.restore(table.game, table.timeline.opening, entries[:seen])
    for number, entry in enumerate(entries[seen:], seen + 1):
        after = before.extended(entry)
        if after.state.step != before.state.step:
            passes[number] = submission.id.shares_sender(entry)
        before = after
    return passes if any(passes.values()) else {}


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
