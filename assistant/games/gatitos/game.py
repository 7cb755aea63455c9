"""Gatitos Glotones as the rest of the app sees it: turns, seats and the count of diners."""

from collections import Counter
from dataclasses import replace
from typing import ClassVar, cast

from assistant.games.base import Move, Phase
from assistant.games.game import Cell, Game
from assistant.games.gatitos import coaching, corrections, handing, moves, piles
from assistant.games.gatitos.box import GatitosBox
from assistant.games.gatitos.reasons import GatitosReason
from assistant.games.gatitos.state import GatitosOptions, GatitosState
from assistant.games.guidance import Guide
from assistant.games.moves import BackToPlay, SwapScores
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.sums import Sum
from assistant.games.timeline import Line, Timeline
from assistant.games.values import Names


class Gatitos(Game[GatitosState]):
    id = "gatitos"
    title = "Gatitos Glotones"
    fewest, most = 2, 8
    setup_steps = 3
    rows = ("diners", "sides")
    own_moves = (*moves.MOVES, handing.HandIn)
    hand_in = handing.HandIn
    options = GatitosOptions
    box = GatitosBox
    phase_rules: ClassVar = {Phase.PLAYING: "G1", Phase.SCORING: "G12", Phase.FINISHED: "G13"}

    def new(self, names: Names, options: GatitosOptions) -> GatitosState:
        order = tuple(range(len(names)))
        total = options.diners
        return GatitosState(names=names, options=options, order=order, total=total, in_box=total)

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
            case moves.ComeBack() if len(state.present) >= self.most:
                raise Refusal(Reason.TOO_MANY_PLAYERS, most=self.most)
            case moves.Leave(seat) | moves.MatchTable(seat) if seat in state.away:
                raise Refusal(Reason.HAS_LEFT, seat=seat)
            case moves.Leave() if len(state.present) <= self.fewest:
                raise Refusal(Reason.TOO_FEW_PLAYERS, fewest=self.fewest)
        piles.decide(state, move)

    def evolve(self, state: GatitosState, move: Move) -> GatitosState:
        match move:
            case moves.PlayIngredient():
                return replace(state, played=state.played + 1)
            case moves.ExtraIngredient():
                return replace(state, allowance=state.allowance + 1)
            case moves.DeckEmpty(left) | moves.CountDiners(left):
                return state.with_count(left)
            case moves.MatchTable():
                return _matched(state, move)
            case moves.CountBox(diners):
                return replace(state, total=diners, in_box=diners)
            case moves.StillDiners(left):
                return super().evolve(state.with_count(left), BackToPlay())
            case BackToPlay() if state.diners_left == 0:
                return self.evolve(state, moves.StillDiners())
            case moves.Leave(seat):
                state = replace(state, away=state.away | {seat})
                return state.passed_to(state.after(seat)) if seat == state.turn else state
            case Guide(level, midway):
                if midway:
                    state = replace(state, turn_lost=True, total=None)
                return replace(state, options=state.options.guided(level), cards_on_show=False)
            case SwapScores():
                swapped = {(move.across(s), row): pile for (s, row), pile in state.piles.items()}
                served = {move.across(seat): plates for seat, plates in state.served.items()}
                return super().evolve(replace(state, piles=swapped, served=served), move)
            case handing.HandIn():
                return super().evolve(handing.evolve(state, move), move)
            case moves.ComeBack(seat):
                return replace(state, away=state.away - {seat})
        return piles.evolve(state, move) or super().evolve(state, move)

    def cell(self, state: GatitosState, seat: int, row: str) -> Cell:
        pile = state.pile(seat, row)
        # Where the cards were tapped, an empty pile is a known 0, not a blank.
        derived = 0 if (state.won and state.wins_tapped) or seat in state.all_entered else None
        if not pile.cards:
            return Cell(derived=derived)
        text = pile.text or "+".join(map(str, pile.cards)).replace("+-", "-")
        return Cell(sum(pile.cards), text)

    def write(self, seat: int, row: str, typed: Sum | None) -> Move:
        cards, text = (typed.terms, typed.text) if typed else ((), "")
        return moves.SetPile(seat, cast(moves.Row, row), cards, text)

    def column(self, state: GatitosState, seat: int) -> handing.HandIn:
        return handing.column(state, seat, self.totals_alone(state).get(seat))

    def is_done(self, state: GatitosState, seat: int) -> bool:
        """Counting by cards, each player has the last word, whatever was tapped in play."""
        if not state.options.by_cards:
            return super().is_done(state, seat)
        return seat in state.all_entered or all(state.pile(seat, row).text for row in self.rows)

    def figures(self, state: GatitosState, seat: int, row: str) -> tuple[int, ...]:
        return state.cards(seat, row)

    def explains_low_total(self, state: GatitosState, seat: int) -> bool:
        """Every diner can be stolen (G9)."""
        return True

    def has_entries(self, state: GatitosState, seat: int) -> bool:
        return super().has_entries(state, seat) or any(seat in steal for steal in state.steals)

    def tip(self, state: GatitosState) -> coaching.Tip:
        return coaching.tip(state)

    def awaiting_side(self, timeline: Timeline) -> Line | None:
        return corrections.awaiting_side(timeline)

    def corrected(self, timeline: Timeline, move: Move) -> Move:
        return corrections.corrected(timeline, move)

    def stepped(self, state: GatitosState, move: Move, by: int) -> Move:
        if not isinstance(move, moves.CountDiners) or state.diners_left is None:
            return move
        return moves.CountDiners(max(0, min(state.diners_left + by, moves.MOST_DINERS)))

    def taken_back(self, timeline: Timeline, line: Line) -> Move | None:
        return corrections.taken_back(timeline, line)

    def status(self, state: GatitosState) -> dict[str, object]:
        return {"diners_left": state.diners_left}

    def rivalries(self, state: GatitosState, seat: int) -> dict[int, int]:
        return Counter(victim for thief, victim in state.steals if thief == seat)


def _matched(state: GatitosState, move: moves.MatchTable) -> GatitosState:
    state = replace(state.passed_to(move.seat), started=True)
    if move.left is not None:
        state = state.with_count(move.left)
    else:
        # The box's number stands only while it agrees that the deck has diners.
        agrees = state.in_box is not None and state.in_box - state.won > moves.ON_TABLE
        state = replace(state, total=state.in_box if agrees else None)
    return replace(state, phase=Phase.SCORING if move.left == 0 else Phase.PLAYING)
