"""Moves from forms. A move's own fields are the form's, so no game needs a form class.

A button named `act` carries `do` and the fields that it fixes, as a query string. The form's
inputs give the rest. Radio buttons named `when` and `pick` carry query strings too, for a move that
is put together from several taps.
"""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import g
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from assistant import codec
from assistant.codec import Kinds, Shape
from assistant.games import GAMES
from assistant.games.base import Move
from assistant.games.moves import TurnMove
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.sums import parse_sum

Fields = MultiDict[str, str]

# A second tap on one of these is a second move, even while the first still waits on the phone.
_COUNTING = {
    do for game in GAMES.values() for do, kind in game.moves.items() if issubclass(kind, TurnMove)
}


class RefusedMove:
    """What a refused form held, so that it is drawn again as it was sent. Mostly, nothing."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields

    def text(self, name: str, otherwise: object = None) -> str:
        texts = self.fields.getlist(name)
        return texts[-1] if texts else as_field(otherwise)

    def has(self, name: str, value: object, otherwise: object = False) -> bool:
        return str(value) in self.fields.getlist(name) if name in self.fields else bool(otherwise)


_NOTHING_REFUSED = RefusedMove(MultiDict())


def keep_refused(fields: Fields) -> None:
    g.refused_move = RefusedMove(fields)


def refused_move() -> RefusedMove:
    refused: RefusedMove = g.get("refused_move", _NOTHING_REFUSED)
    return refused


def as_field(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return codec.dumps(value) if is_dataclass(value) else "" if value is None else str(value)


@lru_cache(maxsize=512, typed=True)
def act(do: str, **fields: object) -> Markup:
    """The attributes of a button that makes this move."""
    texts = {
        key: value if isinstance(value, tuple) else as_field(value)
        for key, value in fields.items()
        if value is not None
    }
    query = urlencode({"do": do, **texts}, doseq=True, safe="/")
    return Markup('name="act" value="{}"').format(query) + " data-counts" * (do in _COUNTING)


def act_of(move: Move, **extra: str) -> str:
    """A whole move as a button's value, for offering it again."""
    dumped = codec.dump(move)
    dumped |= dumped.pop("move", {}) | ({"move": move.move.do} if hasattr(move, "move") else {})
    fields = {
        key: json.dumps(value) if isinstance(value, dict) else value
        for key, value in (dumped | {"do": move.do} | extra).items()
    }
    return urlencode(fields, doseq=True)


def fields_of(form: Fields) -> Fields:
    fields = form.copy()
    for name in ("when", "pick", "act"):
        pressed: Fields = MultiDict(parse_qsl(form.get(name, ""), keep_blank_values=True))
        for key, values in pressed.lists():
            fields.setlist(key, values)
    return fields


def read_move(
    fields: Fields, kinds: Kinds, inner: Kinds, draw: Callable[[], int] | None = None
) -> Move:
    """`inner` are the moves that a correction may hold. `draw` gives the seat called `random`."""
    if draw and fields.get("seat") == "random":
        fields["seat"] = str(draw())
    return codec.load_move(kinds, _raw_move(fields, "do", kinds, inner), inner)


def _raw_move(fields: Fields, key: str, kinds: Kinds, inner: Kinds) -> dict[str, object]:
    kind: Any = codec.kind_of(kinds, fields.get(key))
    raw: dict[str, object] = {"do": kind.do}
    for slot in codec.slots_of(kind):
        if slot.shape.base is Move:
            raw[slot.key] = _raw_move(fields, slot.key, inner, inner)
        elif slot.shape.item:
            # `names.0`, `names.1`… keep their blanks. Repeats of one name, as checkboxes, do not.
            texts = [fields[k] for k in sorted(fields) if k.startswith(f"{slot.key}.")]
            texts = texts or [text for text in fields.getlist(slot.key) if text]
            if texts:
                raw[slot.key] = [codec.within(slot.key, _value, slot.shape.item, t) for t in texts]
        elif texts := [text for text in fields.getlist(slot.key) if text.strip()]:
            # The last one wins: a box for another value follows the usual choices.
            raw[slot.key] = codec.within(slot.key, _value, slot.shape, texts[-1])
    return raw


def _value(shape: Shape, text: str) -> object:
    if shape.base is str:
        return text
    if shape.base is bool:
        return text not in ("0", "False")
    if shape.base is int:
        if text.isascii() and text.isdigit() and len(text) < 10:
            return int(text)
        if text.strip() and not any(map(str.isdecimal, text)):
            raise Malformed(Reason.WRONG_TYPE, expected="int")
        typed = parse_sum(text)
        return typed.value if typed else None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed(Reason.WRONG_TYPE, expected="dict") from None
