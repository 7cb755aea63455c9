"""Each game of a file meeting the group's own copy of it, if there is one."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from sqlite_utils import Database

from assistant import clock
from assistant.formats.backup import GAME, IMPORT, Fact
from assistant.formats.record import Record, uid_from
from assistant.games.box import Box
from assistant.games.values import Names, folded
from assistant.merging import fates, games
from assistant.merging.games import Copy
from assistant.services.copies import deletions, seating, stored, unseated
from assistant.services.copies.stored import Stored
from assistant.services.table.table import outcome
from assistant.services.transfer.report import Imported, Verdict
from assistant.store import batches, facts, merged, people, results, tables
from assistant.store.batches import Batch
from assistant.store.results import Outcome
from assistant.store.tables import TableRow


@dataclass(frozen=True)
class Arrival:
    """A record that has been read whole, with all that it takes to store a new game."""

    game: Stored
    outcome: Outcome
    names: Names
    """What its own copy calls its players today."""
    lasting_id: str
    offers: bool
    deleted: bool
    dated: bool = True
    nth: int = 0

    @classmethod
    def of(cls, record: Record, ids: Mapping[str, str], *, deleted: bool) -> Self:
        """A backup in format 1 gives the players' `ids` by their folded names."""
        names = record.called.state.names
        given = [each.id if each else None for each in record.people]
        seated = given or [ids.get(folded(name or "")) for name in names]
        at = clock.now() if record.created_at is None else record.created_at
        zone, origins = clock.zone_or_ours(record.zone), frozenset(record.origins)
        copy = Copy(record.uid, record.timeline, at, zone, record.branches, tuple(seated), origins)
        dated = record.created_at is not None
        return replace(cls.of_copy(copy, deleted), names=names, dated=dated, nth=record.nth)

    @classmethod
    def of_copy(cls, copy: Copy, deleted: bool) -> Self:
        game, result, names = Stored.of(copy), outcome(copy.timeline), copy.timeline.state.names
        return cls(game, result, names, copy.lasting_id, stored.has_offers(copy), deleted)


