"""What a correction to a game of Carnuta is stored as. None of them ends the game."""

from dataclasses import replace

from assistant.games.base import Move
from assistant.games.carnuta import matching
from assistant.games.carnuta.cards import MAX_CARDS
from assistant.games.carnuta.moves import FixBoard, MatchTable, PlayCard, UseSickle
from assistant.games.carnuta.state import LAST_SPACE, CarnutaState
from assistant.games.moves import PickStarter


def corrected(state: CarnutaState, move: Move) -> Move:
    match move:
        case MatchTable(first=None):
            # Counts of 11 do not say when the first came. When in doubt, the game goes on.
            counts = zip(range(len(state.names)), move.cards, strict=False)
            full = [seat for seat, cards in counts if cards >= LAST_SPACE and seat in state.order]
            readings = [replace(move, first=seat) for seat in full] or [move]
            return max(readings, key=lambda each: matching.evolve(state, each).turns_left or 0)
        case PickStarter(seat) if state.turn_known:
            return _with_ancestor(state, seat)
    return move


def stepped(state: CarnutaState, seat: int, by: int) -> FixBoard:
    """A count that nobody knows stays unknown."""
    druid = state.druids[seat]
    return FixBoard(seat, max(1, min(druid.cards + by, MAX_CARDS)) if druid.counted else None)


def out_of_turn(state: CarnutaState, move: Move, seat: int, times: int) -> FixBoard | None:
    """What a turn's move leaves on that player's board, made once or, with -1, taken back."""
    match move:
        case PlayCard():
            return stepped(state, seat, times)
        case UseSickle():
            return FixBoard(seat, sickles=max(0, min(state.druids[seat].sickles - times, 2)))
    return None


def _with_ancestor(state: CarnutaState, seat: int) -> Move:
    """The ancestor plays first (C1), so on the first turn, the turn goes with the token."""
    cards = tuple(state.known_cards(each) or 0 for each in range(len(state.names)))
    match = MatchTable(seat if state.is_first_turn else state.turn, cards, ancestor=seat)
    if state.trigger is None:
        return match
    since = state.latest_round_of(state.trigger.seat) - state.trigger.round
    match = replace(match, first=state.trigger.seat, turns_since=max(0, min(since, 2)))
    return match if matching.evolve(state, match).turns_left else PickStarter(seat)
