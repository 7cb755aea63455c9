"""Runes. The app tracks none in play, but the teach spends them."""

from dataclasses import dataclass
from typing import Literal

Rune = Literal["sun", "moon"]
_OTHER_FACE: dict[Rune, Rune] = {"sun": "moon", "moon": "sun"}


@dataclass(frozen=True)
class Cost:
    flipped: tuple[Rune, ...] = ()
    returned: tuple[Rune, ...] = ()


def paid(board: tuple[Rune, ...], cost: Cost) -> tuple[Rune, ...]:
    """The runes on a board that has paid this cost, suns first (C3)."""
    left = list(board)
    for rune in (*cost.flipped, *cost.returned):
        left.remove(rune)
    return tuple(sorted([*left, *(_OTHER_FACE[rune] for rune in cost.flipped)], reverse=True))
