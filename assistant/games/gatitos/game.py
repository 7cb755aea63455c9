"""Gatitos Glotones as the rest of the app sees it: turns, seats and the count of diners."""

from collections import Counter
from dataclasses import replace
from typing import ClassVar, cast

from assistant.games.game import Cell, Game
from assistant.games.gatitos import moves, piles
from assistant.games.gatitos.box import GatitosBox
from assistant.games.gatitos.reasons import GatitosReason
from assistant.games.gatitos.state import GatitosOptions, GatitosState
from assistant.games.moves import BackToPlay, Move
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.sums import Sum
from assistant.games.values import MAX_SEATS, Names, Phase, repeated_name


class Gatitos(Game[GatitosState]):
    id = "gatitos"
    title = "Gatitos Glotones"
    fewest, most = 2, 8
    setup_steps = 3
    rows = ("diners", "sides")
    own_moves = moves.MOVES
    options = GatitosOptions
    box = GatitosBox
    phase_rules: ClassVar = {Phase.PLAYING: "G1", Phase.SCORING: "G12", Phase.FINISHED: "G13"}

    def new(self, names: Names, options: GatitosOptions) -> GatitosState:
        order = tuple(range(len(names)))
        return GatitosState(names=names, options=options, order=order, total=options.diners)

    def has_room(self, state: GatitosState) -> bool:
        return len(state.present) < self.most and len(state.names) < MAX_SEATS

    def decide(self, state: GatitosState, move: Move) -> None:
        super().decide(state, move)
        match move:
            case moves.PlayIngredient() if state.played >= state.allowance:
                raise Refusal(
                    GatitosReason.INGREDIENT_LIMIT,
                    "G3",
                    repair=(moves.ExtraIngredient(), move),
                    seat=state.turn,
                )
            case moves.CountBox(diners) if diners is not None and diners <= state.won:
                raise Refusal(GatitosReason.BOX_TOO_SMALL, "G12", won=state.won)
            case moves.Join() if not self.has_room(state):
                raise Refusal(GatitosReason.TOO_MANY_PLAYERS, most=self.most)
            case moves.ComeBack() if len(state.present) >= self.most:
                raise Refusal(GatitosReason.TOO_MANY_PLAYERS, most=self.most)
            case moves.Join(_, name) if repeated_name((*state.names, name)):
                raise Refusal(Reason.SAME_NAME, name=name)
            case moves.Leave(seat) if seat in state.away:
                raise Refusal(Reason.HAS_LEFT, seat=seat)
            case moves.Leave() if len(state.present) <= self.fewest:
                raise Refusal(GatitosReason.TOO_FEW_PLAYERS, fewest=self.fewest)
        piles.decide(state, move)

    def evolve(self, state: GatitosState, move: Move) -> GatitosState:
        match move:
            case moves.PlayIngredient():
                return replace(state, played=state.played + 1)
            case moves.ExtraIngredient():
                return replace(state, allowance=state.allowance + 1)
            case moves.DeckEmpty(left):
                return replace(state, total=state.won + left)
            case moves.CountBox(diners):
                return replace(state, total=diners)
            case moves.StillDiners(left):
                state = replace(state, total=None if left is None else state.won + left)
                return super().evolve(state, BackToPlay())
            case BackToPlay() if state.diners_left == 0:
                return self.evolve(state, moves.StillDiners())
            case moves.Join(seat, name) if len(state.names) < MAX_SEATS:
                index = state.order.index(seat) + 1
                order = (*state.order[:index], len(state.names), *state.order[index:])
                return replace(state, names=(*state.names, name), order=order)
            case moves.Leave(seat):
                state = replace(state, away=state.away | {seat})
                return state.passed_to(state.after(seat)) if seat == state.turn else state
            case moves.ComeBack(seat):
                return replace(state, away=state.away - {seat})
        return piles.evolve(state, move) or super().evolve(state, move)

    def cell(self, state: GatitosState, seat: int, row: str) -> Cell:
        pile = state.pile(seat, row)
        # At a table that tapped its wins, an empty pile is a known 0, not a blank.
        derived = 0 if state.won else None
        if not pile.cards:
            return Cell(derived=derived)
        text = pile.text or "+".join(map(str, pile.cards)).replace("+-", "-")
        return Cell(sum(pile.cards), text)

    def write(self, seat: int, row: str, typed: Sum | None) -> Move:
        cards, text = (typed.terms, typed.text) if typed else ((), "")
        return moves.SetPile(seat, cast(moves.Row, row), cards, text)

    def status(self, state: GatitosState) -> dict[str, object]:
        return {"diners_left": state.diners_left}

    def rivalries(self, state: GatitosState, seat: int) -> dict[int, int]:
        return Counter(victim for thief, victim in state.steals if thief == seat)
