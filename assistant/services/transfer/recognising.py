"""Knowing a file's plays again among a group's games, as they were or corrected."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from assistant import clock
from assistant.formats.past.doubts import Doubts, Reply, key_of
from assistant.formats.past.plays import PastPlay
from assistant.formats.record import uid_from
from assistant.games import moves
from assistant.games.base import Move, Phase
from assistant.games.game import AnyGame
from assistant.games.problems import Problem
from assistant.games.reasons import Reason
from assistant.games.standings import standings
from assistant.games.timeline import Entry, Timeline
from assistant.games.values import Names, folded
from assistant.services.library import Library
from assistant.services.table.table import Table
from assistant.services.transfer.report import Verdict
from assistant.store import results
from assistant.store.results import Held

Seat = tuple[str | None, int | None, bool]
"""A folded name, a score, and whether it won."""

Likeness = Callable[[str, datetime, Sequence[Seat]], object]
"""Of a game, its time and its seats, what two plays must share."""

_COMPARED = 20


@dataclass
class Planned:
    play: PastPlay
    """With the group's own names."""
    game: AnyGame
    uid: str
    wall: datetime
    zone: str
    spelt: Names = ()
    """The file's own names, so that the group knows them next time."""
    here: Held | None = None
    """The table that is this play already, or that it corrects."""
    verdict: Verdict = "added"

    @property
    def played_at(self) -> int:
        return clock.seconds_at(self.wall, self.zone)

    @property
    def seats(self) -> list[Seat]:
        return seats_of(self.play)


def seats_of(play: PastPlay) -> list[Seat]:
    return [(seat.name and folded(seat.name), seat.score, seat.won) for seat in play.seats]


def content(game: str, wall: datetime, seats: Sequence[Seat]) -> tuple[object, ...]:
    """What tells a play from others in any format: its day, and who scored what.

    With no score at all that is too little, so the hour and the winners count too.
    """
    scored = any(score is not None for _name, score, _won in seats)
    lines = sorted((name or "", str(score), won and not scored) for name, score, won in seats)
    return game, wall.isoformat()[: 10 if scored else 16], tuple(lines)


def content_of(table: Held) -> tuple[object, ...]:
    return content(table.game, _wall(table), _seats(table))


class Recogniser:
    """Each table answers for one play at most, and the closer likeness has the first claim."""

    def __init__(self, library: Library, group_id: int, doubts: Doubts) -> None:
        self._library, self._doubts = library, doubts
        self._tables = {each.uid: each for each in results.everything(library.store.db, group_id)}
        self._claimed: set[str] = set()

    def settle(self, planned: Sequence[Planned]) -> None:
        """Give each its verdict, and its table if it has one."""
        for each in _unplaced(planned):
            table = self._own_table(each)
            if table and (table.deleted or _agree(each.seats, _seats(table))):
                self._claim(each, table, "deleted" if table.deleted else "present")
        for each, table in self._alike(planned, content):
            if self._are_free(each, table) and _agree(each.seats, _seats(table)):
                self._claim(each, table, "present")
        some_are_here = bool(self._claimed)
        for each in _unplaced(planned):
            if table := self._own_table(each):
                self._ask(each, table)
        likenesses: list[Likeness] = [content, _by_players, _by_scores]
        # The same scores on another day are a mere chance, unless the file is one that we know.
        for keys in likenesses + [_by_result] * some_are_here:
            pairs = sorted(self._alike(planned, keys), key=lambda pair: -_shared(*pair))
            for each, table in pairs:
                if self._are_free(each, table) and (keys is not _by_scores or _shared(each, table)):
                    self._ask(each, table)
        for each in _unplaced(planned):
            while each.uid in self._tables:
                each.uid = uid_from(each.uid, "again")

    def _own_table(self, each: Planned) -> Held | None:
        return None if each.uid in self._claimed else self._tables.get(each.uid)

    def _are_free(self, each: Planned, table: Held) -> bool:
        return each.here is None and table.uid not in self._claimed

    def _claim(self, each: Planned, table: Held, verdict: Verdict) -> None:
        each.here, each.verdict = table, verdict
        self._claimed.add(table.uid)

    def _alike(self, planned: Sequence[Planned], key: Likeness) -> Iterator[tuple[Planned, Held]]:
        free: defaultdict[object, dict[str, Held]] = defaultdict(dict)
        for uid, table in self._tables.items() if any(_unplaced(planned)) else ():
            if table.status == "finished" and not table.deleted and uid not in self._claimed:
                free[key(table.game, _wall(table), _seats(table))][uid] = table
        for each in _unplaced(planned) if free else ():
            tables = free.get(key(each.game.id, each.wall, each.seats), {})
            for table in list(islice(tables.values(), _COMPARED)):
                yield each, table
                if table.uid in self._claimed:
                    del tables[table.uid]

    def _ask(self, each: Planned, held: Held) -> None:
        table = self._library.table(held.key)
        fits = held.status == "finished" and held.game == each.game.id
        fits = fits and len(held.seats) == len(each.seats)
        # The file may only be older than a correction that was made here.
        if not fits or (each.uid == held.uid and _ever_stood(table, each.seats)):
            self._claim(each, held, "differs")
            return
        state, result = table.state, standings(table.game, table.state)
        problem = Problem(
            Reason.CHANGED,
            origin=each.play.origin,
            theirs=[(seat.name, seat.score, seat.won) for seat in each.play.seats],
            ours=[(state.names[n], result.score(n), result.place(n) == 1) for n in state.order],
            days=(_wall(held).date(), each.wall.date()),
        )
        replies = [Reply.FIX, Reply.ADD, Reply.LEAVE_OUT]
        answer = self._doubts.ask(key_of("changed", each.uid), problem, replies, flag="changed")
        if answer != Reply.ADD:
            self._claim(each, held, "updated" if answer == Reply.FIX else "differs")


