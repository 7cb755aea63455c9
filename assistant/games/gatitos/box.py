"""What a group knows about its Gatitos Glotones box."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from assistant.games.base import Move
from assistant.games.box import Box
from assistant.games.gatitos.moves import DinerTotal, PlaySide, Row, WinDiner
from assistant.games.gatitos.reasons import GatitosReason
from assistant.games.gatitos.state import GatitosOptions, GatitosState
from assistant.games.guidance import Guidance, changes_guidance
from assistant.games.moves import SetOption
from assistant.games.problems import Refusal
from assistant.games.values import Between, Points, without

MAX_VALUES = 20

Values = Annotated[tuple[Points, ...], Between(0, MAX_VALUES)]


@dataclass(frozen=True)
class NoteTotal(Move):
    total: DinerTotal | None = None


@dataclass(frozen=True)
class NoteValue(Move):
    row: Row
    points: Points


@dataclass(frozen=True)
class ForgetValue(Move):
    row: Row
    points: Points


@dataclass(frozen=True)
class GatitosBox(Box):
    edits = (NoteTotal, NoteValue, ForgetValue)

    total: DinerTotal | None = None
    diners: Values = ()
    sides: Values = ()
    guidance: Guidance | None = None
    by_cards: bool | None = None

    def usual(self, row: str) -> tuple[int, ...]:
        return self.diners if row == "diners" else self.sides

    def edited(self, edit: Move) -> Self:
        match edit:
            case NoteTotal(total):
                return replace(self, total=total)
            case NoteValue(row, points):
                if len({*self.usual(row), points}) > MAX_VALUES:
                    raise Refusal(GatitosReason.TOO_MANY_USUAL, most=MAX_VALUES)
                return self._with_values(row, (*self.usual(row), points))
            case ForgetValue(row, points):
                return self._with_values(row, without(self.usual(row), points))
        return self

    def taught(self, state: GatitosState, moves: Sequence[Move]) -> Self:
        # The total is never learnt unasked: a win may have gone untapped.
        wins = [move for move in moves if isinstance(move, WinDiner)]
        sides = [win.side for win in wins if win.side is not None]
        sides += [move.points for move in moves if isinstance(move, PlaySide)]
        box = self._learnt([win.points for win in wins], sides)
        if any(isinstance(move, SetOption) and move.option == "by_cards" for move in moves):
            box = replace(box, by_cards=state.options.by_cards)
        return replace(box, guidance=state.options.guidance) if changes_guidance(moves) else box

    def merged(self, other: Self) -> Self:
        total, guidance = self.total or other.total, self.guidance or other.guidance
        by_cards = other.by_cards if self.by_cards is None else self.by_cards
        box = self._learnt(other.diners, other.sides)
        return replace(box, total=total, guidance=guidance, by_cards=by_cards)

    def passed_on(self) -> Self:
        return replace(self, guidance=None, by_cards=None)

    def opening(self, options: GatitosOptions) -> GatitosOptions:
        by_cards = self.by_cards is not False
        return replace(options.guided(self.guidance), diners=self.total, by_cards=by_cards)

    def _learnt(self, diners: Iterable[int], sides: Iterable[int]) -> Self:
        box = self._with_values("diners", (*self.diners, *diners))
        return box._with_values("sides", (*self.sides, *sides))

    def _with_values(self, row: Row, values: Iterable[int]) -> Self:
        kept = tuple(sorted(list(dict.fromkeys(values))[:MAX_VALUES]))
        return replace(self, diners=kept) if row == "diners" else replace(self, sides=kept)
