"""Two copies of one game: whether they are one, and what they are together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from assistant import codec
from assistant.games.base import Move
from assistant.games.box import Box
from assistant.games.moves import Finish, Join, Rename, Respell
from assistant.games.timeline import Entry, Timeline
from assistant.merging.registers import digest
from assistant.merging.steps import Choice, Steps, extended, heads, is_one_line, joined, step
from assistant.merging.weave import Weave, after_choice, weave

ID_PREFIX = "sobremesa-"
FROM_A_SHEET = "0" * 8


class Alternative(NamedTuple):
    id: str
    timeline: Timeline
    settled: bool


@dataclass(frozen=True)
class Copy:
    """A game as one copy has it, with the names that were written in its log."""

    uid: str
    timeline: Timeline
    created_at: int
    zone: str
    branches: Steps
    """Its steps as of the last merge. A game that never forked needs none."""
    people: tuple[str | None, ...] = ()
    """Each seat's player, by id, where that is known."""
    origins: frozenset[str] = frozenset()
    """The imports that brought it, unless some copy had it by itself."""

    @cached_property
    def steps(self) -> Steps:
        log = weave(self.timeline.game, self.branches).ids
        return extended(self.branches, log, self.timeline.entries[len(log) :])

    @cached_property
    def woven(self) -> Weave:
        return weave(self.timeline.game, self.steps)

    @cached_property
    def sheet_length(self) -> int:
        """How many entries a sheet or the logbook wrote, all at once. 0 for a game played here."""
        timeline = self.timeline
        for number, entry in enumerate(timeline.entries, 1):
            if entry.at != self.created_at or timeline.state.started:
                break
            if isinstance(entry.move, Finish):
                return number if timeline.opening.options == timeline.game.options() else 0
        return 0

    @property
    def is_bare_sheet(self) -> bool:
        return 0 < self.sheet_length == len(self.timeline.entries)

    @cached_property
    def birth(self) -> str:
        """What tells apart two games that a release gave one id."""
        timeline = self.timeline
        if self.sheet_length:
            return FROM_A_SHEET
        # A record with no times is dated by whichever copy imports it.
        timed = not timeline.entries or timeline.entries[0].at is not None
        opening = (timeline.opening.names, codec.dump(timeline.opening.options))
        return digest(timeline.game.id, opening, timed and self.created_at, digits=8)

    @property
    def lasting_id(self) -> str:
        return lasting_id(self.uid, self.birth)

    def is_same_game(self, other: Self) -> bool:
        if self.uid not in (other.uid, other.lasting_id) and other.uid != self.lasting_id:
            return False
        return self.birth == other.birth or FROM_A_SHEET in (self.birth, other.birth)

    def alternatives(self) -> list[Alternative]:
        """The game as it would be with each other version, where that makes a difference."""
        if not self.branches:
            return []
        game, found = self.timeline.game, []
        keeps_rows = type(game.box().for_one_game())
        for other in self.woven.others:
            # Two copies kept its labels, and one knew more of them. The players did nothing.
            if all(isinstance(self.steps[key].did, keeps_rows) for key in other.aside):
                continue
            entries = after_choice(game, self.woven, Choice(other.id, use=True)).entries
            timeline = Timeline.restore(game, self.timeline.opening, entries)
            if timeline.state != self.timeline.state:
                found.append(Alternative(other.id, timeline, other.settled))
        return found

    def after(self, choice: Choice) -> Self:
        made = step(heads(self.steps), choice)
        return self._of(joined(self.steps, {**self.steps, made.id: made}))

    def counted_with(self, box: Box) -> Self:
        """Keeping that box's rows. A sheet has its own, and a game keeps its first."""
        move = box.for_one_game()
        if move is None or self.sheet_length or self.timeline.state.has_own_rows:
            return self
        return self._with(move)

    def has_called(self, seat: int, name: str) -> bool:
        """Whether any version has given the seat that name."""
        moves = (each.did for each in self.steps.values())
        renames = [move.name for move in moves if isinstance(move, Rename) and move.seat == seat]
        return name in (*_namings(self.timeline, seat), *renames)

    def is_reseated(self, seat: int, timeline: Timeline) -> bool:
        """Whether another log of this game has given the seat a name that this one has not."""
        ours, theirs = _namings(self.timeline, seat), _namings(timeline, seat)
        return theirs != ours[: len(theirs)]

    def respelt(self, seat: int, name: str) -> Self:
        return self._with(Respell(seat, name))

    def person_at(self, seat: int, timeline: Timeline) -> str | None:
        """Who sits there in another log of this game, if it gave the seat the same name."""
        same = _namings(self.timeline, seat) == _namings(timeline, seat)
        return self.people[seat] if same and seat < len(self.people) else None

    def _with(self, move: Move) -> Self:
        last = self.timeline.entries[-1].at if self.timeline.entries else self.created_at
        return replace(self, timeline=self.timeline.extended(Entry(move, last)))

    def _of(self, steps: Steps) -> Self:
        game, woven = self.timeline.game, weave(self.timeline.game, steps)
        sent = {
            key: e.submission for key, e in zip(self.woven.ids, self.timeline.entries, strict=False)
        }
        entries = (
            Entry(e.move, e.at, sent.get(key))
            for key, e in zip(woven.ids, woven.entries, strict=True)
        )
        timeline = Timeline.restore(game, self.timeline.opening, entries)
        people = tuple(self.person_at(seat, timeline) for seat in range(len(timeline.state.names)))
        branches = {} if is_one_line(steps) else steps
        return replace(self, timeline=timeline, branches=branches, people=people)


def lasting_id(uid: str, birth: str) -> str:
    """The id that a game takes if another turns out to have its own. Taking it twice is once."""
    return ID_PREFIX + birth + uid.removeprefix(ID_PREFIX)[len(birth) :]


def merge(ours: Copy, theirs: Copy) -> tuple[Copy, Copy | None]:
    """The game that stands, and any record of it from a sheet that cannot be part of it."""
    uid = ours.uid if ours.uid == theirs.uid else ours.lasting_id
    origins = origins_of(ours, theirs)
    if _start(ours) != _start(theirs):
        fuller, thinner = sorted((ours, theirs), key=_start)
        return replace(fuller, origins=origins), thinner
    created_at, zone = min((each.created_at, each.zone) for each in (ours, theirs))
    both = ours._of(joined(ours.steps, theirs.steps))
    return replace(both, uid=uid, created_at=created_at, zone=zone, origins=origins), None


def origins_of(first: Copy, second: Copy) -> frozenset[str]:
    return first.origins | second.origins if first.origins and second.origins else frozenset()


def _start(copy: Copy) -> tuple[bool, str, Sequence[str]]:
    names = [name or "" for name in copy.timeline.opening.names]
    return copy.birth == FROM_A_SHEET, copy.timeline.game.id, names


def _namings(timeline: Timeline, seat: int) -> list[str | None]:
    """A released rename of the whole group changed the spelling, and not the person."""
    moves = [line.move for line in timeline.lines]
    first = [*timeline.opening.names, *(move.name for move in moves if isinstance(move, Join))]
    renames = (m for m in moves if isinstance(m, Rename) and not isinstance(m, Respell))
    return [*first[seat : seat + 1], *(move.name for move in renames if move.seat == seat)]