def corrections(each: Planned, table: Table) -> list[Move]:
    """The moves that make a table say what the play does."""
    state, result = table.state, standings(table.game, table.state)
    ours = {folded(name): seat for seat in state.order if (name := state.names[seat])}
    named = [ours.get(name or "") for name, _score, _won in each.seats]
    rest = (seat for seat in state.order if seat not in named)
    seats = [next(rest) if seat is None else seat for seat in named]
    changes: list[Move] = []
    if each.here and _wall(each.here).date() != (day := each.wall.date()):
        changes.append(moves.SetDate(day.year, day.month, day.day))
    for seat, theirs, same in zip(seats, each.play.seats, named, strict=True):
        if same is None and theirs.name:
            changes.append(moves.Rename(seat, theirs.name))
        if theirs.score != result.score(seat):
            changes.append(moves.SetTotal(seat, theirs.score))
    winners = sorted(
        seat for seat, theirs in zip(seats, each.play.seats, strict=True) if theirs.won
    )
    # A winner who was named for the old scores does not outlast them.
    if result.named and (winners or any(isinstance(move, moves.SetTotal) for move in changes)):
        changes.append(moves.NameWinners())
    timeline = table.timeline
    for move in changes:
        timeline = timeline.extended(Entry(move))
    if winners and sorted(standings(table.game, timeline.state).winners) != winners:
        changes.append(moves.NameWinners(tuple(winners)))
    return changes


def _unplaced(planned: Iterable[Planned]) -> Iterator[Planned]:
    return (each for each in planned if each.here is None)


def _wall(table: Held) -> datetime:
    return clock.local(table.created_at, table.zone)


def _seats(table: Held) -> list[Seat]:
    return [(name, total, place == 1) for name, total, place in table.seats]


def _agree(theirs: Sequence[Seat], ours: Sequence[Seat]) -> bool:
    """A file need not name a winner. A player may have been renamed here."""
    says_winner = any(won for _name, _score, won in theirs)
    both = {name for name, *_ in theirs} & {name for name, *_ in ours}
    first, second = (
        Counter(
            (name if name in both else None, score, won and says_winner) for name, score, won in s
        )
        for s in (theirs, ours)
    )
    return first == second


def _ever_stood(table: Table, theirs: Sequence[Seat]) -> bool:
    whole = table.timeline
    first = next((n for n, e in enumerate(whole.entries) if isinstance(e.move, moves.Finish)), 0)
    timeline = Timeline.restore(table.game, whole.opening, whole.entries[:first])
    for entry in whole.entries[first : first + 10 * _COMPARED]:
        timeline = timeline.extended(entry)
        state, result = timeline.state, standings(table.game, timeline.state)
        names = [name and folded(name) for name in state.names]
        then = [(names[n], result.score(n), result.place(n) == 1) for n in state.order]
        if state.phase is Phase.FINISHED and _agree(theirs, then):
            return True
    return False


def _shared(each: Planned, table: Held) -> int:
    return len({seat[:2] for seat in each.seats} & {seat[:2] for seat in _seats(table)})


def _by_players(game: str, wall: datetime, seats: Sequence[Seat]) -> object:
    """A score was corrected."""
    return game, wall.date(), tuple(sorted(name or "" for name, _score, _won in seats))


def _by_scores(game: str, wall: datetime, seats: Sequence[Seat]) -> object:
    """A name was."""
    return game, wall.date(), tuple(sorted(str(score) for _name, score, _won in seats))


def _by_result(game: str, wall: datetime, seats: Sequence[Seat]) -> object:
    """The date was."""
    scored = all(score is not None for _name, score, _won in seats)
    return content(game, wall.replace(2000, 1, 1) if scored else wall, seats)
