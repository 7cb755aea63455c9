"""What must be asked, or assumed, about the people in a file from another group."""

from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from assistant.formats.backup import FRIEND, GROUP, Contents, PlayerId
from assistant.formats.record import Record
from assistant.games.values import folded
from assistant.merging.people import free_name
from assistant.services.copies.seating import Who
from assistant.services.library import Library
from assistant.store import facts, groups, people, players, spellings, tables
from assistant.store.players import Player


class Stranger(NamedTuple):
    id: str
    name: str
    guess: Player | None
    choices: list[Player]
    """Who of the group they could be. They may also be someone new."""


def strangers(library: Library, group_id: int, contents: Contents) -> list[Stranger]:
    """Those in an unrelated group's backup who have the name of one of ours."""
    db = library.store.db
    namesakes = _namesakes(db, group_id, contents)
    if not (contents.group and namesakes) or _is_related(db, group_id, contents):
        return []
    return [Stranger(theirs.id, theirs.name, ours, [ours]) for theirs, ours in namesakes]


def make_way(library: Library, group_id: int, contents: Contents, said: Who) -> None:
    """Of two who are said to be different people with one name, theirs keeps it."""
    with library.store.writing() as db:
        theirs = {folded(each.name) for each in contents.players}

        def is_taken(name: str) -> bool:
            return folded(name) in theirs or bool(players.named(db, group_id, name))

        for stranger, ours in _namesakes(db, group_id, contents):
            if said.get(stranger.id) == "" and folded(ours.name) == folded(stranger.name):
                person = people.get(db, ours.id)
                renamed = person.renamed(free_name(ours.name, is_taken))
                people.update(db, ours.id, replace(renamed, was=person.was))


def at_table(library: Library, group_id: int, record: Record) -> list[Stranger]:
    """Those in a single game whom the group does not know by id. They may be anyone else in it."""
    db = library.store.db
    ours = players.of_group(db, group_id)
    by_id = {player.id: player for player in ours}

    def player(uid: str) -> Player | None:
        return by_id.get(people.known_by(db, group_id, uid) or 0)

    known = {each: player(each.id) for each in record.people if each}
    free = {folded(each.name): each for each in ours if each not in known.values()}
    last_time = {each: player(facts.get(db, group_id, FRIEND + each.id).value) for each in known}
    return [
        Stranger(p.id, p.name, last_time[p] or free.get(folded(p.name)), list(free.values()))
        for p in known
        if free and not known[p]
    ]


def has_game(library: Library, group_id: int, record: Record) -> bool:
    return tables.by_uid(library.store.db, group_id, record.uid) is not None


def by_name_alone(db: Database, group_id: int, contents: Contents, said: Who) -> Who:
    """Whom a backup's unknown people are taken for, where nobody has said."""
    namesakes = [pair for pair in _namesakes(db, group_id, contents) if pair[0].id not in said]
    if not namesakes or _is_related(db, group_id, contents):
        return {}
    return {theirs.id: ours.uid for theirs, ours in namesakes}


def _is_related(db: Database, group_id: int, contents: Contents) -> bool:
    ours = {groups.uid(db, group_id), *facts.under(db, group_id, GROUP)}
    theirs = (fact.key.removeprefix(GROUP) for fact in contents.facts())
    return contents.group in ours or not ours.isdisjoint(theirs)


def _namesakes(db: Database, group_id: int, contents: Contents) -> list[tuple[PlayerId, Player]]:
    """An earlier name counts too. Whoever the file knows by id is nobody else in it."""
    ours = players.of_group(db, group_id)
    unknown, met = [], set()
    for theirs in contents.players if ours else ():
        rows = {people.known_by(db, group_id, uid) for uid in (theirs.id, *theirs.also)} - {None}
        met |= rows
        unknown += [] if rows else [theirs]
    free = {folded(each.name): each for each in ours if each.id not in met}
    pairs = [(each, free.pop(folded(each.name), None)) for each in unknown]
    former = spellings.of_group(db, group_id) if free and unknown else {}
    found = (
        (p, same or free.pop(folded(former.get(folded(p.name), "")), None)) for p, same in pairs
    )
    return [(theirs, player) for theirs, player in found if player]