@dataclass
class Arrivals:
    group_id: int
    who: seating.Who
    alone: bool
    """A single game, which the players want even if they had deleted it."""
    bring_back: bool
    own_file: bool
    """The group's own backup, from before an import was taken back, brings its games again."""
    counted_with: Mapping[str, Box]
    """By game, the file's box where its rows are not ours."""
    batch: Batch | None
    tells_order: bool
    """Otherwise games of the same second are in the file's order."""
    their_people: Container[str]
    """The ids of those who sit in any game of the file's copy."""
    taken: list[Imported] = field(default_factory=list)
    """The file's games, in its order."""
    _by_facts: dict[str, Imported] = field(default_factory=dict)
    _unseated: dict[str, unseated.Unseated] = field(default_factory=dict)

    @property
    def report(self) -> list[Imported]:
        return [*self.taken, *self._by_facts.values()]

    def learn(self, db: Database, fact: Fact) -> None:
        """A fact of the file, which may delete a game of ours or bring one back."""
        key, ours = fact.key, facts.get(db, self.group_id, fact.key)
        if (both := ours.joined(fact.register)) == ours:
            return
        facts.put(db, self.group_id, key, both)
        if key.startswith(IMPORT):
            for table_id in merged.from_import(db, self.group_id, key.removeprefix(IMPORT)):
                line = _line(db, table_id, "removed")
                if deletions.follow_taking_back(db, self.group_id, table_id):
                    self._by_facts[line.key] = line
        for row in self._kin(db, key.removeprefix(GAME)) if key.startswith(GAME) else ():
            copy = stored.copy_of(db, row)
            if GAME + copy.lasting_id == key:
                line = _line(db, row.id, "removed" if fates.gone(both) else "restored")
                if deletions.follow(db, row, copy, both):
                    self._by_facts[row.key] = replace(line, verdict="changed")
                elif bool(fates.gone(both)) != (row.deleted_at is not None):
                    self._by_facts[row.key] = line

    def take(self, db: Database, theirs: Arrival) -> Imported:
        line = self._take(db, theirs)
        if (earlier := self._by_facts.pop(line.key, None)) and line.verdict != "changed":
            line = line if line.verdict == "restored" else replace(line, verdict=earlier.verdict)
        # No later game can seat these, and after a cut a second import would not show who sat here.
        for person in [each for each in self._unseated if each not in self.their_people]:
            if unseated.offer_names(db, self.group_id, self._unseated.pop(person)):
                line = replace(line, verdict="forked", ahead=True)
        if self.batch and line.verdict == "added":
            batches.add(db, self.batch, line.key)
        self.taken.append(line)
        return line

    def offer_lost_names(self, db: Database) -> None:
        lost = self._unseated.values()
        keys = {each.key for each in lost if unseated.offer_names(db, self.group_id, each)}
        self.taken = [replace(n, verdict="forked") if n.key in keys else n for n in self.taken]

    def _take(self, db: Database, theirs: Arrival) -> Imported:
        kin = [(row, Stored.read(db, row)) for row in self._kin(db, theirs.game.uid)]
        for row, ours in kin:
            game = theirs.game
            if not theirs.dated and ours.uid == game.uid:
                game = replace(game, created_at=ours.created_at, zone=ours.zone)
            if ours.played == game.played or ours.copy.is_same_game(game.copy):
                if self.tells_order and theirs.nth < row.nth:
                    merged.set_nth(db, row.id, theirs.nth)
                line = self._meet(db, row, ours, replace(theirs, game=game))
                return replace(line, ahead=line.ahead or row.nth < theirs.nth)
        for row, ours in kin:
            if theirs.lasting_id == games.lasting_id(row.uid, theirs.game.copy.birth):
                # A release gave one id to two games. Every copy gives them the same new ones.
                tables.replace_uid(db, row.id, ours.copy.lasting_id)
                theirs = replace(theirs, game=replace(theirs.game, uid=theirs.lasting_id))
        box = None if theirs.deleted else self.counted_with.get(theirs.game.game)
        return self._add(db, theirs, box, ahead=bool(kin or box))

    def _add(self, db: Database, theirs: Arrival, box: Box | None, *, ahead: bool) -> Imported:
        game, fate = theirs.game, facts.get(db, self.group_id, GAME + theirs.lasting_id)
        gone = fates.gone(fate)
        away = any(each.kind in ("erased", "replaced") and each.covers(game.copy) for each in gone)
        wanted = not theirs.deleted and (self.alone or (away and self.bring_back))
        taken_back = deletions.is_taken_back(db, self.group_id, game.extras.origins)
        if (away and not wanted) or (taken_back and not (self.own_file or self.bring_back)):
            date = f"{clock.local(game.created_at, game.zone):%Y-%m-%d}"
            verdict: Verdict = "gone" if theirs.deleted else "erased"
            return Imported(verdict, game.game, theirs.names, "", date, game.uid)
        if taken_back:
            game = replace(game, extras=game.extras._replace(origins=""))
        if box and not gone:
            kept = Arrival.of_copy(game.copy.counted_with(box), deleted=False)
            game, theirs = kept.game, replace(theirs, outcome=kept.outcome)
        written = tuple(seat.name for seat in theirs.outcome.seats)
        seats = {
            seat: [self._player(db, theirs, seat)]
            for seat in range(len(written))
            if seat not in theirs.outcome.removed
        }
        names = seating.names_at(db, self.group_id, game.uid, written, seats)
        result = stored.seated(theirs.outcome, names)
        row = stored.add(db, self.group_id, game, result, offers=theirs.offers)
        if self.tells_order:
            merged.set_nth(db, row.id, theirs.nth)
        if gone or theirs.deleted:
            if wanted:
                deletions.note_return(db, self.group_id, game.copy, fate)
            return self._follow_fate(db, row, game.copy, theirs, "restored", ahead)
        return _line(db, row.id, "added", ahead)

    def _meet(self, db: Database, row: TableRow, ours: Stored, theirs: Arrival) -> Imported:
        game = theirs.game
        is_live = row.deleted_at is None and not theirs.deleted
        if is_live and ours.played == game.played and self._seat_alike(db, ours, game):
            return _line(db, row.id, "present")
        # A release that kept no fates may have deleted it.
        if (fate := deletions.fate_of(db, row, ours.copy)).versions:
            facts.put(db, self.group_id, GAME + ours.copy.lasting_id, fate)
        both, thinner = games.merge(ours.copy, game.copy)
        state, seats = both.timeline.state, {}
        for seat in state.order:
            mine, yours = (each.copy.person_at(seat, both.timeline) for each in (ours, game))
            # A single game says nothing of who our own players are.
            if yours and self.alone and not mine:
                mine = self._player(db, theirs, seat)
            seats[seat] = [mine] if self.alone else [mine, yours]
        names = seating.names_at(db, self.group_id, both.uid, state.names, seats)
        for copy in () if thinner else (ours.copy, game.copy):
            self._unseated |= {n.person: n for n in unseated.by_merging(row.key, copy, both)}
        played = Stored.of(both).played
        if played != ours.played or names != people.names_at(db, row.id):
            stored.rewrite(db, row, ours, both, names)
        verdict: Verdict = "present" if both.steps.keys() == ours.copy.steps.keys() else "updated"
        if thinner is ours.copy:
            verdict = "replaced"
        elif verdict == "updated" and stored.has_offers(both):
            verdict = "forked"
        if thinner and not thinner.is_bare_sheet:
            # What the players changed in it waits in Deleted games.
            spare = replace(thinner, uid=uid_from(thinner.uid, thinner.timeline.opening.names))
            line = self._take(db, Arrival.of_copy(spare, deleted=True))
            self._by_facts[line.key] = line
        return self._follow_fate(db, row, both, theirs, verdict, played != game.played)

    def _follow_fate(
        self,
        db: Database,
        row: TableRow,
        copy: Copy,
        theirs: Arrival,
        verdict: Verdict,
        ahead: bool,
    ) -> Imported:
        fate = facts.get(db, self.group_id, GAME + copy.lasting_id)
        if theirs.deleted and not fate.versions and theirs.lasting_id == copy.lasting_id:
            fate = deletions.first_deletion(theirs.game.copy)
        if fates.gone(fate):
            if self.alone and not theirs.deleted:
                fate, verdict = deletions.note_return(db, self.group_id, copy, fate), "restored"
            else:
                verdict = "removed" if theirs.deleted else "deleted"
                verdict = "gone" if theirs.deleted and row.deleted_at is not None else verdict
        line = _line(db, row.id, verdict, ahead)
        changed = deletions.follow(db, row, copy, fate)
        return replace(line, verdict="changed", ahead=True) if changed else line

    def _player(self, db: Database, theirs: Arrival, seat: int) -> str | None:
        uid = next(iter(theirs.game.people[seat:]), None)
        if uid and (self.alone or not people.known_by(db, self.group_id, uid)):
            name = theirs.names[seat]
            return name and seating.guest(db, self.group_id, uid, name, self.who)
        return uid

    def _seat_alike(self, db: Database, ours: Stored, theirs: Stored) -> bool:
        known = partial(people.known_by, db, self.group_id)
        pairs = zip(ours.people, theirs.people, strict=False)
        return all(known(mine) == known(yours) for mine, yours in pairs if mine and yours)

    def _kin(self, db: Database, uid: str) -> Iterator[TableRow]:
        rows = (
            tables.by_id_even_deleted(db, each) for each in merged.kin_of(db, self.group_id, uid)
        )
        return filter(None, rows)


def _line(db: Database, table_id: int, verdict: Verdict, ahead: bool = False) -> Imported:
    (table,) = results.by_ids(db, [table_id])
    names = tuple(seat.name for seat in table.seats)
    date = f"{clock.local(table.created_at, table.zone):%Y-%m-%d}"
    return Imported(verdict, table.game, names, table.key, date, table.uid, ahead)
