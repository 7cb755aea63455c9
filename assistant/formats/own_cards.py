"""The two codes of "Everyone counts their own": the table's invitation, and one player's cards.

Neither holds a key. A table goes by its mark, the end of its id, which opens nothing.
"""

import zlib
from dataclasses import dataclass, is_dataclass, replace
from typing import Annotated, Any, TypeVar

from assistant import codec
from assistant.formats.record import find_game
from assistant.games.base import Phase
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.handing import Column
from assistant.games.problems import Malformed, Refusal
from assistant.games.reasons import Reason
from assistant.games.values import MAX_SEATS, Name, Text

T = TypeVar("T")

MARK_LENGTH = 12
_MARK = codec.shape_of(Annotated[str, Text(MARK_LENGTH, required=True)])
_NAME = codec.shape_of(Name | None)


@dataclass(frozen=True)
class Invited:
    name: str | None
    start: Column
    """Their seat, and the cards that the table has for them already."""


@dataclass(frozen=True)
class Invitation:
    game: AnyGame
    mark: str
    players: tuple[Invited, ...]
    box: Box


@dataclass(frozen=True)
class Handed:
    game: AnyGame
    mark: str
    column: Column
    began: int
    """The `fingerprint` of the cards that the player started from."""


def fingerprint(column: Column) -> int:
    return zlib.crc32(codec.dumps(replace(column, seat=0)).encode())


def write_invitation(invitation: Invitation) -> object:
    players = [[each.name, _shrunk(each.start)] for each in invitation.players]
    return [invitation.game.id, invitation.mark, players, _shrunk(invitation.box)]


def read_invitation(body: object) -> Invitation:
    match body:
        case [str(game_id), mark, list(players), box] if 0 < len(players) <= MAX_SEATS:
            game = find_game(game_id)
            invited = tuple(_read_invited(game, each) for each in players)
            return Invitation(game, codec.read(_MARK, mark), invited, _grown(game.box, box))
    raise Malformed(Reason.DAMAGED_CODE)


def write_handed(handed: Handed) -> object:
    return [handed.game.id, handed.mark, _shrunk(handed.column), handed.began]


def read_handed(body: object) -> Handed:
    match body:
        case [str(game_id), mark, column, int(began)]:
            game = find_game(game_id)
            return Handed(game, codec.read(_MARK, mark), _read_column(game, column), began)
    raise Malformed(Reason.DAMAGED_CODE)


def _read_invited(game: AnyGame, raw: object) -> Invited:
    match raw:
        case [name, start]:
            return Invited(codec.read(_NAME, name), _read_column(game, start))
    raise Malformed(Reason.DAMAGED_CODE)


def _read_column(game: AnyGame, raw: object) -> Column:
    if game.hand_in is None:
        raise Malformed(Reason.NEWER_CODE)
    column = _grown(game.hand_in, raw)
    # No phone could have counted cards that an empty table refuses.
    empty = replace(game.new((None,) * game.fewest, game.options()), phase=Phase.SCORING)
    try:
        game.decide(empty, replace(column, seat=0))
    except Refusal:
        raise Malformed(Reason.DAMAGED_CODE) from None
    return column


def _shrunk(value: object) -> dict[str, Any]:
    """As the codec dumps it, but each card of a list is its values alone, in their order."""
    dumped: dict[str, Any] = codec.dump(value)
    dumped.pop("do", None)
    for key, slots in _lists_of_cards(type(value)).items():
        if key in dumped:
            dumped[key] = [_values(card, slots) for card in dumped[key]]
    return dumped


def _values(card: dict[str, Any], slots: tuple[codec.Slot, ...]) -> list[object]:
    given = max(at for at, slot in enumerate(slots, 1) if slot.key in card)
    return [card.get(slot.key, codec.dump(slot.default)) for slot in slots[:given]]


def _grown(kind: type[T], raw: object) -> T:
    fields = dict(codec.expect(dict, raw))
    for key, slots in _lists_of_cards(kind).items():
        cards = [codec.expect(list, card) for card in codec.expect(list, fields.get(key, []))]
        if any(len(card) > len(slots) for card in cards):
            raise Malformed(Reason.NEWER_CODE)
        fields[key] = [{slots[at].key: value for at, value in enumerate(card)} for card in cards]
    return codec.load(kind, fields)


def _lists_of_cards(kind: Any) -> dict[str, tuple[codec.Slot, ...]]:
    items = {slot.key: slot.shape.item.base for slot in codec.slots_of(kind) if slot.shape.item}
    cards = [key for key, item in items.items() if is_dataclass(item)]
    return {key: codec.slots_of(items[key]) for key in cards}
