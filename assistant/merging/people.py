"""A person stays one person, whatever they are called on each copy."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from typing import Self

from assistant.games.values import MAX_NAME, folded
from assistant.merging.registers import UNWRITTEN, Register

LISTED, PUT_AWAY = "listed", "away"


@dataclass(frozen=True)
class Edits:
    name: Register = UNWRITTEN
    look: Register = UNWRITTEN
    """A colour and an icon, with a space between."""
    away: Register = UNWRITTEN


NO_EDITS = Edits()


@dataclass(frozen=True)
class Person:
    ids: frozenset[str]
    """More than one, once two have turned out to be the same."""
    edits: Edits
    was: frozenset[str] = frozenset()
    """Their earlier names."""

    @classmethod
    def stored(
        cls,
        ids: Iterable[str],
        name: str,
        look: tuple[int | None, str | None] = (None, None),
        away: bool = False,
        edits: Edits = NO_EDITS,
        was: Iterable[str] = (),
    ) -> Self:
        held = Edits(
            edits.name.holding(name),
            edits.look.holding(write_look(*look)),
            edits.away.holding(PUT_AWAY if away else LISTED),
        )
        return cls(frozenset(ids), held, frozenset(was))

    @property
    def name(self) -> str:
        return self.edits.name.value

    @property
    def look(self) -> tuple[int | None, str | None]:
        return read_look(self.edits.look.value)

    @property
    def looks(self) -> list[str]:
        """The one that stands, and any other that a player chose. A first one was handed out."""
        look = self.edits.look
        chosen = {each.value for each in look.versions if not each.is_first}
        return [value for value in look.values if value and value in {look.value, *chosen}]

    @property
    def away(self) -> bool:
        return LISTED not in self.edits.away.values

    @property
    def told(self) -> Edits:
        """Those that cannot be worked out from the values alone."""
        each = (self.edits.name, self.edits.look, self.edits.away)
        return Edits(*(Register() if r.is_first else r for r in each))

    def outgrown(self, spellings: Container[str]) -> Self:
        """Without any first name that is known, folded, to have been replaced."""
        name = self.edits.name
        old = (Register().written(each) for each in name.values if folded(each) in spellings)
        stamps = tuple(stamp for each in old for stamp in each.stamps)
        if all(version.stamp in stamps for version in name.versions):
            return self
        return replace(self, edits=replace(self.edits, name=name.joined(Register((), stamps))))

    def renamed(self, name: str) -> Self:
        was = self.was | {each for each in self.edits.name.values if folded(each) != folded(name)}
        return replace(self, edits=replace(self.edits, name=self.edits.name.written(name)), was=was)

    def restyled(self, colour: int | None, icon: str | None) -> Self:
        # Over something, or it would pass for one that was handed out.
        before = self.edits.look if self.edits.look.versions else Register().written("")
        look = before.written(write_look(colour, icon))
        return replace(self, edits=replace(self.edits, look=look))

    def put_away(self, away: bool) -> Self:
        register = self.edits.away.written(PUT_AWAY if away else LISTED)
        return replace(self, edits=replace(self.edits, away=register))

    def joined(self, other: Self) -> Self:
        ours, theirs = self.edits, other.edits
        edits = Edits(
            ours.name.joined(theirs.name),
            ours.look.joined(theirs.look),
            ours.away.joined(theirs.away),
        )
        return type(self)(self.ids | other.ids, edits, self.was | other.was)


def write_look(colour: int | None, icon: str | None) -> str:
    return f"{'' if colour is None else colour} {icon or ''}" if colour is not None or icon else ""


def read_look(value: str) -> tuple[int | None, str | None]:
    colour, _, icon = value.partition(" ")
    return int(colour) if colour else None, icon or None


def free_name(name: str, is_taken: Callable[[str], object]) -> str:
    tried = (name[: MAX_NAME - len(f" ({n})")].rstrip() + f" ({n})" for n in count(2))
    return next(each for each in tried if not is_taken(each)) if is_taken(name) else name


def merge(ours: Sequence[Person], theirs: Sequence[Person], who: Mapping[str, str]) -> list[Person]:
    """Everyone, once each and with a name of their own.

    They match by id, and then by name if neither copy knows both. `who` has what the players said:
    for an id of theirs, one of ours, or nothing for someone new.
    """
    our_ids, their_ids = (frozenset(i for p in side for i in p.ids) for side in (ours, theirs))
    said = [
        replace(each, ids=each.ids | {who[i] for i in each.ids if who.get(i) in our_ids})
        for each in theirs
    ]
    everyone = list(_by_id([*ours, *said]))
    by_name = defaultdict(list)
    for each in everyone:
        by_name[folded(each.name)].append(each)
    merged, taken = [], set(by_name)
    for alike in by_name.values():
        only_ours = [each for each in alike if not each.ids & their_ids]
        only_theirs = [p for p in alike if not p.ids & our_ids and p.ids.isdisjoint(who)]
        if only_ours and only_theirs:
            pair = (only_ours[0], only_theirs[0])
            alike = [pair[0].joined(pair[1]), *(each for each in alike if each not in pair)]
        alike.sort(key=lambda p: (any(who.get(i) == "" for i in p.ids), _claim(p)))
        merged.append(alike[0])
        for each in alike[1:]:
            spare = [name for name in each.edits.name.values if folded(name) not in taken]
            name = spare[0] if spare else free_name(each.name, lambda n: folded(n) in taken)
            taken.add(folded(name))
            merged.append(replace(each.renamed(name), was=each.was))
    return merged


def _claim(person: Person) -> tuple[int, int, str]:
    """Of two with one name, whoever has had no other keeps it."""
    name = person.edits.name
    return len(name.values), len(name.replaced), min(person.ids)


def _by_id(people: Iterable[Person]) -> Iterator[Person]:
    found: dict[str, Person] = {}
    for each in people:
        whole = reduce(Person.joined, {found[i] for i in each.ids if i in found}, each)
        found.update(dict.fromkeys(whole.ids, whole))
    return iter(dict.fromkeys(found.values()))
