"""A box as separate parts, so that an edit or a forgotten card can travel by itself.

A list of fixed length has a part for each place, such as `names/3`. Any other list has one for each
item, such as `diners/5`. A part's value is JSON, and is empty where the box has its default.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from assistant import codec
from assistant.games.box import Box
from assistant.games.values import Between, folded
from assistant.merging.registers import UNWRITTEN, Register

Edits = dict[str, Register]
_LABELS = ("names/", "icons/")
_BY_PLACE = (*_LABELS, "faces/", "order")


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
    for part in filter(lambda part: part.startswith("icons/"), shared):
        edits[part] = _following_its_name(part, edits, (mine, yours))
    own = [{part: side[part].value for part in side.keys() - shared} for side in (mine, yours)]
    kind, gave_way = type(ours), None
    if _clash(*map(_labels, own)):
        # Cards name ingredients by place, so the emptier box must take the other's places first.
        first, second = sorted((ours.settled(), theirs.settled()), key=_fullness, reverse=True)
        agreed = {part: edits[part].value for part in shared if part.startswith(_LABELS)}
        model, other = (from_parts(kind, parts(box) | agreed) for box in (first, second))
        gave_way = None if model.has_rows_of(other) else second.labels()
        standing, moved = parts(model), parts(other.in_places_of(model))
        placed = {"", *(folded(v) for side in (standing, moved) for v in _labels(side).values())}
        for part in filter(lambda part: part.startswith(_BY_PLACE), {*edits, *moved} - shared):
            register = edits.get(part, UNWRITTEN)
            on_offer = register.values if part.startswith(_LABELS) else []
            spare = [value for value in on_offer if folded(value) not in placed]
            edits[part] = _holding(register, [*_placed(part, standing, moved), *spare])
    box = from_parts(kind, {part: each.value for part, each in edits.items()})
    return Merged(box, edits, gave_way)


def together(part: str) -> tuple[str, ...]:
    """An ingredient's name and its picture are chosen as one."""
    place = part.partition("/")[2]
    return tuple(each + place for each in _LABELS) if part.startswith(_LABELS) else (part,)


def _placed(part: str, standing: Mapping[str, str], moved: Mapping[str, str]) -> list[str]:
    """The value that stands, and any that is on offer."""
    both = (each for each in together(part) if each in standing and each in moved)
    if any(folded(standing[each]) != folded(moved[each]) for each in both):
        return list(dict.fromkeys(side.get(part, "") for side in (standing, moved)))
    return [standing.get(part) or moved.get(part, "")]


def _holding(register: Register, values: list[str]) -> Register:
    """Those values and no others, in that order."""
    if (register.values or [""]) != values:
        for done, value in enumerate(reversed(values)):
            register = register.written(value, beside=values[len(values) - done :])
    return register


def _following_its_name(icon: str, edits: Edits, sides: Sequence[Edits]) -> Register:
    """If each copy gave an ingredient a name and a picture, both of one copy's stand."""
    name, pictures = together(icon)[0], edits[icon].values
    names = edits.get(name, UNWRITTEN).values
    given = [side[icon].value for side in sides if side.get(name, UNWRITTEN).value in names[:1]]
    if len(names) > 1 and len(given) == 1 and given[0] in pictures:
        return _holding(edits[icon], list(dict.fromkeys([*given, *pictures])))
    return edits[icon]


def _fullness(box: Box) -> tuple[int, str]:
    return len(parts(box)), codec.dumps(box)


def _labels(values: Mapping[str, str]) -> dict[str, str]:
    return {part: value for part, value in values.items() if part.startswith(_LABELS) and value}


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
