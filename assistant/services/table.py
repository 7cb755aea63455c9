"""A table as it stands, and what is stored about its outcome."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.moves import Finish, Start
from assistant.games.standings import standings
from assistant.games.timeline import Timeline
from assistant.games.values import Phase
from assistant.store.results import Outcome, SeatResult
from assistant.store.tables import TableRow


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
        return version_of(len(self.timeline.entries), self.row.box_version)

    @cached_property
    def box(self) -> Box:
        """The group's box, with what this table has shown and the box has yet to learn."""
        return self.teach(self.stored_box)

    def teach(self, box: Box) -> Box:
        fresh = [line.move for line in self.timeline.lines if line.number > self.row.learnt]
        return box.taught(self.state, fresh)


def first_time(timeline: Timeline, kind: type) -> int | None:
    """When the first standing move of this kind was made."""
    lines = (line for line in timeline.lines if isinstance(line.move, kind))
    return next((timeline.entries[line.number - 1].at for line in lines), None)


def minutes_played(timeline: Timeline) -> int | None:
    """From the first turn to the result. A game that was only scored has no duration."""
    start, end = first_time(timeline, Start), first_time(timeline, Finish)
    return (
        None if start is None or end is None or end < start else max(1, round((end - start) / 60))
    )


def outcome(timeline: Timeline) -> Outcome:
    game, state = timeline.game, timeline.state
    if state.phase is not Phase.FINISHED:
        status = "abandoned" if state.abandoned else "open"
        return Outcome(
            status, state.left_out, None, state.note, tuple(map(SeatResult, state.names))
        )
    result = standings(game, state)
    seats = tuple(
        SeatResult(
            name,
            None if state.starter is None else seat == state.starter,
            result.totals[seat],
            result.places[seat],
            result.breakdowns[seat],
            tuple(game.rivalries(state, seat).items()),
        )
        for seat, name in enumerate(state.names)
    )
    return Outcome("finished", state.left_out, minutes_played(timeline), state.note, seats)
