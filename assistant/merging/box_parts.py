"""A box as separate parts, so that an edit or a forgotten card can travel by itself.

A list of fixed length has a part for each place, such as `names/3`. Any other list has one for each
item, such as `diners/5`. A part's value is JSON, and is empty where the box has its default.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from assistant import codec
from assistant.games.box import Box
from assistant.games.values import Between
from assistant.merging.registers import UNWRITTEN, Register

Edits = dict[str, Register]
LABELS = ("names/", "icons/")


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


def together(part: str) -> tuple[str, ...]:
    """An ingredient's name and its picture are chosen as one."""
    place = part.partition("/")[2]
    return tuple(each + place for each in LABELS) if part.startswith(LABELS) else (part,)


def _slots(kind: type[Box]) -> dict[str, codec.Slot]:
    any_kind: Any = kind
    return {slot.key: slot for slot in codec.slots_of(any_kind)}


def _has_places(slot: codec.Slot) -> bool:
    return isinstance(slot.default, tuple) and len(set(slot.default)) == 1


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
