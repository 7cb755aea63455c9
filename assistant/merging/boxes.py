"""A box as separate parts, so that an edit or a forgotten card can travel by itself.

A list of fixed length has a part for each place, such as `names/3`. Any other list has one for each
item, such as `diners/5`. A part's value is JSON, and is empty where the box has its default.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from assistant import codec
from assistant.games.box import Box
from assistant.games.values import Between, folded
from assistant.merging.registers import UNWRITTEN, Register

Edits = dict[str, Register]
_BY_PLACE = ("names/", "icons/", "faces/", "order")


def parts(box: Box) -> dict[str, str]:
    found, slots = dict[str, str](), _slots(type(box))
    for key, value in codec.dump(box.settled()).items():
        if _has_places(slots[key]):
            found |= {f"{key}/{n}": _text(v) for n, v in enumerate(value) if v not in ("", None)}
        elif slots[key].default == ():
            found |= {f"{key}/{_text(item)}": "true" for item in value}
        else:
            found[key] = _text(value)
    return found


def from_parts(kind: type[Box], values: Mapping[str, str]) -> Box:
    """Raises `Malformed`, `ValueError` or `LookupError` for a part that no box has."""
    raw: dict[str, Any] = {}
    items, slots = defaultdict(list), _slots(kind)
    for part in filter(values.get, sorted(values)):
        key, _, within = part.partition("/")
        if _has_places(slots[key]):
            raw.setdefault(key, codec.dump(slots[key].default))[int(within)] = json.loads(
                values[part]
            )
        elif slots[key].default == ():
            items[key].append(codec.read(slots[key].shape, [json.loads(within)])[0])
        else:
            raw[key] = json.loads(values[part])
    for key, found in items.items():
        limit = slots[key].shape.limit
        raw[key] = codec.dump(
            tuple(sorted(found)[: limit.high if isinstance(limit, Between) else None])
        )
    return codec.load(kind, raw)


def held(edits: Edits, box: Box) -> Edits:
    """A register for every part, also for those that have never been changed."""
    now = parts(box)
    return {part: edits.get(part, UNWRITTEN).holding(now.get(part, "")) for part in {*edits, *now}}


def changes(edits: Edits, old: Box, new: Box) -> Edits:
    """The registers to store as a box is edited. A part's first value needs none."""
    before, after = parts(old), parts(new)
    return {
        part: edits.get(part, UNWRITTEN).holding(before.get(part, "")).written(after.get(part, ""))
        for part in {*edits, *before}
        if before.get(part) != after.get(part)
    }


class Merged(NamedTuple):
    box: Box
    edits: Edits
    gave_way: Box | None
    """The labels of a box that had to take the other's places. Its games still need them."""


def merge(ours: Box, our_edits: Edits, theirs: Box, their_edits: Edits) -> Merged:
    mine, yours = held(our_edits, ours), held(their_edits, theirs)
    edits = mine | yours | {part: mine[part].joined(yours[part]) for part in mine.keys() & yours}
    shared = {part for part in mine.keys() & yours if mine[part].stamps & yours[part].stamps}
    own = [{part: side[part].value for part in side.keys() - shared} for side in (mine, yours)]
    gave_way = None
    if _clash(*map(_labels, own)):
        # Cards name ingredients by place, so the emptier box must take the other's places first.
        first, second = sorted((ours.settled(), theirs.settled()), key=_fullness, reverse=True)
        whole, placed = parts(first.merged(second)), parts(first.labels().merged(second))
        gave_way = None if first.has_rows_of(second) else second.labels()
        words = set(map(folded, _labels(whole).values()))
        for part in {*edits, *whole} - shared:
            register, value = edits.get(part, UNWRITTEN), whole.get(part, "")
            moved = part.startswith(_BY_PLACE) and register.values != [value]
            spare = [v for v in register.values if _is_label(v) and folded(v) not in words]
            if moved and (other := placed.get(part, value)) != value:
                register, spare = register.written(other, beside=spare), [*spare, other]
            edits[part] = register.written(value, beside=spare) if moved else register
    box = from_parts(type(ours), {part: each.value for part, each in edits.items()})
    return Merged(box, edits, gave_way)


def _fullness(box: Box) -> tuple[int, str]:
    return len(parts(box)), codec.dumps(box)


def _is_label(value: str) -> bool:
    return value.startswith('"')


def _labels(values: Mapping[str, str]) -> dict[str, str]:
    return {p: value for p, value in values.items() if p.startswith(_BY_PLACE) and _is_label(value)}


def _clash(ours: Mapping[str, str], theirs: Mapping[str, str]) -> bool:
    """Whether each copy, by itself, gave one place its own label, or one label its own place."""
    words = [set(map(folded, labels.values())) for labels in (ours, theirs)]
    return bool(ours.keys() & theirs.keys() or words[0] & words[1])


def _slots(kind: type[Box]) -> dict[str, codec.Slot]:
    any_kind: Any = kind
    return {slot.key: slot for slot in codec.slots_of(any_kind)}


def _has_places(slot: codec.Slot) -> bool:
    return isinstance(slot.default, tuple) and len(set(slot.default)) == 1


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
