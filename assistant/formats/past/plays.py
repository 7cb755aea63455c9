"""A past play, whichever file it comes from, and what a file of them holds."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.codec import shown
from assistant.formats.past.dates import When
from assistant.formats.past.doubts import Doubts, Undecided
from assistant.formats.past.grid import Grid
from assistant.formats.past.headings import Role
from assistant.formats.past.values import read_minutes, tidy
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import LOCATION, MINUTES, NOTE, Names, Text

MAX_PLAYS = 20_000
"""In one file, with those of other games. They are all in memory at once."""


def check_count(plays: int) -> None:
    if plays > MAX_PLAYS:
        raise Malformed(Reason.TOO_MANY_GAMES, most=MAX_PLAYS)


class Origin(NamedTuple):
    """Where to find a play in its file."""

    unit: str
    """`row` or `column` in a sheet, and otherwise `play`."""
    number: int
    date: str = ""


class PastSeat(NamedTuple):
    name: str | None
    score: int | None = None
    won: bool = False
    started: bool = False
    rows: tuple[int, ...] = ()
    """The points in each row of the game's sheet, where the file has them."""


@dataclass(slots=True)
class PastPlay:
    game: str
    when: When
    seats: tuple[PastSeat, ...]
    origin: Origin = Origin("play", 1)  # noqa: RUF009
    id: str = ""
    """What its source knows it by for good, if anything."""
    location: str = ""
    note: str = ""
    minutes: int = 0
    left_out: bool = False
    remarks: tuple[Problem, ...] = ()

    @property
    def names(self) -> Names:
        return tuple(seat.name for seat in self.seats)

    @property
    def winner_outscored(self) -> bool:
        scores = [(seat.score, seat.won) for seat in self.seats if seat.score is not None]
        winning = [score for score, won in scores if won]
        return bool(winning) and any(score > min(winning) for score, won in scores if not won)

    def remark(self, code: Reason, **params: object) -> None:
        self.remarks += (Problem(code, **params),)

    def describe(self, *, location: str, note: str, minutes: str) -> None:
        """From a file's own text. What does not fit is remarked on, and never costs the play."""
        self.location, self.note = self._fitted(location, LOCATION), self._fitted(note, NOTE)
        length = read_minutes(minutes)
        if length is None or length > MINUTES.high:
            self.remark(Reason.VALUE_LEFT_OUT, value=shown(minutes))
        else:
            self.minutes = length

    def _fitted(self, text: str, limit: Text) -> str:
        text = tidy(text[: 10 * limit.longest])
        if len(text) > limit.longest:
            self.remark(Reason.TEXT_CUT, value=shown(text), longest=limit.longest)
        try:
            return limit.clean(text[: limit.longest])
        except Malformed:
            self.remark(Reason.VALUE_LEFT_OUT, value=shown(text))
            return ""


class Skipped(NamedTuple):
    origin: Origin
    cause: Problem


@dataclass
class PastPlays:
    """Once no doubt is open, every play of a file is in one of the first three."""

    plays: list[PastPlay] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    other_games: Counter[str] = field(default_factory=Counter)
    remarks: list[Problem] = field(default_factory=list)
    doubts: Doubts = field(default_factory=Doubts)
    grid: Grid | None = None
    """If the file is a sheet."""
    roles: list[Role | None] = field(default_factory=list)
    """Of its columns. None for one that is in doubt."""
    _count: int = 0

    @property
    def is_empty(self) -> bool:
        return not self._count

    @contextmanager
    def reading(self, origin: Origin) -> Iterator[None]:
        """Around the reading of one play, so that an odd one is skipped and the file goes on."""
        self._count += 1
        check_count(self._count)
        try:
            yield
        except Undecided:
            pass
        except Malformed as problem:
            self.skipped.append(Skipped(origin, problem.with_traceback(None)))

    def count_other(self, title: str) -> None:
        self.other_games[shown(title) or "?"] += 1
