"""Which entry a phone's Undo takes back.

In play the phones follow one game, so it is the table's latest. On the sheet each fills in its own
part, so it is that phone's own.
"""

from assistant.games.base import Phase
from assistant.games.moves import Finish, SheetMove, ToScoring
from assistant.games.timeline import Entry, Retract, Timeline, Undo


def undo_for(timeline: Timeline, phone: str) -> Undo | None:
    """`phone` is how the ids of this phone's submissions begin."""
    latest = timeline.undoable
    if latest is None or _opened_the_table(timeline, latest):
        return None
    if timeline.state.phase in (Phase.SETUP, Phase.PLAYING):
        return Undo(latest)
    made_by = _phone_of(timeline.entries[latest - 1])
    if made_by in (phone, None):
        return Retract(latest) if _is_on_the_sheet(timeline, latest) else Undo(latest)
    for line in reversed(timeline.lines):
        if isinstance(line.move, Finish) or Phase.SCORING not in line.move.phases:
            break
        entry = timeline.entries[line.number - 1]
        if isinstance(line.move, SheetMove) and _phone_of(entry) == phone:
            return Retract(line.number)
    return None if _is_on_the_sheet(timeline, latest) else Undo(latest)


def taking_back(timeline: Timeline, number: int) -> Undo:
    return Undo(number) if number == timeline.undoable else Retract(number)


def _is_on_the_sheet(timeline: Timeline, number: int) -> bool:
    line = timeline.line(number)
    return bool(line and isinstance(line.move, SheetMove))


def _opened_the_table(timeline: Timeline, number: int) -> bool:
    """A game that is only scored opens on its sheet, and a logged one on its result."""
    entry = timeline.entries[number - 1]
    only_scored = number == 1 and isinstance(entry.move, ToScoring)
    logged = isinstance(entry.move, Finish) and bool(timeline.state.stated)
    return (only_scored or logged) and entry.submission is None


def _phone_of(entry: Entry) -> str | None:
    """A submission's id is `<phone>-<page>.<anything>`. Older ones do not name the phone."""
    phone, dash, _page = (entry.submission or "").partition(".")[0].partition("-")
    return phone if dash else None
