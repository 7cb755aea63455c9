"""Two copies' boxes become one, and every game still reads as it was counted."""

from collections import defaultdict

from sqlite_utils import Database

from assistant import codec
from assistant.formats.backup import BOX, LABELS, Contents, Fact
from assistant.formats.record import Record
from assistant.games import GAMES
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.merging import box_parts
from assistant.merging.boxes import Side, merge
from assistant.merging.registers import Register, digest
from assistant.services.copies import stored
from assistant.services.group import boxes
from assistant.services.library import Library, read_box
from assistant.store import facts, groups, people, tables


class Boxes:
    """Those of one file. After `take`, `counted_with` has the rows that its new games need."""

    def __init__(self, library: Library, group_id: int) -> None:
        self._library, self._group_id = library, group_id
        self._told: defaultdict[str, dict[str, Register]] = defaultdict(dict)
        self._labels: dict[str, Box] = {}
        self.counted_with: dict[str, Box] = {}

    def hold(self, fact: Fact) -> bool:
        """Keep a fact for `take`, if it is about a box."""
        if is_ours := fact.key.startswith((BOX, LABELS)):
            kind, game, rest = f"{fact.key}/".split("/", 2)
            self._told[f"{kind}/{game}/"][rest.removesuffix("/")] = fact.register
        return is_ours

    def hold_labels(self, record: Record) -> None:
        """Those of a game that comes by itself."""
        if record.labels:
            self._labels[record.timeline.game.id] = record.labels

    def take(self, db: Database, contents: Contents) -> dict[str, bool]:
        """By game, whether our box has changed. Only a backup in format 2 tells of edits."""
        if contents.group:
            return {game: self._join(db, GAMES[game], box) for game, box in contents.boxes.items()}
        filled = {
            game: boxes.merge(self._library, db, self._group_id, GAMES[game], box)
            for game, box in contents.boxes.items()
        }
        for game, box in (contents.boxes | self._labels).items():
            self._meet(db, GAMES[game], box.labels())
        return filled

    def _join(self, db: Database, game: AnyGame, theirs: Box) -> bool:
        group_id, prefix = self._group_id, f"{BOX}{game.id}/"
        ours = boxes.learn(self._library, db, group_id, game)
        edits = facts.under(db, group_id, prefix)
        outdated = self._outdated(db, game)
        both = merge(Side(ours, edits), Side(theirs, self._told[prefix]), outdated)
        is_asked = any(len(n.values) > 1 and n != edits.get(part) for part, n in both.edits.items())
        facts.put_only(
            db, group_id, prefix, {p: n for p, n in both.edits.items() if not n.is_first}
        )
        if changed := box_parts.parts(both.box) != box_parts.parts(ours):
            groups.save_box(db, group_id, game.id, codec.dumps(both.box))
        if both.gave_way:
            self._note_outdated(db, game, codec.dumps(both.gave_way))
            outdated.append(both.gave_way)

        def needs_its_own(box: Box) -> bool:
            is_outdated = any(box.has_rows_of(each) for each in outdated)
            return is_outdated and not both.box.has_rows_of(box)

        if needs_its_own(ours):
            self._keep_rows(db, game, ours)
        if needs_its_own(theirs):
            self.counted_with[game.id] = theirs
        return changed or is_asked

    def _meet(self, db: Database, game: AnyGame, labels: Box) -> None:
        """A group that has no labels yet takes them."""
        ours = boxes.current(self._library, self._group_id, game)
        if ours.labels() == game.box():
            boxes.merge(self._library, db, self._group_id, game, labels)
        elif not ours.has_rows_of(labels):
            self.counted_with[game.id] = labels

    def _outdated(self, db: Database, game: AnyGame) -> list[Box]:
        """The labels that have given way, on any copy. An ordinary edit is none of them."""
        prefix = f"{LABELS}{game.id}/"
        for each in self._told[prefix].values():
            self._note_outdated(db, game, each.value)
        known = facts.under(db, self._group_id, prefix).values()
        return [read_box(game.id, each.value) for each in known]

    def _note_outdated(self, db: Database, game: AnyGame, text: str) -> None:
        key = f"{LABELS}{game.id}/{digest(text)}"
        facts.put(db, self._group_id, key, Register().written(text))

    def _keep_rows(self, db: Database, game: AnyGame, box: Box) -> None:
        for table_id in tables.ids_of_group(db, self._group_id):
            if (row := tables.by_id(db, table_id)) and row.game == game.id:
                old = stored.Stored.read(db, row)
                if (copy := old.copy.counted_with(box)) is not old.copy:
                    stored.rewrite(db, row, old, copy, people.names_at(db, row.id))
