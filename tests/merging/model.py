"""Four copies of a group, beside a record of who did what and who had heard of it.

The record knows nothing of the merge. It knows only that a change replaces those that its author
had heard of, and that any other must stand or be on offer.
"""

import itertools
import secrets
from collections import defaultdict
from dataclasses import dataclass

from assistant import clock
from assistant.games import GAMES
from assistant.games.carnuta.box import AddFace, LabelIngredient, RaiseIngredient
from assistant.games.gatitos.box import ForgetValue, NoteTotal, NoteValue
from assistant.games.gatitos.moves import SetPile, WinDiner
from assistant.games.moves import Annotate, Finish, Rename, SetLocation, Start
from assistant.games.timeline import Afterwards
from assistant.services.copies import versions
from assistant.services.group import boxes, erasing
from assistant.services.history import games

DAY = 86_400
CARDS = (901, 902, 903)


@dataclass(frozen=True, eq=False)
class Change:
    thing: tuple
    value: object
    heard: frozenset


class World:
    def __init__(self, copies, chance, monkeypatch):
        self.copies, self.chance = copies, chance
        self.heard = {copy: set() for copy in copies}
        self.ahead = {copy: chance.randint(-182, 182) * DAY for copy in copies}
        self.numbers = itertools.count(5)
        self.seats = {}
        """By game: its two players, each known by their first name."""
        self.files, self.changes, self.now, self.copy = [], [], 1_800_000_000, copies[0]
        monkeypatch.setattr(clock, "now", lambda: self.now + self.ahead[self.copy])
        monkeypatch.setattr(secrets, "token_hex", lambda size=32: chance.randbytes(size).hex())
        self.labels, self.typed_over = set(), set()
        self.erased = set()
        """The changes that were erased with their game, or with their player's last game."""

    def step(self, *more):
        self.copy, self.now = self.chance.choice(self.copies), self.now + 7
        doing = [self.play, self.start, self.go_on, self.go_on, self.fix, self.fix, self.fix]
        doing += [self.describe, self.rename, self.merge, self.delete, self.restore, self.erase]
        doing += [self.edit_box, self.label, *[self.send, self.receive, self.receive] * 3]
        self.chance.choice([*doing, *more])()

    def note(self, thing, value):
        self.changes.append(Change(thing, value, frozenset(self.heard[self.copy])))
        self.heard[self.copy].add(self.changes[-1])

    def some_table(self, status=None):
        tables = [t for t in self.copy.tables().values() if status in (None, t.row.status)]
        return self.chance.choice(tables) if tables else None

    def open(self, **options):
        """Whoever sits first never sits second, so two of one side may be merged."""
        names, people = [], []
        for seat in (0, 1):
            table = self.some_table() if self.chance.random() < 0.6 else None
            names.append(table.state.names[seat] if table else f"P{next(self.numbers)}")
            people.append(self.seats[table.row.uid][seat] if table else names[-1])
            if not table:
                self.note(("name", names[-1]), names[-1])
        key = self.copy.open(*names, game="gatitos", **options)
        self.seats[self.copy.library.table(key).row.uid] = people
        return key

    def play(self):
        self.copy.play(self.open(), Finish())

    def start(self):
        self.copy.play(self.open(just_score=False), Start(0))

    def go_on(self):
        if table := self.some_table("open"):
            win = WinDiner(self.chance.randrange(2), next(self.numbers))
            self.note((table.row.uid, "play"), wins(self.copy.play(table.row.key, win).timeline))

    def fix(self):
        if table := self.some_table("finished"):
            seat, row = self.chance.randrange(2), self.chance.choice(["diners", "sides"])
            points = next(self.numbers)
            self.copy.play(table.row.key, Afterwards(SetPile(seat, row, (points,))))
            self.note((table.row.uid, seat, row), points)

    def describe(self):
        if table := self.some_table():
            kind, field = self.chance.choice([(Annotate, "note"), (SetLocation, "location")])
            self.copy.play(table.row.key, kind(text := f"text {next(self.numbers)}"))
            self.note((table.row.uid, field), text)

    def rename(self):
        if table := self.some_table():
            seat, name = self.chance.randrange(2), f"R{next(self.numbers)}"
            self.copy.rename(table.state.names[seat], name)
            self.note(("name", self.seats[table.row.uid][seat]), name)

    def merge(self):
        pair, seat = (self.some_table(), self.some_table()), self.chance.randrange(2)
        if all(pair) and len(set(names := [table.state.names[seat] for table in pair])) == 2:
            self.copy.rename(*names, merge_into=names[1])
            people = [self.seats[table.row.uid][seat] for table in pair]
            self.note(("same", *people), True)
            self.note(("name", people[1]), names[1])

    def delete(self):
        if table := self.some_table():
            self.copy.delete(table)
            self.note((table.row.uid, "here"), False)

    def deleted(self):
        return games.deleted(self.copy.library, self.copy.group.id)

    def restore(self):
        for game in self.deleted()[:1]:
            games.restore(self.copy.library, self.copy.group.id, game.uid)
            self.note((game.uid, "here"), True)

    def erase(self):
        for game in self.deleted()[:1]:
            erasing.erase_deleted(self.copy.library, self.copy.group.id, game.uid)
            left = [*self.copy.tables(), *(each.uid for each in self.deleted())]
            gone = {game.uid, *self.seats[game.uid]} - {
                who for uid in left for who in self.seats[uid]
            }
            self.erased |= {each for each in self.heard[self.copy] if gone & set(each.thing[:2])}
            self.note((game.uid, "here"), False)

    def edit_box(self):
        number, card = next(self.numbers), self.chance.choice(CARDS)
        has = card in self.copy.box("gatitos").diners
        edit, part, value = self.chance.choice(
            [
                (NoteTotal(5 + number % 90), "total", 5 + number % 90),
                ((ForgetValue if has else NoteValue)("diners", card), card, not has),
            ]
        )
        if part != "total" or value != self.copy.box("gatitos").total:
            boxes.edit(self.copy.library, self.copy.group.id, GAMES["gatitos"], edit)
            self.note(("box", part), value)

    def label(self):
        """A merge may move it, so it is known by its name and not by its place."""
        row, name = f"day{self.chance.randint(1, 4)}", f"L{next(self.numbers)}"
        self.typed_over |= labels_at(self.copy, row)
        self.labels.add(name)
        edit = LabelIngredient(row, name, old_name=self.copy.box("carnuta").name(row))
        boxes.edit(self.copy.library, self.copy.group.id, GAMES["carnuta"], edit)

    def choose(self):
        """Not recorded: what it brings back depends on the merge."""
        if table := self.some_table():
            offered = [each.id for each in versions.of_table(self.copy.library, table)]
            use = self.chance.choice([None, *offered])
            assert versions.choose(self.copy.library, table.row.key, use, offered)

    def reseat(self):
        """Not recorded, and nor are the next two."""
        if table := self.some_table():
            self.copy.play(
                table.row.key, Rename(self.chance.randrange(2), f"S{next(self.numbers)}")
            )

    def restyle(self):
        if table := self.some_table():
            self.copy.restyle(table.state.names[0], self.chance.randrange(8), "cat")

    def label_anew(self):
        row, number = f"night{self.chance.randint(1, 4)}", next(self.numbers)
        box = self.copy.box("carnuta")
        icon = self.chance.choice(box.icon_choices[:6])
        edits = [LabelIngredient(row, f"N{number}", icon, box.name(row), box.icon(row))]
        edits += [AddFace(ingredient=row, points=1 + number % 9), RaiseIngredient(row)]
        for edit in self.chance.sample(edits, 2):
            boxes.edit(self.copy.library, self.copy.group.id, GAMES["carnuta"], edit)

    def send(self):
        self.files.append((self.copy.export(), frozenset(self.heard[self.copy])))

    def receive(self):
        """A file may come late, twice, or never."""
        if self.files:
            self.take(*self.chance.choice(self.files[-4:] * 3 + self.files))

    def take(self, text, heard):
        self.copy.take_in(text)
        self.heard[self.copy] |= heard

    def exchange_everything(self):
        for _ in range(2):
            for giver in self.chance.sample(self.copies, len(self.copies)):
                self.copy = giver
                self.send()
                for taker in self.copies:
                    self.copy = taker
                    self.take(*self.files[-1])

    def person(self, who, changes=None):
        """All the first names of one person, by these merges or by all."""
        found, merges = (
            {who},
            [c.thing[1:] for c in changes or self.changes if c.thing[0] == "same"],
        )
        while more := {b for pair in merges for b in pair if found & set(pair)} - found:
            found |= more
        return frozenset(found)

    def latest(self):
        """By thing: the changes that nobody knowingly replaced, and whether any two clashed."""
        by_thing = defaultdict(list)
        for change in self.changes:
            kind, *rest = change.thing
            by_thing[(kind, self.person(*rest)) if kind == "name" else change.thing].append(change)
        for thing, changes in by_thing.items():
            pairs = list(itertools.combinations(changes, 2))
            replaced = {old for old, new in pairs if self._replaces(new, old)}
            clashed = not all(self._replaces(new, old) for old, new in pairs)
            yield thing, [each for each in changes if each not in replaced], clashed

    def _replaces(self, new, old):
        if new.thing[0] == "name":
            return old in new.heard and old.thing[1] in self.person(new.thing[1], [new, *new.heard])
        if new.thing[-1] == "play":
            return new.value[: len(old.value)] == old.value
        return old in new.heard


def wins(timeline):
    return tuple(line.move.points for line in timeline.lines if isinstance(line.move, WinDiner))


def labels_at(copy, row):
    """The one in use, and those on offer."""
    offers = (each for each in copy.offers().parts if each.game.id == "carnuta")
    on_offer = (box for each in offers for box in each.values.values())
    return {box.name(row) for box in (copy.box("carnuta"), *on_offer)}
