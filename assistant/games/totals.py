"""A total that stands in for a player's cards goes only by a move that says so."""

from collections.abc import Sequence

from assistant.games.base import Move
from assistant.games.game import AnyGame
from assistant.games.moves import DropTotal, SetTotal, SwapScores
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.state import State
from assistant.games.timeline import Afterwards


def guarded(game: AnyGame, state: State, moves: Sequence[Move], *, agreed: bool) -> Sequence[Move]:
    """The moves, after a DropTotal for each total that they end. A Refusal unless `agreed`."""
    if not state.stated:
        return moves
    lost: dict[int, int] = {}
    for made in moves:
        move = made.move if isinstance(made, Afterwards) else made
        before, state = game.totals_alone(state), game.evolve(state, move)
        if not isinstance(move, SetTotal | DropTotal | SwapScores):
            after = game.totals_alone(state)
            lost |= {
                s: total for s, total in before.items() if total is not None and s not in after
            }
    if lost and not agreed:
        raise Refusal(Reason.DROPS_TOTAL, totals=lost)
    return (*map(DropTotal, lost), *moves)
