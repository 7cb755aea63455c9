"""Winning, stealing and correcting diners and sides (G6 to G9, G12)."""

from dataclasses import replace

from assistant.games.gatitos import moves
from assistant.games.gatitos.reasons import GatitosReason
from assistant.games.gatitos.state import GatitosState
from assistant.games.moves import Move
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.values import Phase, swapped, without


def decide(state: GatitosState, move: Move) -> None:
    match move:
        case moves.StealDiner(seat, victim) if seat == victim:
            raise Refusal(GatitosReason.ROBS_THEMSELVES, "G9")
        case moves.WinDiner(seat) | moves.StealDiner(seat) if seat in state.away:
            raise Refusal(Reason.HAS_LEFT, seat=seat)
        case moves.StealUnrecorded() | moves.MissedCard():
            pass
        case moves.StealDiner(seat, victim, points) if points not in state.cards(victim, "diners"):
            repair = (moves.StealUnrecorded(seat, victim, points),)
            raise Refusal(
                GatitosReason.NO_SUCH_DINER, "G9", repair=repair, seat=victim, points=points
            )
        case moves.PileFix(seat, row, points) if points not in state.cards(seat, row):
            raise Refusal(Reason.ALREADY_GONE)


def evolve(state: GatitosState, move: Move) -> GatitosState | None:
    """None for a move that touches no pile."""
    match move:
        case moves.WinDiner(seat, points, side):
            if not isinstance(move, moves.WonEarlier):
                state = state.passed_to(seat)
                state = replace(state, won_this_turn=state.won_this_turn + 1)
            state = state.with_card(seat, "diners", points)
            if side is not None:
                state = state.with_card(seat, "sides", side)
            return _counted(state, 1)
        case moves.StealDiner(seat, victim, points):
            if isinstance(move, moves.StealUnrecorded):
                state = _counted(state.with_card(victim, "diners", points), 1)
            # The side stays with the player who played it (G9).
            state = _less(state, victim, "diners", points).with_card(seat, "diners", points)
            return replace(state, steals=(*state.steals, (seat, victim)))
        case moves.AddDiner(seat, points):
            return state.with_card(seat, "diners", points)
        case moves.AddSide(seat, points):
            return state.with_card(seat, "sides", points)
        case moves.SetPile(seat, row, cards, text):
            return state.with_cards(seat, row, cards, text)
        case moves.MissedCard(seat, row, points):
            return _counted(state.with_card(seat, row, points), int(row == "diners"))
        case moves.MistakenCard(seat, row, points):
            return _counted(_less(state, seat, row, points), -int(row == "diners"))
        case moves.LostCard(seat, row, points):
            return _less(state, seat, row, points)
        case moves.RevalueCard(seat, row, points, to):
            return state.with_cards(seat, row, swapped(state.cards(seat, row), points, to))
    return None


def _less(state: GatitosState, seat: int, row: str, points: int) -> GatitosState:
    return state.with_cards(seat, row, without(state.cards(seat, row), points))


def _counted(before: GatitosState, wins: int) -> GatitosState:
    """The last diner ends the game at once (G12). If it was a slip, play goes on."""
    state = replace(before, won=max(0, before.won + wins))
    if state.phase is Phase.PLAYING and state.diners_left == 0:
        return replace(state, phase=Phase.SCORING)
    if state.phase is Phase.SCORING and before.diners_left == 0 and state.diners_left:
        return replace(state, phase=Phase.PLAYING if state.started else Phase.SCORING)
    return state
