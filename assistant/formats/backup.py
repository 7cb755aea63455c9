"""A group's backup, and a box on its own."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import IO, Annotated, Any, Self

from assistant import codec
from assistant.formats.files import LongList, read_json
from assistant.formats.record import FORMAT, Record, Uid, check_format, find_game, read_record
from assistant.games.box import Box
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import NAME, Between, Code, Name, Text
from assistant.merging import box_parts, fates
from assistant.merging.people import NO_EDITS, Edits, Person
from assistant.merging.registers import Register, Version

BACKUP_FORMAT = 2

# How a fact's key begins. It holds a game's fate, a box's part, labels that a box once had, a
# related group, an import that was taken back, or who a friend's player is here.
GAME, BOX, LABELS, GROUP, IMPORT, FRIEND = _FACTS = (
    "game/", "box/", "labels/", "group/", "import/", "friend/"
)  # fmt: skip

# An icon becomes part of a file's name.
_LOOK = re.compile(r"([0-7]? ([a-z0-9-]{1,40})?)?")

Items = LongList | Sequence[object]


@dataclass(frozen=True, slots=True)
class PlayerId:
    id: Uid
    name: Name
    put_away: bool = False
    colour: Annotated[int, Between(0, 7)] | None = None
    icon: Code | None = None
    also: tuple[Uid, ...] = ()
    was: tuple[Name, ...] = ()
    edits: Edits = NO_EDITS

    def __post_init__(self) -> None:
        for look in (f" {self.icon or ''}", *self.edits.look.values):
            if not _LOOK.fullmatch(look):
                raise Malformed(Reason.UNKNOWN_KEY, key=codec.shown(look.strip())).at("icon")
        for name in self.edits.name.values:
            if codec.within("edits", NAME.clean, name) != name:
                raise Malformed(Reason.UNPRINTABLE).at("edits")

    @classmethod
    def of(cls, person: Person) -> Self:
        first, *also = sorted(person.ids)
        was = tuple(sorted(person.was))
        return cls(first, person.name, person.away, *person.look, tuple(also), was, person.told)

    @property
    def person(self) -> Person:
        ids, look = (self.id, *self.also), (self.colour, self.icon)
        return Person.stored(ids, self.name, look, self.put_away, self.edits, self.was)


@dataclass(frozen=True)
class Fact:
    key: Annotated[str, Text(400, required=True)]
    versions: tuple[Version, ...] = ()
    replaced: tuple[str, ...] = ()

    @property
    def register(self) -> Register:
        return Register(self.versions, self.replaced)


class BadGame(Problem):
    """One of a backup's games cannot be read."""

    def __init__(self, number: int, cause: Problem) -> None:
        super().__init__(Reason.BAD_GAME, number=number)
        self.cause = cause


@dataclass(frozen=True)
class Contents:
    """What a file holds, whichever of the three kinds it is."""

    kind: str
    games: Items = field(default_factory=list)
    boxes: dict[str, Box] = field(default_factory=dict)
    players: tuple[PlayerId, ...] = ()
    group: str | None = None
    """Whose backup it is. One in format 1 does not say."""
    deleted: Items = ()
    told: Items = ()

    @property
    def count(self) -> int:
        return len(self.games) + len(self.deleted)

    def records(self) -> Iterator[Record]:
        """The games, and then those that are deleted."""
        for number, raw in enumerate(chain(self.games, self.deleted), 1):
            try:
                yield read_record(raw)
            except Problem as problem:
                if self.kind == "record":
                    raise
                raise BadGame(number, problem) from None

    def facts(self) -> Iterator[Fact]:
        return (codec.within(f"facts[{n}]", _read_fact, raw) for n, raw in enumerate(self.told))


def read_file(stream: IO[bytes]) -> Contents:
    """`records` checks the games, one by one, and needs the stream still open."""
    return read_contents(read_json(stream))


def read_contents(raw: object) -> Contents:
    if not isinstance(raw, dict) or not {"format", "game", "moves"} & set(raw):
        raise Malformed(Reason.NOT_OURS)
    version = check_format(raw, BACKUP_FORMAT if raw.get("kind") == "backup" else FORMAT)
    kinds = codec.Shape(str, choices=("record", "box", "backup"))
    kind = codec.within("kind", codec.read, kinds, raw.get("kind", "record"))
    if kind == "record":
        return Contents(kind, [raw])

    def part(key: str, reader: Callable[[object], Any]) -> Any:
        return codec.within(key, reader, raw.get(key))

    boxes = part("boxes", _read_boxes)
    if kind == "box":
        return Contents(kind, boxes=boxes)
    first = (part("games", _list), boxes, part("players", _read_players))
    if version == 1:
        return Contents(kind, *first)
    group = part("group", lambda raw: codec.read(codec.shape_of(Uid), raw))
    return Contents(kind, *first, group, part("deleted", _list), part("facts", _list))


def _list(raw: object) -> Items:
    return raw if isinstance(raw, LongList) else codec.expect(list, raw)


def _read_players(raw: object) -> tuple[PlayerId, ...]:
    return tuple(
        codec.within(f"[{n}]", codec.load, PlayerId, each) for n, each in enumerate(_list(raw))
    )


def _read_fact(raw: object) -> Fact:
    fact = codec.load(Fact, raw)
    try:
        for value in fact.register.values:
            if fact.key.startswith(BOX):
                game, part = fact.key.removeprefix(BOX).split("/", 1)
                box_parts.from_parts(find_game(game).box, {part: value})
            elif fact.key.startswith(LABELS):
                codec.load(find_game(fact.key.split("/")[1]).box, json.loads(value))
            elif fact.key.startswith(GAME) and value:
                fates.read(value)
        if fact.versions and fact.key.startswith(_FACTS):
            return fact
    except (ValueError, LookupError, RecursionError):
        pass
    raise Malformed(Reason.UNKNOWN_KEY, key=codec.shown(fact.key))


def write_box(game: str, box: Box) -> str:
    return _line({"format": FORMAT, "kind": "box", "boxes": {game: codec.dump(box)}}) + "\n"


def write_backup(
    group: str,
    boxes: Mapping[str, Box],
    records: Iterable[dict[str, Any]],
    players: Iterable[Person] = (),
    facts: Iterable[tuple[str, Register]] = (),
    deleted: Iterable[dict[str, Any]] = (),
) -> Iterator[str]:
    """In pieces, one game to a line, so that no history is too long to write."""
    known = {game: codec.dump(box) for game, box in boxes.items()}
    head = {"format": BACKUP_FORMAT, "kind": "backup", "group": group, "boxes": known}
    yield _line(head).removesuffix("}")
    # The short lists come first, so that a reader of one need not pass the games.
    lists = {
        "players": (codec.dump(PlayerId.of(person)) for person in players),
        "facts": ({"key": key, **codec.dump(register)} for key, register in facts),
        "deleted": deleted,
        "games": records,
    }
    for key, items in lists.items():
        yield f',\n"{key}":['
        for index, item in enumerate(items):
            yield (",\n" if index else "\n") + _line(item)
        yield "\n]"
    yield "}\n"


def _read_boxes(raw: object) -> dict[str, Box]:
    return {
        game: codec.within(game, codec.load, find_game(game).box, box)
        for game, box in codec.expect(dict, raw).items()
    }


def _line(value: object) -> str:
    # In ASCII, which no shell or editor can recode wrongly.
    return json.dumps(value, separators=(",", ":"))
