"""A player renamed on one copy, while another gave their last seat to someone else.

With no seat they are forgotten, and the new name with them. So it becomes a version of that game.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from assistant.merging import games
from assistant.merging.games import Copy
from assistant.services.copies import seating, stored
from assistant.store import people, players, tables


class Unseated(NamedTuple):
    person: str
    key: str
    seat: int
    copy: Copy
    """The game as it was while they sat there."""


def by_merging(key: str, copy: Copy, both: Copy) -> Iterator[Unseated]:
    """Those who sat in this copy of a game, and whose seat the merged one gives to another."""
    for seat in both.timeline.state.order:
        person = copy.person_at(seat, copy.timeline)
        if person and copy.is_reseated(seat, both.timeline):
            yield Unseated(person, key, seat, copy)


def offer_names(db: Database, group_id: int, unseated: Unseated) -> bool:
    """Whether the game has a new version. Call it once no more of a file's games can seat them."""
    player_id = people.known_by(db, group_id, unseated.person)
    row = tables.by_key(db, unseated.key)
    if not (player_id and row) or players.has_seats(db, player_id):
        return False
    old, seat = stored.Stored.read(db, row), unseated.seat
    copy = old.copy
    for name in people.get(db, player_id).edits.name.values:
        if not copy.has_called(seat, name):
            copy, _ = games.merge(copy, unseated.copy.respelt(seat, name))
    if copy.steps.keys() == old.copy.steps.keys():
        return False
    seating.rewrite(db, row, old, copy)
    return True
