"""What a correction to a card is stored as.

It changes that card, and leaves the turn and the count of diners. The one exception is the latest
win, which is corrected as if it had been tapped right.
"""

from dataclasses import replace

from assistant.games.base import Move
from assistant.games.gatitos import moves
from assistant.games.gatitos.moves import MistakenCard, PlaySide, WinDiner, WonEarlier
from assistant.games.problems import Refusal
from assistant.games.timeline import Amend, Entry, Line, Strike, Timeline


def latest_win(timeline: Timeline) -> Line | None:
    return next((e for e in reversed(timeline.lines) if isinstance(e.move, WinDiner)), None)


def awaiting_side(timeline: Timeline) -> Line | None:
    """The win just tapped, while nothing has followed it. A diner takes one side at most (G8)."""
    line = timeline.lines[-1] if timeline.lines else None
    return line if line and isinstance(line.move, WinDiner) and line.move.side is None else None


def corrected(timeline: Timeline, move: Move) -> Move:
    match move:
        case WinDiner(seat, points, side):
            return WonEarlier(seat, points, side, before_count=True)
        case Strike(target) | Amend(target) if line := timeline.line(target):
            return move if line == latest_win(timeline) else _of_an_old_line(timeline, line, move)
    plain = replace(move, before_count=True) if isinstance(move, moves.Belated) else move
    again = _as_if_tapped_right(timeline, plain) if isinstance(plain, moves.PileFix) else None
    # It is another card of the same points, unless both ways leave the same piles.
    piles = again and _piles_after(timeline, again)
    return again if again and piles and piles == _piles_after(timeline, plain) else plain


def taken_back(timeline: Timeline, line: Line) -> Move | None:
    """A win gives its diner back to the count, unless the players have counted since."""
    since = timeline.since(line)
    match line.move:
        case WinDiner(seat, points, side) as win:
            if since and isinstance(rider := since[0], PlaySide) and rider.rides_on(win):
                side = rider.points
            stays = moves.recounted(since) or (isinstance(win, WonEarlier) and win.before_count)
            return MistakenCard(seat, "diners", points, side, before_count=stays)
        case PlaySide(seat, points):
            return MistakenCard(seat, "sides", points)
        case moves.StealDiner() | moves.PileFix():
            return Strike(line.number)
    return None


def _as_if_tapped_right(timeline: Timeline, fix: moves.PileFix) -> Move | None:
    line = latest_win(timeline)
    if not (line and isinstance(win := line.move, WinDiner)):
        return None
    if (fix.seat, fix.row, fix.points) == (win.seat, "diners", win.points):
        match fix:
            case MistakenCard():
                return Strike(line.number)
            case moves.MoveCard(owner=owner):
                return Amend(line.number, replace(win, seat=owner, in_turn_of=None))
            case moves.RevalueCard(to=points):
                return Amend(line.number, replace(win, points=points))
    return None


def _of_an_old_line(timeline: Timeline, line: Line, move: Strike | Amend) -> Move:
    """A win also said whose turn it was. That stays, whatever becomes of the win."""
    old, new = line.move, move.move if isinstance(move, Amend) else None
    if isinstance(old, WonEarlier) and isinstance(new, WonEarlier):
        return Amend(line.number, replace(new, before_count=old.before_count))
    if isinstance(old, WinDiner) and isinstance(new, WinDiner):
        return Amend(line.number, replace(new, in_turn_of=old.seats[-1]))
    if isinstance(old, WinDiner) and isinstance(gone := taken_back(timeline, line), MistakenCard):
        return replace(gone, before_count=True) if new is None else move
    return move


def _piles_after(timeline: Timeline, move: Move) -> list[list[int]] | None:
    try:
        state = timeline.played(Entry(move)).state
    except Refusal:
        return None
    return [sorted(state.cards(seat, row)) for seat in state.order for row in timeline.game.rows]
