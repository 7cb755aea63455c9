"""The game record: a game's players and its moves, in and out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Any, TypeGuard

from assistant import clock, codec
from assistant.formats.branches import read_branches
from assistant.games import GAMES
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed, Problem, Refusal
from assistant.games.reasons import Reason
from assistant.games.state import State
from assistant.games.timeline import (
    MAX_ENTRIES,
    MAX_WITH_NAMES,
    WINDING_UP,
    Correction,
    Entry,
    Timeline,
    Undo,
)
from assistant.games.values import MAX_SEATS, Between, Name, Names, Text, repeated_name
from assistant.merging.games import ID_PREFIX
from assistant.merging.registers import digest
from assistant.merging.steps import Steps
from assistant.merging.weave import cost, weave

FORMAT = 1
MAX_REPLAYED = 250_000
MAX_WOVEN = 500_000
_OUR_ID = re.compile(r"sobremesa-[0-9a-f]{32}")

Uid = Annotated[str, Text(64, required=True)]


@dataclass(frozen=True)
class Seated:
    id: Uid
    name: Name
    """Today's. The moves keep the name that was written at the table."""


@dataclass(frozen=True)
class Record:
    uid: str
    timeline: Timeline
    created_at: int | None = None
    zone: str | None = None
    people: tuple[Seated | None, ...] = ()
    branches: Steps = field(default_factory=dict)
    origins: tuple[str, ...] = ()
    nth: int = 0
    """How many of its group's games were dated to the same second before it."""
    labels: Box | None = None
    """What its group calls the rows. In a backup, the box says so."""

    @property
    def called(self) -> Timeline:
        """With the names that its players have today."""
        return self.timeline.respelt({n: each.name for n, each in enumerate(self.people) if each})


class BadMove(Problem):
    """A record's move that is malformed or refused, with the game as it stood before it."""

    def __init__(self, number: int, cause: Problem, timeline: Timeline) -> None:
        super().__init__(Reason.BAD_MOVE, number=number)
        self.cause = cause
        self.timeline = timeline


def uid_from(*parts: object) -> str:
    return ID_PREFIX + digest(*parts, digits=32)


def is_our_id(uid: object) -> TypeGuard[str]:
    return isinstance(uid, str) and bool(_OUR_ID.fullmatch(uid))


def check_format(raw: dict[str, Any], newest: int = FORMAT) -> int:
    version: int = _field(raw, "format", int)
    if not 1 <= version <= newest:
        code = Reason.NEWER_FORMAT if version > newest else Reason.UNKNOWN_FORMAT
        raise Malformed(code, format=codec.shown(version), ours=newest)
    return version


def find_game(raw: object) -> AnyGame:
    game: AnyGame = GAMES[codec.read(codec.Shape(str, choices=tuple(GAMES)), raw)]
    return game


def check_players(game: AnyGame, names: Names) -> None:
    if not game.fewest <= len(names) <= game.most:
        raise Malformed(Reason.PLAYER_COUNT, title=game.title, fewest=game.fewest, most=game.most)
    if name := repeated_name(names):
        raise Malformed(Reason.SAME_NAME, name=name)


def read_opening(game: AnyGame, raw: dict[str, Any]) -> State:
    players = _field(raw, "players", list)[: game.most + 1]
    names = codec.within("players", codec.read, codec.shape_of(tuple[Name | None, ...]), players)
    codec.within("players", check_players, game, names)
    given = raw.get("options")
    options = codec.within("options", codec.load, game.options, {} if given is None else given)
    opening: State = game.new(names, options)
    return opening


def write_opening(opening: State) -> dict[str, Any]:
    return {"players": list(opening.names), "options": codec.dump(opening.options)}


def read_record(raw: object) -> Record:
    """Our own exports are restored as they are. Any other record is judged move by move."""
    given = codec.expect(dict, raw)
    check_format(given)
    game = codec.within("game", find_game, _field(given, "game", str))
    timeline = Timeline.restore(game, read_opening(game, given))
    moves = _field(given, "moves", list)
    _check_length(timeline, moves)
    uid = given.get("id")
    if is_our_id(uid):
        entries = [_read_entry(timeline, n, move) for n, move in enumerate(moves, 1)]
        timeline = Timeline.restore(game, timeline.opening, entries)
        # The computer that wrote it may know a zone that this one does not.
        created, zone = _dating(given)
        return _as_merged(Record(uid, timeline, created, zone or _offset(given)), given)
    timeline = _judged(timeline, moves)
    created, zone = _dating(given)
    if zone is not None and not clock.find_zone(zone):
        raise Malformed(Reason.UNKNOWN_ZONE, zone=codec.shown(zone)).at("zone")
    content = [codec.dump(entry.move) for entry in timeline.entries]
    uid = uid_from(game.id, write_opening(timeline.opening), content, created, zone)
    return Record(uid, timeline, created, zone or _offset(given))


