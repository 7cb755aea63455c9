"""Matching a game of Gatitos to its table, and what its corrections could mean."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.games.base import Move, Phase
from assistant.games.gatitos import moves
from assistant.games.gatitos.moves import ON_TABLE, Belated, MatchTable, WinDiner, WonEarlier
from assistant.games.gatitos.state import GatitosState
from assistant.games.moves import GiveTurn


def readings(state: GatitosState, move: Move) -> Sequence[Move]:
    match move:
        case moves.PileFix(row="sides"):
            return (move,)
        case WonEarlier() if not state.counted:
            return ()
        case Belated():
            return _either_side_of_the_count(state, move)
        case WinDiner(seat, points, side) if seat != state.turn and (
            state.follows_turns or state.counted
        ):
            return (move, *_either_side_of_the_count(state, WonEarlier(seat, points, side)))
        case WinDiner():
            return ()
    return (move,)


def _either_side_of_the_count(state: GatitosState, move: Belated) -> Sequence[Move]:
    if not state.counted:
        return (move,)
    before = replace(move, before_count=True)
    # With none left there is none for a missed win to take, and a result is not reopened.
    adds = not isinstance(move, moves.MistakenCard)
    settled = state.phase is Phase.FINISHED or (adds and state.diners_left == 0)
    return (before,) if settled else (before, move)


def in_place_of(old: Move, turn: int, new: Move | None) -> Move | None:
    """A win also said whose turn it was. That stays, whatever becomes of the win."""
    if isinstance(old, WonEarlier):
        return replace(new, before_count=old.before_count) if isinstance(new, WonEarlier) else new
    if not isinstance(old, WinDiner):
        return new
    whose = old.seats[-1]
    if new is None:
        return None if whose == turn else GiveTurn(whose)
    if isinstance(new, WinDiner) and new.seat != whose:
        return replace(new, in_turn_of=whose)
    return new


def evolve(state: GatitosState, move: MatchTable) -> GatitosState:
    state = replace(state.passed_to(move.seat), started=True)
    if move.left is not None:
        state = state.with_count(move.left)
    else:
        # The box's number stands only while it agrees that the deck has diners.
        agrees = state.in_box is not None and state.in_box - state.won > ON_TABLE
        state = replace(state, total=state.in_box if agrees else None, counted=False)
    return replace(state, phase=Phase.SCORING if move.left == 0 else Phase.PLAYING)
