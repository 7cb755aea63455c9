"""A log keeps the names that were written, and the group may have renamed those players since."""

from collections.abc import Sequence

from sqlite_utils import Database

from assistant.games.base import Move
from assistant.games.moves import Rename, Respell
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.timeline import Correction, Timeline
from assistant.games.values import folded
from assistant.store import players, spellings


def respellings(written: Timeline, today: Timeline, moves: Sequence[Move]) -> list[Move]:
    """Before a seat changes hands, the log takes the name that its player has today.

    Other copies can then tell that this name was seen.
    """
    seats = {move.seat for move in moves if type(move) is Rename} & {*today.state.order}
    old, new = written.state.names, today.state.names
    return [Respell(seat, new[seat]) for seat in sorted(seats) if new[seat] != old[seat]]


def brought_up_to_date(db: Database, group_id: int, before: Timeline, now: Timeline) -> Timeline:
    """An undo may bring back a name that its player has changed meanwhile."""
    names = now.state.names
    back = {
        seat: folded(name)
        for seat, name in enumerate(names)
        if name and name not in before.state.names and not players.named(db, group_id, name)
    }
    former = spellings.of_group(db, group_id) if back else {}
    today = {former[name]: seat for seat, name in back.items() if name in former}
    return now.respelt({seat: name for name, seat in today.items() if name not in names})


def keep_respelling(timeline: Timeline, move: Move) -> None:
    """One table cannot take back its group's rename or merge.

    The engine allows it, because a stored game that did so must still be imported.
    """
    line = timeline.line(move.target) if isinstance(move, Correction) else None
    if line and isinstance(line.move, Respell):
        raise Refusal(Reason.NO_SUCH_MOVE, number=line.number)
