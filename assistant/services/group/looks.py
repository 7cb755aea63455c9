"""A player's colour and icon, which stay theirs from one game to the next."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from sqlite_utils import Database

from assistant.store import looks, people, players

COLOURS = range(8)
ICONS = (
    *("rabbit", "bird", "turtle", "squirrel", "fish", "dog", "snail", "panda"),
    *("ghost", "rocket", "star", "heart", "cat", "flower", "zap", "cherry"),
)

T = TypeVar("T")


class Look(NamedTuple):
    colour: int
    icon: str


def of_group(db: Database, group_id: int) -> dict[int, Look]:
    return {player: Look(*look) for player, look in looks.of_group(db, group_id).items()}


def of_player(db: Database, group_id: int, player_id: int) -> Look:
    """One who has none yet is shown the group's rarest."""
    known = of_group(db, group_id)
    return known.get(player_id) or _rarest([], list(known.values()))


def at_table(db: Database, table_id: int) -> dict[int, Look]:
    """By seat. One with no look of its own, or with another's, borrows one that is free here."""
    seats = looks.at_table(db, table_id)
    found: dict[int, Look] = {}
    for seat, _, colour, icon in seats:
        if colour is not None and icon and (colour, icon) not in found.values():
            found[seat] = Look(colour, icon)
    for each in seats:
        if each.seat not in found:
            found[each.seat] = _rarest(list(found.values()), [])
    return found


def hand_out(db: Database, group_id: int, table_id: int) -> None:
    """A player who has no look gets the one that is rarest at this table, and then in the group."""
    seats, known = looks.at_table(db, table_id), of_group(db, group_id)
    for each in seats:
        if each.player_id is not None and each.player_id not in known:
            here = [known[seat.player_id] for seat in seats if seat.player_id in known]
            known[each.player_id] = _rarest(here, list(known.values()))
            looks.save(db, each.player_id, *known[each.player_id])


def player_at(db: Database, table_id: int, seat: int) -> int | None:
    """None for a seat that has no name."""
    return next((s.player_id for s in looks.at_table(db, table_id) if s.seat == seat), None)


def is_of_group(db: Database, player_id: int, group_id: int) -> bool:
    return any(player.id == player_id for player in players.of_group(db, group_id))


def change(db: Database, player_id: int, look: Look) -> None:
    people.update(db, player_id, people.get(db, player_id).restyled(*look))


def _rarest(here: Sequence[Look], in_group: Sequence[Look]) -> Look:
    def pick(choices: Sequence[T]) -> T:
        def uses(choice: T) -> list[int]:
            return [sum(choice in look for look in among) for among in (here, in_group)]

        return min(choices, key=uses)

    return Look(pick(COLOURS), pick(ICONS))
