"""What a group knows about its Gatitos Glotones box."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self, get_args

from assistant.games.base import Move
from assistant.games.box import Box, follow
from assistant.games.gatitos.moves import (
    DinerTotal,
    MistakenCard,
    PlaySide,
    RevalueCard,
    Row,
    WinDiner,
)
from assistant.games.gatitos.reasons import GatitosReason
from assistant.games.gatitos.state import GatitosOptions, GatitosState
from assistant.games.guidance import Guidance, changes_guidance
from assistant.games.moves import SetOption
from assistant.games.problems import Refusal
from assistant.games.values import Between, Points, without

MAX_VALUES = 20

Values = Annotated[tuple[Points, ...], Between(0, MAX_VALUES)]


@dataclass(frozen=True)
class Value:
    row: Row
    points: Points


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
    seen_once: Annotated[tuple[Value, ...], Between(0, 2 * MAX_VALUES)] = ()
    """The values that are known from a single table."""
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
                return self._edited(Value(row, points), (*self.usual(row), points))
            case ForgetValue(row, points):
                return self._edited(Value(row, points), without(self.usual(row), points))
        return self

    def taught(self, state: GatitosState, moves: Sequence[Move]) -> Self:
        # The total is never learnt unasked: a win may have gone untapped.
        box = self._learnt(_shown(state, moves))
        if any(isinstance(move, SetOption) and move.option == "by_cards" for move in moves):
            box = replace(box, by_cards=state.options.by_cards)
        return replace(box, guidance=state.options.guidance) if changes_guidance(moves) else box

    def corrected(self, then: Self, now: Self) -> Self:
        values, seen_once = follow(self._values, self.seen_once, then._values, now._values)
        box = replace(self, diners=(), sides=())._learnt(values)
        return replace(box, seen_once=tuple(each for each in box._values if each in seen_once))

    def settled(self) -> Self:
        return replace(self, seen_once=())

    def merged(self, other: Self) -> Self:
        total, guidance = self.total or other.total, self.guidance or other.guidance
        by_cards = other.by_cards if self.by_cards is None else self.by_cards
        box = self._learnt(other._values)
        return replace(box, total=total, guidance=guidance, by_cards=by_cards)

    def passed_on(self) -> Self:
        return replace(self, guidance=None, by_cards=None)

    def opening(self, options: GatitosOptions) -> GatitosOptions:
        by_cards = self.by_cards is not False
        return replace(options.guided(self.guidance), diners=self.total, by_cards=by_cards)

    @property
    def _values(self) -> list[Value]:
        return [Value(row, points) for row in get_args(Row) for points in self.usual(row)]

    def _learnt(self, values: Sequence[Value]) -> Self:
        box = self
        for row in get_args(Row):
            new = (each.points for each in values if each.row == row)
            box = box._with_values(row, (*self.usual(row), *new))
        return box

    def _edited(self, value: Value, usual: Iterable[int]) -> Self:
        box = self._with_values(value.row, usual)
        return replace(box, seen_once=without(self.seen_once, value))

    def _with_values(self, row: Row, values: Iterable[int]) -> Self:
        kept = tuple(sorted(list(dict.fromkeys(values))[:MAX_VALUES]))
        return replace(self, diners=kept) if row == "diners" else replace(self, sides=kept)


def _shown(state: GatitosState, moves: Sequence[Move]) -> list[Value]:
    """The cards that were tapped one by one, less the slips that were put right."""
    tapped, slips = [], set()
    for move in moves:
        match move:
            case WinDiner(points=points, side=side):
                tapped.append(Value("diners", points))
                tapped += [] if side is None else [Value("sides", side)]
            case PlaySide(points=points):
                tapped.append(Value("sides", points))
            case RevalueCard(row=row, points=points, to=to):
                tapped.append(Value(row, to))
                slips.add(Value(row, points))
            case MistakenCard(row=row, points=points):
                slips.add(Value(row, points))
    gone = {
        slip
        for slip in slips
        if not any(slip.points in state.cards(seat, slip.row) for seat in state.order)
    }
    return [value for value in tapped if value not in gone]
