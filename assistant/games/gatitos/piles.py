"""Winning, stealing and correcting diners and sides (G6 to G9, G12)."""

from dataclasses import replace

from assistant.games.base import Move, Phase
from assistant.games.gatitos import moves
from assistant.games.gatitos.reasons import GatitosReason
from assistant.games.gatitos.state import GatitosState, Plate
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.values import swapped, without


def decide(state: GatitosState, move: Move) -> None:
    match move:
        case moves.StealDiner(seat, victim) if seat == victim:
            raise Refusal(GatitosReason.ROBS_THEMSELVES, "G9")
        case moves.WinDiner(seat) | moves.StealDiner(seat) if seat in state.away:
            raise Refusal(Reason.HAS_LEFT, seat=seat)
        case moves.StealUnrecorded() | moves.MissedCard():
            pass
        case moves.StealDiner(seat, victim, points) if points not in state.cards(victim, "diners"):
            repair = (moves.StealUnrecorded(seat, victim, points, before_count=True),)
            raise Refusal(
                GatitosReason.NO_SUCH_DINER, "G9", repair=repair, seat=victim, points=points
            )
        case moves.TakeOff(seat, row, points) if points not in state.cards(seat, row):
            raise Refusal(Reason.ALREADY_GONE)
        case moves.PileFix(seat, row, points) if points not in state.cards(seat, row):
            raise Refusal(Reason.ALREADY_GONE)


def evolve(state: GatitosState, move: Move) -> GatitosState | None:
    """None for a move that touches no pile."""
    match move:
        case moves.WinDiner(seat, points, side):
            if not isinstance(move, moves.WonEarlier):
                state = _in_the_turn(state, seat if move.in_turn_of is None else move.in_turn_of)
            state = _with_side(state.with_card(seat, "diners", points), seat, side)
            return _counted(replace(state, cards_on_show=True), move, 1)
        case moves.StealDiner(seat, victim, points):
            if isinstance(move, moves.StealUnrecorded):
                state = _counted(state.with_card(victim, "diners", points), move, 1)
            # The side stays with the player who played it (G9).
            state = _less(state, victim, "diners", points).with_card(seat, "diners", points)
            return replace(state, steals=(*state.steals, (seat, victim)))
        case moves.AddDiner(seat, points):
            return state.with_card(seat, "diners", points)
        case moves.PlaySide(seat, points):
            return _with_side(state, seat, points)
        case moves.AddSide(seat, points):
            return state.with_card(seat, "sides", points)
        case moves.TakeOff(seat, row, points):
            return _less(state, seat, row, points)
        case moves.SetPile(seat, row, cards, text):
            return state.with_cards(seat, row, cards, text)
        case moves.MissedCard(seat, row, points):
            return _counted(state.with_card(seat, row, points), move, int(row == "diners"))
        case moves.MistakenCard(seat, row, points, side):
            state = _less(_less_side(state, seat, points, side), seat, row, points)
            return _counted(state, move, -int(row == "diners"))
        case moves.MoveCard(seat, row, points, owner, side):
            side = side if Plate(points, side) in state.served.get(seat, ()) else None
            state = _less(_less_side(state, seat, points, side), seat, row, points)
            return _with_side(state.with_card(owner, row, points), owner, side)
        case moves.LostCard(seat, row, points):
            return _less(state, seat, row, points)
        case moves.RevalueCard(seat, row, points, to, side):
            # Of two equal diners, `side` tells the one that was tapped.
            served = state.served.get(seat, ())
            if row == "diners":
                served = swapped(served, Plate(points, side), Plate(to, side))
            elif old := next((each for each in served if each.side == points), None):
                served = swapped(served, old, Plate(old.diner, to))
            state = state.with_served(seat, served)
            return state.with_cards(seat, row, swapped(state.cards(seat, row), points, to))
    return None


def _less(state: GatitosState, seat: int, row: str, points: int) -> GatitosState:
    return state.with_cards(seat, row, without(state.cards(seat, row), points))


def _with_side(state: GatitosState, seat: int, side: int | None) -> GatitosState:
    """On the diner that this player got last."""
    if side is None:
        return state
    plates = tuple(Plate(diner, side) for diner in state.cards(seat, "diners")[-1:])
    state = state.with_served(seat, state.served.get(seat, ()) + plates)
    return state.with_card(seat, "sides", side)


def _less_side(state: GatitosState, seat: int, diner: int, side: int | None) -> GatitosState:
    """Only while it still lies with that diner."""
    served = state.served.get(seat, ())
    if side is None or Plate(diner, side) not in served:
        return state
    return _less(state.with_served(seat, without(served, Plate(diner, side))), seat, "sides", side)


def _in_the_turn(state: GatitosState, seat: int) -> GatitosState:
    if seat != state.turn:
        state = replace(state, jumps=state.jumps + 1)
    state = state.passed_to(seat)
    # Each diner won took an ingredient, which counts once whether or not it was tapped too (G6).
    wins = state.won_this_turn + 1
    return replace(state, won_this_turn=wins, played=max(state.played, wins))


def _counted(before: GatitosState, move: Move, wins: int) -> GatitosState:
    """The last diner ends the game at once (G12). If it was a slip, play goes on."""
    state = replace(before, won=max(0, before.won + wins))
    if wins > 0 and state.phase is Phase.PLAYING:
        state = replace(state, wins_tapped=True)
    if isinstance(move, moves.Belated) and move.before_count and before.diners_left is not None:
        state = replace(state, total=state.won + before.diners_left)
    if state.phase is Phase.PLAYING and before.diners_left and state.diners_left == 0:
        return replace(state, phase=Phase.SCORING)
    if state.phase is Phase.SCORING and before.diners_left == 0 and state.diners_left:
        return replace(state, phase=Phase.PLAYING if state.started else Phase.SCORING)
    return state
