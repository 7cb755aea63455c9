"""Which of the group's players a file's people are, and who has each seat of its games."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from sqlite_utils import Database

from assistant.formats.backup import FRIEND
from assistant.games.values import Names, folded
from assistant.merging import people as rules
from assistant.merging.games import Copy
from assistant.merging.people import Person
from assistant.merging.registers import digest
from assistant.services.copies import stored
from assistant.store import facts, people, players, spellings, tables
from assistant.store.tables import TableRow

Who = Mapping[str, str]
"""For an id in the file, the id of the group's player that it is, or nothing for someone new."""


def take_people(db: Database, group_id: int, theirs: Sequence[Person], who: Who) -> None:
    ids = [uid for each in theirs for uid in each.ids]
    names = (name for each in theirs for name in each.edits.name.values)
    ours = people.like(db, group_id, [*ids, *(who[uid] for uid in ids if who.get(uid))], names)
    save(db, group_id, rules.merge(ours, theirs, who))


def save(db: Database, group_id: int, everyone: Sequence[Person]) -> None:
    """Two who became one on this copy may have sat together on another. That game keeps both."""
    for player_id in people.save(db, group_id, everyone):
        for table_id in people.seated_twice(db, player_id):
            if row := tables.by_id_even_deleted(db, table_id):
                old = stored.Stored.read(db, row)
                rewrite(db, row, old, old.copy)


def rewrite(db: Database, row: TableRow, old: stored.Stored, copy: Copy) -> None:
    """A seat whose name has changed goes to the player who has that name."""
    state = copy.timeline.state
    seats = {seat: [copy.person_at(seat, copy.timeline)] for seat in state.order}
    stored.rewrite(db, row, old, copy, names_at(db, row.group_id, row.uid, state.names, seats))


def drop_old_spellings(db: Database, group_id: int) -> None:
    """A release renamed players only in their games, which say which of two names came later."""
    for player_id, person in people.edited(db, group_id).items():
        if len(person.edits.name.values) > 1:
            save(db, group_id, [person.outgrown(spellings.of_player(db, player_id))])


def guest(db: Database, group_id: int, uid: str, name: str, who: Who) -> str:
    """The id of the player for someone in a single game, which changes nobody's name or look."""
    if people.known_by(db, group_id, said := who.get(uid, uid)):
        if said != uid:
            # Only for the next guess: a slip here must not make two people one.
            remembered = facts.get(db, group_id, FRIEND + uid).holding(said)
            facts.put(db, group_id, FRIEND + uid, remembered)
        return said
    namesake = players.named(db, group_id, name)
    if namesake and (uid not in who or not players.has_seats(db, namesake.id)):
        return namesake.uid
    if not people.known_by(db, group_id, uid):
        people.save(db, group_id, [Person.stored([uid], name)])
    return uid


def names_at(
    db: Database,
    group_id: int,
    game: str,
    written: Names,
    seats: Mapping[int, Iterable[str | None]],
) -> dict[int, str]:
    """By seat, its player's name today. `seats` has the ids that each copy gives each seat."""
    chosen = {
        seat: _one_of(db, group_id, uids, name)
        for seat, uids in seats.items()
        if (name := written[seat]) is not None
    }
    found = {
        seat: player.name
        for seat, uid in chosen.items()
        if (player := players.by_id(db, people.known_by(db, group_id, uid)))
    }
    names, taken = dict[int, str](), set(map(folded, found.values()))
    # Of two seats with one player, the one that was written with today's name keeps them.
    for seat in sorted(found, key=lambda n: (folded(found[n]) != folded(written[n] or ""), n)):
        name = found[seat]
        if name in names.values():
            name = rules.free_name(written[seat] or "", lambda each: folded(each) in taken)
            players.add(db, group_id, name, _unused(db, group_id, game, seat))
            taken.add(folded(name))
        names[seat] = name
    return names


def _unused(db: Database, group_id: int, *seed: object) -> str:
    """An id that every copy would give."""
    ids = (digest(seed, n, digits=32) for n in count())
    return next(uid for uid in ids if not people.known_by(db, group_id, uid))


def _one_of(db: Database, group_id: int, uids: Iterable[str | None], name: str) -> str:
    """Two players in one seat of one game are one person, unless they have met."""
    rows = {people.known_by(db, group_id, uid): uid for uid in uids if uid}
    known = [row for row in rows if row]
    if len(known) == 1:
        return rows[known[0]]
    if not known:
        player = players.by_id(db, players.for_seat(db, group_id, name))
        return player.uid if player else ""
    both = [people.get(db, row) for row in known]
    if not people.share_a_table(db, *known):
        save(db, group_id, [both[0].joined(both[1])])
    return min(uid for each in both for uid in each.ids)
