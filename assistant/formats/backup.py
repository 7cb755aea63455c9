"""A group's backup, and a box on its own."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Annotated, Any

from assistant import codec
from assistant.formats.files import LongList, read_json
from assistant.formats.record import FORMAT, Record, check_format, find_game, read_record
from assistant.games.box import Box
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import Between, Code, Name, Text


@dataclass(frozen=True, slots=True)
class PlayerId:
    id: Annotated[str, Text(64, required=True)]
    name: Name
    put_away: bool = False
    colour: Annotated[int, Between(0, 7)] | None = None
    icon: Code | None = None

    def __post_init__(self) -> None:
        # It becomes part of a file's name.
        if self.icon and not re.fullmatch(r"[a-z0-9-]+", self.icon):
            raise Malformed(Reason.UNKNOWN_KEY, key=codec.shown(self.icon)).at("icon")


class BadGame(Problem):
    """One of a backup's games cannot be read."""

    def __init__(self, number: int, cause: Problem) -> None:
        super().__init__(Reason.BAD_GAME, number=number)
        self.cause = cause


@dataclass(frozen=True)
class Contents:
    """What a file holds, whichever of the three kinds it is."""

    kind: str
    games: LongList | Sequence[object] = field(default_factory=list)
    boxes: dict[str, Box] = field(default_factory=dict)
    players: tuple[PlayerId, ...] = ()

    def records(self) -> Iterator[Record]:
        for number, raw in enumerate(self.games, 1):
            try:
                yield read_record(raw)
            except Problem as problem:
                if self.kind == "record":
                    raise
                raise BadGame(number, problem) from None


def read_file(stream: IO[bytes]) -> Contents:
    """`records` checks the games, one by one, and needs the stream still open."""
    return read_contents(read_json(stream))


def read_contents(raw: object) -> Contents:
    if not isinstance(raw, dict) or not {"format", "game", "moves"} & set(raw):
        raise Malformed(Reason.NOT_OURS)
    check_format(raw)
    kinds = codec.Shape(str, choices=("record", "box", "backup"))
    kind = codec.within("kind", codec.read, kinds, raw.get("kind", "record"))
    if kind == "record":
        return Contents(kind, [raw])
    boxes = codec.within("boxes", _read_boxes, raw.get("boxes"))
    if kind == "box":
        return Contents(kind, boxes=boxes)
    players = codec.within("players", _read_players, raw.get("players"))
    return Contents(kind, codec.within("games", _list, raw.get("games")), boxes, players)


def _list(raw: object) -> LongList | Sequence[object]:
    return raw if isinstance(raw, LongList) else codec.expect(list, raw)


def _read_players(raw: object) -> tuple[PlayerId, ...]:
    return tuple(
        codec.within(f"[{n}]", codec.load, PlayerId, each) for n, each in enumerate(_list(raw))
    )


def write_box(game: str, box: Box) -> str:
    return _line({"format": FORMAT, "kind": "box", "boxes": {game: codec.dump(box)}}) + "\n"


def write_backup(
    players: Iterable[PlayerId], boxes: Mapping[str, Box], records: Iterable[dict[str, Any]]
) -> Iterator[str]:
    """In pieces, one game to a line, so that no history is too long to write."""
    head = {
        "format": FORMAT,
        "kind": "backup",
        "players": [codec.dump(player) for player in players],
        "boxes": {game: codec.dump(box) for game, box in boxes.items()},
    }
    yield _line(head).removesuffix("}") + ',"games":['
    for index, record in enumerate(records):
        yield (",\n" if index else "\n") + _line(record)
    yield "\n]}\n"


def _read_boxes(raw: object) -> dict[str, Box]:
    return {
        game: codec.within(game, codec.load, find_game(game).box, box)
        for game, box in codec.expect(dict, raw).items()
    }


def _line(value: object) -> str:
    # In ASCII, which no shell or editor can recode wrongly.
    return json.dumps(value, separators=(",", ":"))
