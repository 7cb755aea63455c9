"""Two copies' boxes as one.

Cards name ingredients by place, and copies that labelled them apart have each their own places. So
one box first moves to the other's, with the history of each part. Then the parts are joined.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant import codec
from assistant.games.box import Box
from assistant.games.values import folded
from assistant.merging.box_parts import LABELS, Edits, from_parts, held, parts, together
from assistant.merging.registers import UNWRITTEN, Register


class Side(NamedTuple):
    box: Box
    edits: Edits


class Merged(NamedTuple):
    box: Box
    edits: Edits
    gave_way: Box | None
    """The labels of a box that had to take the other's places. Its games still need them."""


def merge(ours: Side, theirs: Side, outdated: Sequence[Box]) -> Merged:
    """`outdated` has the labels that have given way before, on any copy."""

    def rank(side: Side) -> tuple[bool, int, str]:
        is_behind = any(side.box.has_rows_of(each) for each in outdated)
        return not is_behind, len(parts(side.box)), codec.dumps(side.box)

    sides = (Side(box.settled(), held(edits, box)) for box, edits in (ours, theirs))
    other, model = sorted(sides, key=rank)
    kind, places = type(model.box), _places(other, model)
    first, second = model.edits, _moved(kind, other.edits, places) if places else other.edits
    edits = first | second | {p: first[p].joined(second[p]) for p in first.keys() & second}
    contested = [part for part in first.keys() & second if _contest(part, first, second)]
    for part in contested:
        edits[part] = _preferring(edits[part], first[part].value)
    # Having no name, or no picture, is part of a label too.
    for part in {each for label in contested for each in together(label)} & (first.keys() ^ second):
        blank = edits[part].written("", beside=edits[part].values)
        edits[part] = _preferring(blank, first.get(part, UNWRITTEN).value)
    for part in filter(lambda part: part.startswith("icons/"), first.keys() & second):
        edits[part] = _following_its_name(part, edits, (first, second))
    box = from_parts(kind, {part: each.value for part, each in edits.items()})
    gave_way = (places or contested) and not box.has_rows_of(other.box)
    return Merged(box, edits, other.box.labels() if gave_way else None)


def _places(other: Side, model: Side) -> tuple[int, ...]:
    """A first stamp comes from the value alone, so labels that were ever alike share one."""
    first, second = _stamps(model.edits), _stamps(other.edits)
    akin = {(m, n) for m in first for n in second if first[m] & second[n]}
    in_place = {(n, n) for n in first.keys() & second}
    # Then they come from one box, even if its players have since exchanged two labels.
    same = in_place if in_place <= akin else set()
    return other.box.places_in(model.box, same, akin)


def _stamps(edits: Edits) -> dict[int, set[str]]:
    found = defaultdict[int, set[str]](set)
    for part, register in edits.items():
        if part.startswith(LABELS) and register.stamps:
            found[int(part.partition("/")[2])] |= register.stamps
    return found


def _moved(kind: type[Box], edits: Edits, places: Sequence[int]) -> Edits:
    def alone(part: str, value: str) -> dict[str, str]:
        return parts(from_parts(kind, {part: value}).moved_to(places))

    moved = {}
    for part, register in edits.items():
        field, _, place = part.partition("/")
        if part.startswith(LABELS):
            moved[f"{field}/{places[int(place)]}"] = register
        elif field == "faces":
            moved |= dict.fromkeys(alone(part, "true"), register)
        else:
            new = (replace(v, value=alone(part, v.value).get(part, "")) for v in register.versions)
            moved[part] = replace(register, versions=tuple(new))
    return moved


def _contest(part: str, first: Edits, second: Edits) -> bool:
    """Whether each copy, by itself, gave one ingredient its own label."""
    words = {folded(side[part].value) for side in (first, second)} - {""}
    return (
        part.startswith(LABELS) and len(words) > 1 and not first[part].stamps & second[part].stamps
    )


def _preferring(register: Register, value: str) -> Register:
    others = [each for each in register.values if each != value]
    return register if register.value == value else register.written(value, beside=others)


def _following_its_name(icon: str, edits: Edits, sides: Sequence[Edits]) -> Register:
    """If each copy gave an ingredient a name and a picture, both of one copy's stand."""
    name = together(icon)[0]
    names = edits.get(name, UNWRITTEN).values
    given = [side[icon].value for side in sides if side.get(name, UNWRITTEN).value in names[:1]]
    if len(names) > 1 and len(given) == 1 and given[0] in edits[icon].values:
        return _preferring(edits[icon], given[0])
    return edits[icon]
