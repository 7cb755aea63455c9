"""A player's diners and sides, counted on their own phone."""

from dataclasses import dataclass
from typing import Annotated

from assistant.games.gatitos.moves import MOST_DINERS
from assistant.games.gatitos.state import GatitosState
from assistant.games.handing import Column
from assistant.games.values import Between, Points

Cards = Annotated[tuple[Points, ...], Between(0, MOST_DINERS)]


@dataclass(frozen=True)
class HandIn(Column):
    diners: Cards = ()
    sides: Cards = ()


def column(state: GatitosState, seat: int, total: int | None) -> HandIn:
    diners, sides = (tuple(sorted(state.cards(seat, row))) for row in ("diners", "sides"))
    return HandIn(seat, total, diners, sides)


def evolve(state: GatitosState, move: HandIn) -> GatitosState:
    state = state.with_cards(move.seat, "diners", move.diners)
    return state.with_cards(move.seat, "sides", move.sides)
