"""What a game must say for itself, and the rules that all of them share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from assistant.games import moves
from assistant.games.base import Move, Phase
from assistant.games.box import Box
from assistant.games.handing import Column
from assistant.games.moves import TurnMove
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.state import Options, State, StatedTotal
from assistant.games.sums import Sum
from assistant.games.values import MAX_SEATS, Names, moved_up, put, repeated_name

if TYPE_CHECKING:
    from assistant.games.timeline import Line, Timeline

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Cell:
    """One player's points in one row of the sheet."""

    typed: int | None = None
    text: str = ""
    derived: int | None = None
    """What the row is worth while nothing is typed over it."""

    @property
    def points(self) -> int | None:
        return self.derived if self.typed is None else self.typed


class Miscount(NamedTuple):
    """A player's cards at scoring, and how many there were reason to expect."""

    seat: int
    entered: int
    expected: int
    in_play: bool
    """Whether that is what was counted in play, and not what the others have."""


class Game(ABC, Generic[S]):
    """`decide` may refuse a move. `evolve` never does, so a stored game always opens."""

    id: ClassVar[str]
    title: ClassVar[str]
    fewest: ClassVar[int]
    most: ClassVar[int]
    setup_steps: ClassVar[int]
    rows: ClassVar[tuple[str, ...]]
    own_moves: ClassVar[tuple[type[Move], ...]]
    options: ClassVar[type[Options]] = Options
    box: ClassVar[type[Box]] = Box
    hand_in: ClassVar[type[Column] | None] = None
    """Its move for a player who has counted their own cards. With it, a game gives `column`."""
    phase_rules: ClassVar[dict[Phase, str]] = {}
    """The id of the rule that says when each phase begins."""

    @cached_property
    def moves(self) -> dict[str, type[Move]]:
        return {kind.do: kind for kind in (*moves.SHARED_MOVES, *self.own_moves)}

    @abstractmethod
    def new(self, names: Names, options: Any) -> S: ...

    @abstractmethod
    def cell(self, state: S, seat: int, row: str) -> Cell: ...

    @abstractmethod
    def write(self, seat: int, row: str, typed: Sum | None) -> Move:
        """The move that puts this sum in a cell, or clears it."""

    def decide(self, state: S, move: Move) -> None:
        for seat in move.seats:
            if seat >= len(state.names):
                raise Refusal(Reason.NO_SUCH_SEAT, number=seat, last=len(state.names) - 1)
            if seat not in state.order:
                raise Refusal(Reason.SEAT_REMOVED, seat=seat)
        if state.phase not in move.phases:
            raise Refusal(Reason.WRONG_PHASE, self._phase_rule(state, move), phase=state.phase)
        match move:
            case moves.Tick() if max(move.steps) > self.setup_steps:
                raise Refusal(Reason.NO_SUCH_STEP, last=self.setup_steps)
            case moves.Start(seat) | moves.GiveTurn(seat) if seat in state.away:
                raise Refusal(Reason.HAS_LEFT, seat=seat)
            case moves.Rename(seat, name) if repeated_name([*state.others_called(seat), name]):
                raise Refusal(Reason.SAME_NAME, name=name)
            case moves.Join() if not self.has_room(state):
                raise Refusal(Reason.TOO_MANY_PLAYERS, most=self.most)
            case moves.Join(_, name) if repeated_name([*state.others_called(), name]):
                raise Refusal(Reason.SAME_NAME, name=name)
            case moves.RemoveSeat(seat) if self._has_scored(state, seat):
                raise Refusal(Reason.SEAT_IN_USE, seat=seat)
            case moves.RemoveSeat(seat) if not self.can_remove(state, seat):
                raise Refusal(Reason.TOO_FEW_PLAYERS, fewest=self.fewest)
            case moves.SetOption(option) if option not in _switches(state.options):
                raise Refusal(Reason.NO_SUCH_OPTION, option=option)
            case moves.SetDate(year, month, day) if not move.exists:
                raise Refusal(Reason.NOT_A_DATE, value=f"{year}-{month:02}-{day:02}")

    def evolve(self, state: S, move: Move) -> S:
        match move:
            case moves.EndTurn():
                return state.turn_told().passed_to(state.after(state.turn))
            case moves.GiveTurn(seat):
                return state.turn_told().passed_to(seat)
            case moves.Tick(done=done):
                ticks = state.ticks | move.steps if done else state.ticks - move.steps
                return replace(state, ticks=ticks)
            case moves.PickStarter(seat):
                return replace(state, starter=seat)
            case moves.Start(seat):
                return replace(state, phase=Phase.PLAYING, starter=seat, started=True, turn=seat)
            case moves.ToScoring():
                return replace(state, phase=Phase.SCORING)
            case moves.BackToPlay():
                return replace(state, phase=Phase.PLAYING if state.started else Phase.SETUP)
            case moves.Finish(unknown):
                for seat in self.unscored(state) if unknown else ():
                    state = self._with_total(state, seat, None)
                return replace(state, phase=Phase.FINISHED, abandoned=False)
            case moves.SetTotal(seat, points):
                return self._with_total(state, seat, points)
            case moves.DropTotal(seat):
                return replace(_without_total(state, seat), all_entered=state.all_entered - {seat})
            case Column(seat, None):
                return replace(_without_total(state, seat), all_entered=state.all_entered | {seat})
            case Column(seat, points):
                return self._with_total(state, seat, points)
            case moves.CardsDone(seat) if seat not in self.totals_alone(state):
                return replace(state, all_entered=state.all_entered | {seat})
            case moves.SwapScores():
                stated = {move.across(seat): total for seat, total in state.stated.items()}
                entered = frozenset(map(move.across, state.all_entered))
                return replace(state, stated=stated, all_entered=entered)
            case moves.NameWinners(winners, tie):
                return replace(state, named_winners=winners, named_in_tie=frozenset(tie))
            case moves.SetDate(year, month, day) if move.exists:
                return replace(state, played_on=(year, month, day))
            case moves.SetLocation(location):
                return replace(state, location=location)
            case moves.SetDuration(minutes):
                return replace(state, duration=minutes)
            case moves.Rename(seat, name):
                return replace(state, names=put(state.names, seat, name))
            case moves.SitEarlier(seat):
                return replace(state, order=moved_up(state.order, seat))
            case moves.Join(seat, name) if len(state.names) < MAX_SEATS:
                return state.with_seat(name, after=seat)
            case moves.RemoveSeat(seat) if len(set(state.present) - {seat}) >= self.fewest:
                return state.without_seat(seat)
            case moves.SetOption(option, on) if option in _switches(state.options):
                return replace(state, options=replace(state.options, **{option: on}))
            case moves.Annotate(note):
                return replace(state, note=note)
            case moves.Abandon(on):
                return replace(state, abandoned=on)
            case moves.LeaveOut(on):
                return replace(state, left_out=on)
        return state

    def column(self, state: S, seat: int) -> Column:
        """What this player would hand in. The order in which cards were tapped does not show."""
        raise NotImplementedError

    def breakdown(self, state: S, seat: int) -> tuple[int, ...]:
        """A player's points in each of `rows`. Blank cells count 0."""
        return tuple(self.cell(state, seat, row).points or 0 for row in self.rows)

    def totals_alone(self, state: S) -> dict[int, int | None]:
        """By seat, the totals that stand in for the sheet. None is an unknown score."""
        return {
            seat: total.points
            for seat, total in state.stated.items()
            if total.over == self._cells(state, seat)
        }

    def typed_total(self, state: S, seat: int) -> int | None:
        return self.totals_alone(state).get(seat)

    def unscored(self, state: S) -> list[int]:
        """The players with no total, and nothing at all on the sheet."""
        alone = self.totals_alone(state)
        blank = (seat for seat in state.order if len(self.blanks(state, seat)) == len(self.rows))
        return [seat for seat in blank if seat not in alone]

    def tie_break(self, breakdown: Sequence[int]) -> int | None:
        """What separates equal totals, highest first. None where the rules name nothing."""
        return None

    def blanks(self, state: S, seat: int) -> tuple[str, ...]:
        return tuple(row for row in self.rows if self.cell(state, seat, row).points is None)

    def is_done(self, state: S, seat: int) -> bool:
        """Whether this player has nothing more to put on the sheet."""
        return not self.blanks(state, seat)

    def to_count(self, state: S, seats: Sequence[int]) -> list[int]:
        """Those of these seats that have neither a total nor all of their points in."""
        alone = self.totals_alone(state)
        return [seat for seat in seats if seat not in alone and not self.is_done(state, seat)]

    def figures(self, state: S, seat: int, row: str) -> tuple[int, ...]:
        """The numbers that make up a cell, as players would count them out."""
        return (self.cell(state, seat, row).points or 0,)

    def entered(self, state: S, seat: int) -> list[int]:
        """The numbers that the players gave for this seat, any of which could be a slip."""
        return [figure for row in self.rows for figure in self.figures(state, seat, row)]

    def explains_low_total(self, state: S, seat: int) -> bool:
        """Whether a total far below the others' is no surprise."""
        return False

    def miscounts(self, state: S) -> list[Miscount]:
        """Players whose cards are not as many as the table gives reason to expect."""
        return []

    def question(self, state: S, move: Move) -> None:
        """Raise a Refusal, with the move as its repair, if it is possible but likely a slip."""

    def has_room(self, state: S) -> bool:
        fits = len(state.present) < self.most and len(state.names) < MAX_SEATS
        return fits and moves.Join in self.own_moves

    def has_entries(self, state: S, seat: int) -> bool:
        cells = (self.cell(state, seat, row) for row in self.rows)
        return any(cell.typed is not None or cell.derived for cell in cells)

    def can_remove(self, state: S, seat: int) -> bool:
        enough_stay = len(set(state.present) - {seat}) >= self.fewest
        return enough_stay and not self._has_scored(state, seat)

    def corrected(self, timeline: "Timeline", move: Move) -> Move:
        """What to store for a correction, so that it changes what it names and no more."""
        return move

    def stepped(self, state: S, move: Move, by: int) -> Move:
        """The move that sets a count, with that count `by` more than it is now."""
        return move

    def credited(self, state: S, move: TurnMove, seat: int) -> Move | None:
        """A tap that lost its turn, once the players have named a seat. None leaves no trace.

        For End turn, the seat is the one whose turn it is now.
        """
        if isinstance(move, moves.EndTurn):
            return moves.GiveTurn(seat)
        return move if state.turn_known and seat == state.turn else None

    def taken_back(self, timeline: "Timeline", line: "Line") -> Move | None:
        """What undoes a move that others have followed, and leaves theirs. None if nothing can."""
        return None

    def status(self, state: S) -> dict[str, object]:
        """The game's own keys in `sobremesa replay`."""
        return {}

    def rivalries(self, state: S, seat: int) -> dict[int, int]:
        """For the statistics: how often this player struck at each other seat."""
        return {}

    def _has_scored(self, state: S, seat: int) -> bool:
        return self.has_entries(state, seat) or self.totals_alone(state).get(seat) is not None

    def _cells(self, state: S, seat: int) -> tuple[int | None, ...]:
        return tuple(self.cell(state, seat, row).points for row in self.rows)

    def _with_total(self, state: S, seat: int, points: int | None) -> S:
        total = StatedTotal(points, self._cells(state, seat))
        return replace(state, stated=state.stated | {seat: total})

    def _phase_rule(self, state: S, move: Move) -> str | None:
        """The rule of the phase that has not begun yet, or of the one that came after."""
        phases = list(Phase)
        allowed = [phases.index(phase) for phase in move.phases]
        early = phases.index(state.phase) < max(allowed)
        boundary = min(allowed) if early else max(allowed) + 1
        return self.phase_rules.get(phases[boundary])


AnyGame = Game[Any]


def _without_total(state: S, seat: int) -> S:
    return replace(state, stated={each: t for each, t in state.stated.items() if each != seat})


def _switches(options: Options) -> list[str]:
    return [field.name for field in fields(options) if isinstance(field.default, bool)]