def write_record(
    uid: str,
    game: str,
    opening: dict[str, Any],
    created_at: int,
    zone: str,
    moves: Iterable[tuple[dict[str, Any], int | None]],
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "id": uid,
        "game": game,
        **opening,
        "created": clock.write_time(created_at),
        "zone": zone,
        "moves": [
            move if at is None else move | {"at": clock.write_time(at)} for move, at in moves
        ],
    }


def _as_merged(record: Record, raw: dict[str, Any]) -> Record:
    """With what copies need to merge it. Branches that do not give its moves are left out."""
    timeline = record.timeline
    people, origins, nth = (
        codec.within(key, codec.read, codec.shape_of(shape), raw.get(key, unsaid))
        for key, shape, unsaid in (
            ("people", Annotated[tuple[Seated | None, ...], Between(0, MAX_SEATS)], []),
            ("imports", Annotated[tuple[Uid, ...], Between(0, 1000)], []),
            ("nth", Annotated[int, Between(0, 10**9)], 0),
        )
    )
    steps = codec.within("branches", read_branches, timeline.game, raw.get("branches", []))
    woven = weave(timeline.game, steps).entries if steps and cost(steps) <= MAX_WOVEN else None
    fits = woven and woven == list(timeline.entries[: len(woven)])
    labels = codec.within("labels", codec.load, timeline.game.box, raw.get("labels", {})).labels()
    branches = steps if fits else {}
    return replace(
        record, people=people, branches=branches, origins=origins, nth=nth, labels=labels
    )


def _check_length(timeline: Timeline, moves: list[object]) -> None:
    beyond = enumerate(moves[MAX_ENTRIES:], MAX_ENTRIES + 1)
    if len(moves) > MAX_WITH_NAMES or not all(
        isinstance(_read_entry(timeline, number, raw).move, (*WINDING_UP, Undo))
        for number, raw in beyond
    ):
        raise Refusal(Reason.TABLE_FULL, most=MAX_ENTRIES)


def _judged(timeline: Timeline, moves: list[object]) -> Timeline:
    corrections = 0
    for number, raw in enumerate(moves, 1):
        entry = _read_entry(timeline, number, raw)
        corrections += isinstance(entry.move, Correction)
        try:
            # Judging a correction replays the game, so a file must not hold thousands.
            if corrections * number > MAX_REPLAYED:
                raise Refusal(Reason.TOO_MANY_CORRECTIONS)
            timeline = timeline.played(entry)
        except Refusal as refusal:
            raise BadMove(number, refusal, timeline) from None
    return timeline


def _read_entry(timeline: Timeline, number: int, raw: object) -> Entry:
    try:
        move = dict(codec.expect(dict, raw))
        at = codec.within("at", clock.read_time, move.pop("at")) if "at" in move else None
        return Entry(codec.load_entry_move(timeline.game, move), at)
    except Malformed as problem:
        raise BadMove(number, problem, timeline) from None


def _dating(raw: dict[str, Any]) -> tuple[int | None, str | None]:
    created = codec.within("created", clock.read_time, raw["created"]) if "created" in raw else None
    return created, _field(raw, "zone", str) if "zone" in raw else None


def _offset(raw: dict[str, Any]) -> str | None:
    """That of `created`. A time in Z says when it was, and nothing of where."""
    created = raw.get("created", "Z")
    return None if created.endswith("Z") else clock.offset_of(datetime.fromisoformat(created))


def _field(raw: dict[str, Any], key: str, kind: type) -> Any:
    if key not in raw:
        raise Malformed(Reason.MISSING).at(key)
    if kind is int:
        return codec.within(key, codec.read, codec.Shape(int), raw[key])
    return codec.within(key, codec.expect, kind, raw[key])
