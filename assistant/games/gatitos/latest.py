"""The win that has just been tapped, while there is still something to say about it."""

from dataclasses import dataclass

from assistant.games.gatitos.moves import PlaySide, WinDiner, WonEarlier
from assistant.games.gatitos.state import GatitosState
from assistant.games.timeline import Amend, Timeline


@dataclass(frozen=True)
class LatestWin:
    number: int
    move: WinDiner
    takes_side: bool
    """A diner takes one at most (G8)."""
    earlier: tuple[Amend, ...]
    """If it came out of turn, each thing that "it was earlier" could mean."""


def latest_win(timeline: Timeline) -> LatestWin | None:
    """None once anything but its side has followed it."""
    state: GatitosState = timeline.state
    line = next((e for e in reversed(timeline.lines) if not isinstance(e.move, PlaySide)), None)
    if line is None or not isinstance(win := line.move, WinDiner):
        return None
    jumped = not isinstance(win, WonEarlier) and win.seats[-1] != line.turn
    # A table that has stopped tapping End turn wins out of turn every time.
    surprising = state.options.follow_turns and state.jumps <= 2
    counts = (True, False) if state.counted else (False,) if surprising else ()
    earlier = tuple(
        Amend(line.number, WonEarlier(win.seat, win.points, win.side, before_count=before))
        for before in counts
        if jumped
    )
    return LatestWin(line.number, win, win.side is None and line is timeline.lines[-1], earlier)
