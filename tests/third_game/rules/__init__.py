"""Pebbles: take one pebble a turn. The third pebble ends the game."""

from dataclasses import dataclass, replace

from assistant.games.base import Phase
from assistant.games.game import Cell, Game
from assistant.games.moves import SheetMove, TurnMove
from assistant.games.problems import Refusal
from assistant.games.state import State
from assistant.games.values import Points, Seat, put


class TakePebble(TurnMove):
    pass


@dataclass(frozen=True)
class Recount(SheetMove):
    seat: Seat
    points: Points | None = None


@dataclass(frozen=True, kw_only=True)
class PebblesState(State):
    taken: tuple[tuple[int, int], ...] = ()
    recounts: tuple[int | None, ...]


class Pebbles(Game[PebblesState]):
    id, title = "pebbles", "Pebbles"
    fewest, most = 2, 3
    setup_steps = 0
    rows = ("pebbles",)
    own_moves = (TakePebble, Recount)

    def new(self, names, options):
        order = tuple(range(len(names)))
        return PebblesState(
            names=names, options=options, order=order, recounts=(None,) * len(names)
        )

    def decide(self, state, move):
        super().decide(state, move)
        if isinstance(move, TakePebble) and (state.round, state.turn) in state.taken:
            raise Refusal("one_pebble", "P1")

    def evolve(self, state, move):
        match move:
            case TakePebble():
                taken = (*state.taken, (state.round, state.turn))
                phase = Phase.SCORING if len(taken) == 3 else state.phase
                return replace(state, taken=taken, phase=phase)
            case Recount(seat, points):
                return replace(state, recounts=put(state.recounts, seat, points))
        return super().evolve(state, move)

    def cell(self, state, seat, row):
        typed = state.recounts[seat]
        taken = sum(taker == seat for _, taker in state.taken)
        return Cell(typed, "" if typed is None else str(typed), taken)

    def write(self, seat, row, typed):
        return Recount(seat, typed.value if typed else None)
