"""A table as it stands, and what is stored about its outcome."""

from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, pairwise
from typing import Any

from assistant import clock
from assistant.games.base import Phase
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.moves import Finish, Start
from assistant.games.standings import standings
from assistant.games.timeline import Timeline
from assistant.store.results import Outcome, SeatResult
from assistant.store.tables import TableRow

LONG_BREAK = 3 * 3600


def version_of(length: int, box_version: int) -> str:
    return f"{length}.{box_version}"


@dataclass(frozen=True)
class Table:
    row: TableRow
    timeline: Timeline
    stored_box: Box

    @property
    def game(self) -> AnyGame:
        return self.timeline.game

    @property
    def state(self) -> Any:
        return self.timeline.state

    @property
    def version(self) -> str:
        """It changes whenever a screen of this table might."""
        return version_of(len(self.timeline.entries), self.row.box_version + self.row.news)

    @property
    def played_at(self) -> int:
        """Unlike `row.created_at`, it is right at once after a move that changes the date."""
        return clock.moved_to(self.state.played_on, self.row.first_dated, self.row.zone)

    @cached_property
    def box(self) -> Box:
        """The group's box, with what this table has shown and the box has yet to learn."""
        return self.teach(self.stored_box).at_table(self.state)

    def teach(self, box: Box) -> Box:
        fresh = [line.move for line in self.timeline.lines if line.number > self.row.learnt]
        return box.taught(self.state, fresh)


def finished_at(timeline: Timeline) -> int | None:
    """When the result was first called. Fixing it a month later does not move the game."""
    return next((entry.at for entry in timeline.entries if isinstance(entry.move, Finish)), None)


def idle_for(timeline: Timeline) -> int:
    """Seconds since the last entry, or 0 if its time is not known."""
    at = timeline.entries[-1].at if timeline.entries else None
    return 0 if at is None else max(0, clock.now() - at)


def minutes_played(timeline: Timeline) -> int | None:
    """What the players said, or else from the first turn to the result, less long breaks."""
    said: int | None = timeline.state.duration
    if said is not None:
        return said or None
    times: list[int] = []
    for entry in dropwhile(lambda entry: not isinstance(entry.move, Start), timeline.entries):
        times += [] if entry.at is None else [entry.at]
        if isinstance(entry.move, Finish) and len(times) > 1:
            gaps = (later - earlier for earlier, later in pairwise(times))
            return max(1, round(sum(gap for gap in gaps if 0 < gap < LONG_BREAK) / 60))
    return None


def outcome(timeline: Timeline) -> Outcome:
    game, state = timeline.game, timeline.state
    rest = (state.removed, state.location, state.played_on)
    if state.phase is not Phase.FINISHED:
        status = "abandoned" if state.abandoned else "open"
        unscored = tuple(map(SeatResult, state.names))
        return Outcome(status, state.left_out, None, state.note, unscored, *rest)
    # A rival is named by their place among the seats that are stored.
    result, stored = standings(game, state), sorted(state.order)
    seats = tuple(
        SeatResult(
            name,
            None if state.starter is None else seat == state.starter,
            result.score(seat),
            result.place(seat),
            () if state.has_own_rows else result.breakdowns[seat],
            tuple(
                (stored.index(rival), times)
                for rival, times in game.rivalries(state, seat).items()
                if rival in stored
            ),
        )
        for seat, name in enumerate(state.names)
    )
    minutes = minutes_played(timeline)
    return Outcome("finished", state.left_out, minutes, state.note, seats, *rest)
