"""Carnuta as the rest of the app sees it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, cast

from assistant.games.base import Move, Phase
from assistant.games.carnuta import coaching, corrections, handing, matching, moves, scoring, turns
from assistant.games.carnuta.box import CarnutaBox, check_naming
from assistant.games.carnuta.cards import INGREDIENTS, Ingredient
from assistant.games.carnuta.state import CarnutaOptions, CarnutaState, Druid
from assistant.games.game import Cell, Game, Miscount
from assistant.games.moves import CardsDone, SheetMove, SwapScores, TurnMove
from assistant.games.sums import Sum
from assistant.games.timeline import Line, Timeline
from assistant.games.values import Names

_BLANK = Cell()


class Carnuta(Game[CarnutaState]):
    id = "carnuta"
    title = "Carnuta"
    fewest, most = 2, 4
    setup_steps = 13
    rows = INGREDIENTS
    own_moves = (*moves.MOVES, handing.HandIn)
    hand_in = handing.HandIn
    options = CarnutaOptions
    box = CarnutaBox
    phase_rules: ClassVar = {Phase.PLAYING: "C1", Phase.SCORING: "C13", Phase.FINISHED: "C15"}

    def new(self, names: Names, options: CarnutaOptions) -> CarnutaState:
        order = tuple(range(len(names)))
        druids = (Druid(),) * len(names)
        return CarnutaState(names=names, options=options, order=order, druids=druids)

    def decide(self, state: CarnutaState, move: Move) -> None:
        super().decide(state, move)
        if isinstance(move, handing.HandIn):
            handing.decide(move)
        elif isinstance(move, SheetMove):
            scoring.decide(state, move)
        elif isinstance(move, moves.NameIngredients):
            check_naming(move)
        else:
            turns.decide(state, move)

    def evolve(self, state: CarnutaState, move: Move) -> CarnutaState:
        if isinstance(move, SwapScores):
            return super().evolve(scoring.swapped_scores(state, move), move)
        if isinstance(move, handing.HandIn):
            return super().evolve(handing.evolve(state, move), move)
        if isinstance(move, SheetMove) and not isinstance(move, CardsDone):
            return scoring.evolve(state, move)
        if isinstance(move, moves.NameIngredients):
            return replace(state, naming=move)
        if isinstance(move, moves.MatchTable):
            return matching.evolve(state, move)
        return turns.evolve(state, move) or super().evolve(state, move)

    def cell(self, state: CarnutaState, seat: int, row: str) -> Cell:
        druid = state.druids[seat]
        cell = druid.typed.get(row, _BLANK)
        return Cell(cell.typed, cell.text, druid.potion.rows[row]) if druid.potion.faces else cell

    def write(self, seat: int, row: str, typed: Sum | None) -> Move:
        ingredient = cast(Ingredient, row)
        if typed is None:
            return moves.ClearScore(seat, ingredient)
        text = "" if typed.text == str(typed.value) else typed.text
        return moves.Score(seat, ingredient, typed.value, text)

    def column(self, state: CarnutaState, seat: int) -> handing.HandIn:
        return handing.column(state, seat, self.totals_alone(state).get(seat))

    def tie_break(self, breakdown: Sequence[int]) -> int:
        """The most points in one single ingredient (C20)."""
        return max(breakdown)

    def is_done(self, state: CarnutaState, seat: int) -> bool:
        return seat in state.all_entered or len(state.druids[seat].typed) == len(self.rows)

    def tip(self, state: CarnutaState) -> coaching.Tip:
        return coaching.tip(state)

    def miscounts(self, state: CarnutaState) -> list[Miscount]:
        return scoring.miscounts(state)

    def entered(self, state: CarnutaState, seat: int) -> list[int]:
        druid = state.druids[seat]
        typed = [cell.typed or 0 for cell in druid.typed.values()]
        return typed + [face.points for face in druid.potion.faces]

    def explains_low_total(self, state: CarnutaState, seat: int) -> bool:
        """Cards may score little. If there are too few of them, that is a miscount."""
        return bool(state.druids[seat].potion.faces)

    def question(self, state: CarnutaState, move: Move) -> None:
        if isinstance(move, handing.HandIn):
            handing.question(state, move)
        scoring.question(state, move)

    def has_entries(self, state: CarnutaState, seat: int) -> bool:
        return replace(state.druids[seat], counted=True) != Druid()

    def corrected(self, timeline: Timeline, move: Move) -> Move:
        return corrections.corrected(timeline.state, move)

    def stepped(self, state: CarnutaState, move: Move, by: int) -> Move:
        is_count = isinstance(move, moves.FixBoard)
        return corrections.stepped(state, move.seats[0], by) if is_count else move

    def credited(self, state: CarnutaState, move: TurnMove, seat: int) -> Move | None:
        return corrections.out_of_turn(state, move, seat, 1) or super().credited(state, move, seat)

    def taken_back(self, timeline: Timeline, line: Line) -> Move | None:
        return corrections.out_of_turn(timeline.state, line.move, line.turn, -1)

    def overstocked(self, players: int, reserve: int | None) -> bool:
        """Whether that reserve needs more runes than the box has left."""
        return (reserve or 0) > self.new((None,) * players, CarnutaOptions()).spare_runes

    def status(self, state: CarnutaState) -> dict[str, object]:
        return {"turns_left": state.turns_left, "cards": [druid.cards for druid in state.druids]}
