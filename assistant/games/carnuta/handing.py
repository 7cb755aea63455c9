"""A whole potion, counted on its player's own phone."""

from dataclasses import dataclass
from typing import Annotated

from assistant.games.carnuta.cards import MAX_CARDS, Face, Ingredient, Potion
from assistant.games.carnuta.reasons import CarnutaReason
from assistant.games.carnuta.scoring import tokens_held
from assistant.games.carnuta.state import TOKENS, CarnutaState
from assistant.games.handing import Column
from assistant.games.problems import Refusal
from assistant.games.values import Between


@dataclass(frozen=True)
class HandIn(Column):
    faces: Annotated[tuple[Face, ...], Between(0, MAX_CARDS)] = ()
    salts: Annotated[tuple[Ingredient, ...], Between(0, MAX_CARDS)] = ()
    tokens: Annotated[tuple[Ingredient, ...], Between(0, TOKENS)] = ()

    @property
    def potion(self) -> Potion:
        return Potion(self.faces, self.salts, self.tokens)


def column(state: CarnutaState, seat: int, total: int | None) -> HandIn:
    potion = state.druids[seat].potion
    faces, salts, tokens = sorted(potion.faces), sorted(potion.salts), sorted(potion.tokens)
    return HandIn(seat, total, tuple(faces), tuple(salts), tuple(tokens))


def decide(move: HandIn) -> None:
    if move.potion.size > MAX_CARDS:
        raise Refusal(CarnutaReason.TOO_MANY_CARDS, most=MAX_CARDS)
    for salt in move.salts:
        if not move.potion.has(salt):
            raise Refusal(CarnutaReason.SALT_NEEDS_A_CARD, "C11", seat=move.seat, ingredient=salt)


def evolve(state: CarnutaState, move: HandIn) -> CarnutaState:
    return state.with_druid(move.seat, potion=move.potion, typed={})


def question(state: CarnutaState, move: HandIn) -> None:
    """Each phone knows only its own tokens, and nothing says whose is the one too many."""
    after = evolve(state, move)
    if move.tokens and len(after.tokens_taken) > TOKENS:
        raise Refusal(
            CarnutaReason.TOO_MANY_TOKENS,
            "C10",
            repair=(move,),
            most=TOKENS,
            held=tokens_held(after),
        )
