"""A parcel is a backup that holds only some games that have changed. A slip goes with it."""

import json
import secrets
from dataclasses import dataclass, fields
from io import BytesIO
from typing import Annotated, Any, TypeVar

from assistant import codec
from assistant.formats.backup import Contents, read_contents, read_file
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import Between, Text
from assistant.services.library import Library
from assistant.services.transfer import exports
from assistant.stepwise import Work
from assistant.store import stamps
from assistant.store.stamps import Mark

HEADER = "X-Sync"
"""It holds the slip, as JSON."""
MAX_PARCEL = 10_000_000
LARGEST = 3000
"""A parcel's weight, in entries. A single game may weigh more."""
_WEIGHT_OF_A_GAME = 10

Count = Annotated[int, Between(0, 10**9)]
Slip = TypeVar("Slip", "Request", "Receipt")


@dataclass(frozen=True)
class Request:
    """The phone's slip."""

    cursor: Annotated[str, Text(200)] = ""
    weight: Count = LARGEST


@dataclass(frozen=True)
class Receipt:
    """The server's slip."""

    cursor: Annotated[str, Text(200)] = ""
    left: Count = 0
    """Games that did not fit in this parcel."""
    games: Count = 0
    """The group's, told only to a phone that has no cursor."""
    restored: bool = False
    refusal: Annotated[str, Text(40)] = ""


def write_slip(slip: Request | Receipt) -> str:
    return json.dumps(codec.dump(slip), separators=(",", ":"))


def read_slip(kind: type[Slip], text: str) -> Slip:
    """What a later version has added to it is passed over."""
    raw = _loaded(text)
    return codec.load(kind, {f.name: raw[f.name] for f in fields(kind) if f.name in raw})


@dataclass(frozen=True)
class Parcel:
    body: bytes
    """Empty if nothing has changed."""
    through: int
    """The next one starts after this stamp."""
    left: int
    mark: Mark


class Packer:
    """One for each run of the program: see `store.stamps`."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._token = secrets.token_hex(8)

    def pack(self, group_id: int, after: int, weight: int) -> Work[Parcel]:
        store = self._library.store
        if stamps.is_due(store.db, group_id):
            with store.writing(is_use=False) as db:
                stamps.stamp(db, group_id, self._token)
        room, chosen = min(weight, LARGEST), list[stamps.Changed]()
        with store.reading() as db:
            mark = stamps.newest(db, group_id)
            through, left = mark.last, 0
            for game in stamps.games_after(db, group_id, after, room // _WEIGHT_OF_A_GAME + 2):
                room -= game.length + _WEIGHT_OF_A_GAME
                if room < 0 and chosen:
                    through = chosen[-1].stamp
                    left = stamps.count_after(db, group_id, through)
                    break
                chosen.append(game)
            if not chosen and not stamps.is_head_after(db, group_id, after):
                return Parcel(b"", through, left, mark)
        pieces = []
        for piece in exports.backup(self._library, group_id, [game.table_id for game in chosen]):
            pieces.append(piece)
            yield
        return Parcel("".join(pieces).encode(), through, left, mark)


def unpack(body: bytes) -> Contents:
    """It is checked as any file is, and read a game at a time."""
    return _as_backup(read_file(BytesIO(body)))


def unpack_at_once(body: bytes) -> Contents:
    """For a phone, where ijson is pure Python and would keep a tap waiting."""
    return _as_backup(read_contents(_loaded(body)))


def _as_backup(contents: Contents) -> Contents:
    if contents.kind != "backup":
        raise Malformed(Reason.NOT_OURS)
    return contents


def _loaded(text: str | bytes) -> dict[str, Any]:
    try:
        return codec.expect(dict, json.loads(text))
    except (ValueError, RecursionError):
        raise Malformed(Reason.NOT_OURS) from None


def without_games_of(body: bytes, received: Contents) -> bytes:
    """Those that are just as they came need not go back."""
    parcel = json.loads(body)
    for key, games in (("games", received.games), ("deleted", received.deleted)):
        theirs = set(map(_canonical, games))
        parcel[key] = [game for game in parcel[key] if _canonical(game) not in theirs]
    return json.dumps(parcel, separators=(",", ":")).encode()


def _canonical(game: Any) -> str:
    """Each copy may have its own id for a person whom both know."""
    people = [each and each["name"] for each in game.get("people") or ()]
    return json.dumps(game | {"people": people}, sort_keys=True)
