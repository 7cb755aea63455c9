"""Typed values to and from JSON. The type annotations are the schema."""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from assistant.games.base import Move
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.timeline import CORRECTIONS
from assistant.games.values import Between, Text

T = TypeVar("T")
Kinds = Mapping[str, type[Move]]


@dataclass(frozen=True)
class Shape:
    """An annotation taken apart."""

    base: Any
    optional: bool = False
    limit: Between | Text | None = None
    item: "Shape | None" = None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Slot:
    name: str
    key: str
    shape: Shape
    default: object


@cache
def shape_of(annotation: Any) -> Shape:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        inner = shape_of(next(arg for arg in args if arg is not NoneType))
        return Shape(inner.base, True, inner.limit, inner.item, inner.choices)
    if origin is Annotated:
        inner = shape_of(args[0])
        return Shape(inner.base, inner.optional, args[1], inner.item, inner.choices)
    if origin is Literal:
        return Shape(str, choices=args)
    if origin is tuple:
        return Shape(tuple, item=shape_of(args[0]))
    return Shape(annotation)


@cache
def slots_of(kind: Any) -> tuple[Slot, ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple(
        Slot(f.name, f.metadata.get("key", f.name), shape_of(hints[f.name]), f.default)
        for f in fields(kind)
    )


def dump(value: object) -> Any:
    """As JSON values, without the fields that have their default."""
    if isinstance(value, tuple):
        return [dump(item) for item in value]
    if not is_dataclass(value):
        return value
    dumped: dict[str, Any] = {"do": value.do} if isinstance(value, Move) else {}
    kind: Any = type(value)
    for slot in slots_of(kind):
        if (item := getattr(value, slot.name)) != slot.default:
            dumped[slot.key] = dump(item)
    return dumped


def dumps(value: object) -> str:
    return json.dumps(dump(value), ensure_ascii=False, separators=(",", ":"))


def load(kind: type[T], raw: object, kinds: Kinds | None = None) -> T:
    """A dataclass from a JSON object. An unknown key is an error: it may be a misspelt one."""
    given = dict(expect(dict, raw))
    values = {}
    any_kind: Any = kind
    for slot in slots_of(any_kind):
        if slot.key in given:
            values[slot.name] = within(slot.key, read, slot.shape, given.pop(slot.key), kinds)
        elif slot.default is MISSING:
            raise Malformed(Reason.MISSING).at(slot.key)
    if given:
        raise Malformed(Reason.UNKNOWN_KEY, key=shown(next(iter(given))))
    return kind(**values)


def load_move(kinds: Kinds, raw: object, inner: Kinds | None = None) -> Move:
    given = dict(expect(dict, raw))
    return load(kind_of(kinds, given.pop("do", None)), given, inner)


def load_entry_move(game: AnyGame, raw: object) -> Move:
    """A move of this game, or a correction of one."""
    return load_move(entry_kinds(game), raw, game.moves)


@cache
def entry_kinds(game: AnyGame) -> Kinds:
    return game.moves | CORRECTIONS


def kind_of(kinds: Kinds, do: object) -> type[Move]:
    if do is None:
        raise Malformed(Reason.MISSING).at("do")
    if not isinstance(do, str) or do not in kinds:
        raise Malformed(Reason.UNKNOWN_MOVE, do=shown(do))
    return kinds[do]


def read(shape: Shape, raw: object, kinds: Kinds | None = None) -> Any:
    if raw is None and shape.optional:
        return None
    if shape.base is Move:
        return load_move(kinds or {}, raw)
    if shape.item:
        items = expect(list, raw)
        if isinstance(shape.limit, Between) and not _fits(len(items), shape.limit):
            raise Malformed(Reason.WRONG_COUNT, low=shape.limit.low, high=shape.limit.high)
        return tuple(within(f"[{i}]", read, shape.item, item) for i, item in enumerate(items))
    if shape.base not in (int, str, bool):
        return load(shape.base, raw)
    # Some JSON writers know only one kind of number, and write 7 as 7.0.
    if shape.base is int and isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    value = expect(shape.base, raw)
    if shape.choices and value not in shape.choices:
        raise Malformed(Reason.NOT_A_CHOICE, value=shown(value), choices=", ".join(shape.choices))
    if isinstance(shape.limit, Between) and not _fits(value, shape.limit):
        raise Malformed(Reason.OUT_OF_RANGE, low=shape.limit.low, high=shape.limit.high)
    return shape.limit.clean(value) if isinstance(shape.limit, Text) else value


def expect(kind: type[T], raw: object) -> T:
    if type(raw) is not kind:
        raise Malformed(Reason.WRONG_TYPE, expected=kind.__name__)
    return raw


def within(place: str, reader: Callable[..., T], *args: Any) -> T:
    """Call a reader, and add this place to whatever it finds wrong."""
    try:
        return reader(*args)
    except Malformed as problem:
        raise problem.at(place) from None


def shown(raw: object) -> str:
    """Enough of a stranger's value to find it by, on one printable line."""
    return "".join(char if char.isprintable() else "?" for char in str(raw)[:40])


def _fits(number: int, limit: Between) -> bool:
    return limit.low <= number <= limit.high
