"""Where two copies changed the same thing: what did not stand, and choosing between the two."""

import json
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sqlite_utils import Database

from assistant.formats.backup import BOX
from assistant.games import GAMES
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.timeline import Timeline
from assistant.games.values import folded
from assistant.merging.box_parts import from_parts, parts, together
from assistant.merging.people import read_look
from assistant.merging.registers import UNWRITTEN
from assistant.merging.steps import Choice
from assistant.services.copies import seating, stored
from assistant.services.group import boxes
from assistant.services.group.looks import ICONS, Look
from assistant.services.library import Library, NoSuchTable, read_box
from assistant.services.table.table import Table
from assistant.store import facts, groups, merged, people, players, results, tables
from assistant.store.results import Listed


class OtherGame(NamedTuple):
    id: str
    timeline: Timeline
    settled: bool


class OtherName(NamedTuple):
    player_id: int
    names: list[str]
    """The one that stands comes first."""


class OtherLook(NamedTuple):
    player_id: int
    name: str
    looks: list[Look]
    """The one that stands comes first."""


class OtherPart(NamedTuple):
    game: AnyGame
    part: str
    values: dict[str, Box]
    """For each choice, a box that holds nothing else. The one that stands comes first."""


class Offers(NamedTuple):
    games: list[Listed]
    names: list[OtherName]
    looks: list[OtherLook]
    parts: list[OtherPart]

    @property
    def total(self) -> int:
        return len(self.games) + len(self.names) + len(self.looks) + len(self.parts)


# How the next game starts out. Each game keeps its own setting, so none is lost.
_HABITS = ("guidance", "by_cards")


def of_group(library: Library, group_id: int) -> Offers:
    with library.store.reading() as db:
        games = results.by_ids(db, merged.with_offers(db, group_id))
        edited = people.edited(db, group_id).items()
        names = [
            OtherName(player_id, person.edits.name.values)
            for player_id, person in edited
            if len(set(map(folded, person.edits.name.values))) > 1
        ]
        looks = [
            OtherLook(player_id, person.name, both)
            for player_id, person in edited
            if len(both := _whole(person.looks)) > 1 and players.has_games(db, player_id)
        ]
        of_boxes = [each for game in GAMES.values() for each in _of_box(db, group_id, game)]
    return Offers(games, names, looks, of_boxes)


def _of_box(db: Database, group_id: int, game: AnyGame) -> Iterator[OtherPart]:
    edits = facts.under(db, group_id, f"{BOX}{game.id}/")
    doubtful = (part for part, each in edits.items() if len({*map(folded, each.values)}) > 1)
    for group in dict.fromkeys(together(part) for part in doubtful if part not in _HABITS):
        now = parts(read_box(game.id, groups.box(db, group_id, game.id)))
        values = {p: edits.get(p, UNWRITTEN).holding(now.get(p, "")).values or [""] for p in group}
        choices = (
            {part: each[min(n, len(each) - 1)] for part, each in values.items()}
            for n in range(max(map(len, values.values())))
        )
        yield OtherPart(game, group[0], {json.dumps(c): from_parts(game.box, c) for c in choices})


def _whole(looks: Iterable[str]) -> list[Look]:
    pairs = map(read_look, looks)
    return [Look(colour, icon) for colour, icon in pairs if colour is not None and icon in ICONS]


def of_table(library: Library, table: Table) -> list[OtherGame]:
    """With the players' names of today. Those that nobody has looked at come first."""
    with library.store.reading() as db:
        row = tables.by_id(db, table.row.id)
        if not (row and row.forked):
            return []
        copy, today = stored.copy_of(db, row), dict(people.at_table(db, row.id).values())
    found = []
    for each in copy.alternatives():
        ids = {seat: copy.person_at(seat, each.timeline) for seat in each.timeline.state.order}
        names = {seat: today[uid] for seat, uid in ids.items() if uid}
        found.append(OtherGame(each.id, each.timeline.respelt(names), each.settled))
    return sorted(found, key=lambda each: each.settled)


def choose(library: Library, key: str, use: str | None, offered: Collection[str]) -> bool:
    """Use that version of a game, or with none keep it as it is. The rest are settled.

    False, and nothing is done, if the versions are no longer those that were `offered`.
    """
    with library.store.writing() as db:
        row = tables.by_key(db, key)
        if row is None:
            raise NoSuchTable
        old = stored.Stored.read(db, row)
        copy, by = old.copy, groups.uid(db, row.group_id)[:8]
        if {each.id for each in copy.alternatives()} != set(offered):
            return False
        copy = copy.after(Choice(use, True, by)) if use and use in offered else copy
        for other in copy.woven.others:
            copy = copy if other.settled else copy.after(Choice(other.id, by=by))
        seating.rewrite(db, row, old, copy)
    return True


def choose_name(library: Library, group_id: int, player_id: int, name: str) -> None:
    with library.store.writing() as db:
        person = people.edited(db, group_id).get(player_id)
        if person and name in person.edits.name.values:
            seating.save(db, group_id, [person.renamed(name)])


def choose_part(library: Library, group_id: int, game: AnyGame, choice: str) -> None:
    with library.store.writing() as db:
        box = boxes.learn(library, db, group_id, game)
        if any(choice in each.values for each in _of_box(db, group_id, game)):
            chosen = json.loads(choice)
            boxes.save(db, group_id, game, from_parts(game.box, parts(box) | chosen))
            for part, value in chosen.items():
                key = f"{BOX}{game.id}/{part}"
                if len((register := facts.get(db, group_id, key)).values) > 1:
                    facts.put(db, group_id, key, register.written(value))
