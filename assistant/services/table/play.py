"""Submitting a move from a phone that may be behind, slow, or one of several."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from assistant.games import doubts, totals
from assistant.games.base import Move, Phase
from assistant.games.guidance import Guide
from assistant.games.moves import Abandon, Finish, GiveTurn, PickStarter, SheetMove, Start, TurnMove
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.timeline import Afterwards, Amend, judge
from assistant.services.library import Library
from assistant.services.table.overtaken import still_meant
from assistant.services.table.submissions import Submission
from assistant.services.table.table import Table, idle_for
from assistant.services.table.taking_back import is_withdrawn

_A_TURN_GOES_BY = 120
"""Seconds after which a table that taps nothing has surely played on."""


def submit(library: Library, key: str, move: Move, submission: Submission) -> Table:
    def unless_withdrawn(table: Table) -> Sequence[Move]:
        return () if is_withdrawn(library, table, submission.id) else plan(table, move, submission)

    return library.change(key, submission.id, unless_withdrawn)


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


def plan(table: Table, move: Move, submission: Submission) -> Sequence[Move]:
    meant = still_meant(table, move, submission)
    meant = meant and _as_asked(table, meant, submission)
    if meant is None:
        return ()
    try:
        _check(table, meant)
        moves: Sequence[Move] = (meant,)
    except Refusal as refusal:
        if not (submission.repair and refusal.repair):
            raise
        moves = [Afterwards(m) if isinstance(meant, Afterwards) else m for m in refusal.repair]
    moves = totals.guarded(table.game, table.state, moves, agreed=submission.drop_totals)
    return played_on(table, moves)


def _as_asked(table: Table, move: Move, submission: Submission) -> Move | None:
    """What the tap comes to in the game as it stands. None if it leaves nothing to store."""
    game, state = table.game, table.state
    if isinstance(move, TurnMove) and submission.whose is not None:
        if submission.whose not in state.order:
            raise Refusal(Reason.NO_SUCH_SEAT, number=submission.whose, last=len(state.names) - 1)
        credited = game.credited(state, move, submission.whose)
        return None if isinstance(credited, GiveTurn) and not state.turn_known else credited
    if isinstance(move, Guide) and state.phase is Phase.PLAYING and not state.turn_known:
        return replace(move, midway=idle_for(table.timeline) > _A_TURN_GOES_BY)
    if not (submission.by or submission.fix) or not set(move.seats) <= set(state.order):
        return move
    last = table.timeline.lines[-1] if table.timeline.lines else None
    if isinstance(move, PickStarter) and last and isinstance(last.move, Start):
        return Amend(last.number, Start(move.seat))
    if submission.by:
        return game.stepped(state, move, submission.by)
    return game.corrected(table.timeline, move)


def _check(table: Table, move: Move) -> None:
    game, state = table.game, table.state
    judge(game, state, onto_the_sheet(table, move))
    game.question(state, move)
    if isinstance(move, Finish):
        doubts.check(game, state, move)
