"""Filling in Carnuta's sheet, by typed cells or card by card."""

from dataclasses import replace

from assistant.games.base import Move, Phase
from assistant.games.carnuta import moves
from assistant.games.carnuta.cards import MAX_CARDS, Ingredient, Potion
from assistant.games.carnuta.reasons import CarnutaReason
from assistant.games.carnuta.state import TOKENS, CarnutaState
from assistant.games.carnuta.turns import bonus_used
from assistant.games.game import Cell, Miscount
from assistant.games.moves import SheetMove, SwapScores
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.values import swapped, without

FAR_TOO_FEW = 0.37
CARDS_BEHIND = 5
"""A potion is asked about if it has at most that share of the others' cards, and is this far
behind them: 4 beside 11."""


def decide(state: CarnutaState, move: SheetMove) -> None:
    (seat,) = move.seats
    potion = state.druids[seat].potion
    match move:
        case moves.TakeToken() if len(state.tokens_taken) >= TOKENS:
            raise Refusal(CarnutaReason.NO_TOKENS_LEFT, "C10", most=TOKENS, held=tokens_held(state))
        case moves.AddCard() | moves.AddSalt() if potion.size >= MAX_CARDS:
            raise Refusal(CarnutaReason.TOO_MANY_CARDS, most=MAX_CARDS)
        case moves.AddSalt(_, ingredient) if not potion.has(ingredient):
            raise Refusal(CarnutaReason.SALT_NEEDS_A_CARD, "C11", seat=seat, ingredient=ingredient)
        case moves.RemoveSalt(_, ingredient) if ingredient not in potion.salts:
            raise Refusal(Reason.ALREADY_GONE)
        case moves.ReturnToken(_, ingredient) if ingredient not in potion.tokens:
            raise Refusal(Reason.ALREADY_GONE)
        case moves.RemoveCard(old=old) | moves.ChangeCard(old=old):
            if old not in potion.faces:
                raise Refusal(Reason.ALREADY_GONE)
            salts = potion.salts.count(old.ingredient)
            if salts and not _changed(potion, move).has(old.ingredient):
                repair = (moves.RemoveSalt(seat, old.ingredient),) * salts
                raise Refusal(CarnutaReason.SALT_LEFT_ALONE, "C11", repair=(*repair, move))


def tokens_held(state: CarnutaState) -> dict[int, tuple[Ingredient, ...]]:
    return {seat: state.druids[seat].potion.tokens for seat in state.order}


def evolve(state: CarnutaState, move: SheetMove) -> CarnutaState:
    (seat,) = move.seats
    druid = state.druids[seat]
    match move:
        case moves.Score(_, ingredient, points, text):
            cell = Cell(points, text or str(points))
            return state.with_druid(seat, typed={**druid.typed, ingredient: cell})
        case moves.ClearScore(_, ingredient):
            typed = {row: cell for row, cell in druid.typed.items() if row != ingredient}
            return state.with_druid(seat, typed=typed)
        case moves.TakeToken():
            state = bonus_used(state, seat)
    return state.with_druid(seat, potion=_changed(druid.potion, move))


def question(state: CarnutaState, move: Move) -> None:
    """A token that was noted in play is easily entered again with the cards."""
    if isinstance(move, moves.TakeToken) and state.phase is not Phase.PLAYING:
        seat, ingredient = move.seat, move.ingredient
        if ingredient in state.druids[seat].potion.tokens:
            raise Refusal(CarnutaReason.TOKEN_AGAIN, repair=(move,), seat=seat, row=ingredient)


def swapped_scores(state: CarnutaState, swap: SwapScores) -> CarnutaState:
    theirs = [state.druids[swap.across(seat)] for seat in swap.seats]
    for seat, druid in zip(swap.seats, theirs, strict=True):
        state = state.with_druid(seat, potion=druid.potion, typed=druid.typed)
    return state


def miscounts(state: CarnutaState) -> list[Miscount]:
    """Of those who score by their cards."""
    sizes = {
        seat: druid.potion.size
        for seat, druid in enumerate(state.druids)
        if seat in state.order
        and (druid.potion.faces or (seat in state.all_entered and not druid.typed))
    }
    found = []
    for seat, size in sizes.items():
        counted = state.known_cards(seat) or 0
        others = sorted(each for other, each in sizes.items() if other != seat)
        usual = others[len(others) // 2] if others else 0
        # Where turns went untapped, a count says only how many there were at least.
        if size < counted or (counted and size > counted and not state.skipped):
            found.append(Miscount(seat, size, counted, in_play=True))
        elif size != counted and size <= min(usual * FAR_TOO_FEW, usual - CARDS_BEHIND):
            found.append(Miscount(seat, size, usual, in_play=False))
        elif not size:
            # Everyone has a starting card.
            found.append(Miscount(seat, size, max(usual, 1), in_play=False))
    return found


def _changed(potion: Potion, move: Move) -> Potion:
    match move:
        case moves.AddCard():
            return replace(potion, faces=(*potion.faces, move.face))
        case moves.ChangeCard():
            return replace(potion, faces=swapped(potion.faces, move.old, move.face))
        case moves.RemoveCard():
            return replace(potion, faces=without(potion.faces, move.old))
        case moves.AddSalt():
            return replace(potion, salts=(*potion.salts, move.ingredient))
        case moves.RemoveSalt():
            return replace(potion, salts=without(potion.salts, move.ingredient))
        case moves.TakeToken():
            return replace(potion, tokens=(*potion.tokens, move.ingredient))
        case moves.ReturnToken():
            return replace(potion, tokens=without(potion.tokens, move.ingredient))
    return potion
