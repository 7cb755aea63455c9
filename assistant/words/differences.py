"""What tells the versions of one game apart, in the players' words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant import clock
from assistant.games.base import Phase
from assistant.games.standings import standings
from assistant.services.table.table import minutes_played
from assistant.store.tables import TableRow
from assistant.words.direction import plain
from assistant.words.environment import macros
from assistant.words.language import _
from assistant.words.past_plays import short_day
from assistant.words.voice import Voice

_MOVES_TOLD = 3


class Side(NamedTuple):
    heading: str
    """Who won, or where the game stands."""
    totals: list[tuple[str, int | None]]
    facts: list[tuple[str, str]]
    """Those that the versions do not all share."""
    moves: list[str]
    """Its own last taps, where no fact tells it apart."""


def compared(voices: Sequence[Voice], row: TableRow) -> list[Side]:
    names = {seat: voice.name(seat) for voice in voices[::-1] for seat in voice.state.order}
    facts = [dict(_facts(voice, row, names)) for voice in voices]
    labels = dict.fromkeys(label for each in facts for label in each)
    apart = [label for label in labels if len({each.get(label) for each in facts}) > 1]
    made = [[line.move for line in voice.timeline.lines] for voice in voices]
    # They share their moves up to the first that differs, or until the shortest ends.
    pairs = enumerate(zip(*made, strict=False))
    shared = next((n for n, same in pairs if len(set(same)) > 1), min(map(len, made)))
    sides = []
    for voice, own in zip(voices, facts, strict=True):
        result, lines = standings(voice.game, voice.state), voice.timeline.lines[shared:]
        is_counted = voice.state.phase in (Phase.SCORING, Phase.FINISHED)
        sides.append(
            Side(
                plain(macros("words/status.html").status(voice, result)),
                [(voice.name(seat), result.score(seat)) for seat in result.ranked if is_counted],
                [(label, own.get(label) or "–") for label in apart],
                []
                if apart and is_counted
                else [plain(voice.tell(n)) for n in lines[-_MOVES_TOLD:]],
            )
        )
    return sides


def _facts(voice: Voice, row: TableRow, names: dict[int, str]) -> Iterator[tuple[str, str]]:
    game, state = voice.game, voice.state
    for seat in state.order:
        for each in voice.rows:
            figures = game.figures(state, seat, each)
            if game.cell(state, seat, each).points is not None:
                yield f"{names[seat]} · {plain(voice.row(each))}", " + ".join(map(str, figures))
    typed = _("Typed total")
    for seat, total in game.totals_alone(state).items():
        yield f"{names[seat]} · {typed}", "?" if total is None else str(total)
    day = clock.local(clock.moved_to(state.played_on, row.first_dated, row.zone), row.zone)
    yield _("Players"), ", ".join(map(voice.name, state.order))
    yield _("Date"), short_day(f"{day:%Y-%m-%d}")
    yield _("Location"), state.location
    yield _("Note"), state.note
    if state.duration is not None:
        yield _("Minutes"), str(minutes_played(voice.timeline) or "")
