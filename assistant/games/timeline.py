"""A table's entries, and the state that they fold to. Undo and corrections are handled here.

Entries are numbered from 1 and only ever appended. A correction names its target by number.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from assistant.games.base import Move, Phase
from assistant.games.game import AnyGame
from assistant.games.moves import (
    AFTER_PLAY,
    Abandon,
    Annotate,
    DropTotal,
    Finish,
    Join,
    LeaveOut,
    NameWinners,
    Rename,
    Rider,
    SetDate,
    SetDuration,
    SetLocation,
    SetTotal,
    SheetMove,
    SwapScores,
    ToScoring,
)
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.values import Between

MAX_ENTRIES = 5000
"""At this many a table is full, and takes only what winds the game up."""
MAX_WITH_SHEET = MAX_ENTRIES + 1000
"""At this many it takes only the steps to the result. A release added its group's new names."""
MAX_WITH_NAMES = 2 * MAX_ENTRIES
"""No table ever has more."""

Number = Annotated[int, Between(1, 1_000_000)]


@dataclass(frozen=True)
class Correction(Move):
    target: Number


class Undo(Correction):
    """Take back the latest entry, which may itself be another kind of correction."""


class Retract(Undo):
    """Take back an entry on the sheet, which other phones may have written after."""


class Strike(Correction):
    """The target never happened."""


@dataclass(frozen=True)
class Amend(Correction):
    """The target was really this move."""

    move: Move


@dataclass(frozen=True)
class Insert(Correction):
    """This move happened just before the target."""

    move: Move


@dataclass(frozen=True)
class Afterwards(Move):
    """A move that comes after its phase has closed. The phase stays as it is."""

    move: Move


CORRECTIONS: dict[str, type[Move]] = {
    kind.do: kind for kind in (Undo, Retract, Strike, Amend, Insert, Afterwards)
}

WINDING_UP = (
    *(ToScoring, SheetMove, Afterwards, Finish, Rename, Annotate, Abandon, LeaveOut),
    *(SetTotal, DropTotal, SwapScores, NameWinners, SetDate, SetLocation, SetDuration),
)


@dataclass(frozen=True, slots=True)
class Entry:
    move: Move
    at: int | None = None
    """Seconds since 1970, as the clock gave them. Order never depends on it."""
    submission: str | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Line:
    """A move that stands, with whose turn it was and in which round."""

    number: int
    move: Move
    turn: int
    round: int


@dataclass(frozen=True)
class Timeline:
    game: AnyGame
    opening: Any
    entries: tuple[Entry, ...]
    undone: frozenset[int]
    lines: tuple[Line, ...]
    state: Any

    @classmethod
    def restore(cls, game: AnyGame, opening: Any, entries: Iterable[Entry] = ()) -> Self:
        """Fold stored entries without judging them again."""
        entries = tuple(entries)
        undone = frozenset(e.move.target for e in entries if isinstance(e.move, Undo))
        lines, state = _fold(game, opening, _standing(entries, undone))
        return cls(game, opening, entries, undone, lines, state)

    def extended(self, entry: Entry) -> Self:
        """With one more entry, unjudged."""
        entries = (*self.entries, entry)
        if isinstance(entry.move, Correction):
            return self.restore(self.game, self.opening, entries)
        lines, state = _fold(self.game, self.state, [(len(entries), entry.move)])
        return replace(self, entries=entries, lines=self.lines + lines, state=state)

    def played(self, entry: Entry) -> Self:
        """With one more entry, or a Refusal."""
        move = entry.move
        if not self._has_room_for(move):
            raise Refusal(Reason.TABLE_FULL, most=MAX_ENTRIES)
        if isinstance(move, Retract) and move.target != self.undoable:
            line = self.line(move.target)
            if not (line and isinstance(line.move, SheetMove)):
                undone = move.target in self.undone
                raise Refusal(Reason.ALREADY_UNDONE if undone else Reason.NOT_THE_LATEST)
            self._try_correction(move, entry)
        elif isinstance(move, Undo):
            if move.target != self.undoable:
                raise Refusal(
                    Reason.ALREADY_UNDONE if move.target in self.undone else Reason.NOT_THE_LATEST
                )
        elif isinstance(move, Correction):
            self._try_correction(move, entry)
        else:
            judge(self.game, self.state, move)
        return self.extended(entry)

    def respelt(self, names: Mapping[int, str]) -> Self:
        """As if whoever has these seats had had these names all along."""
        now, seats = self.state.names, len(self.opening.names)
        new = {(n, old): names[n] for n, old in enumerate(now) if old and names.get(n, old) != old}
        joiners = {old: name for (seat, old), name in new.items() if seat >= seats}

        def again(move: Move) -> Move:
            match move:
                case Rename(seat, name):
                    return replace(move, name=new.get((seat, name), name))
                case Join(_, name):
                    return replace(move, name=joiners.get(name, name))
                case Amend() | Insert() | Afterwards():
                    return replace(move, move=again(move.move))
            return move

        if not new:
            return self
        first = tuple(new.get(seated, seated[1]) for seated in enumerate(self.opening.names))
        entries = (replace(entry, move=again(entry.move)) for entry in self.entries)
        return self.restore(self.game, replace(self.opening, names=first), entries)

    @property
    def undoable(self) -> int | None:
        """The number of the entry that Undo would take back."""
        for number in range(len(self.entries), 0, -1):
            move = self.entries[number - 1].move
            if number not in self.undone and move.is_a_tap and not isinstance(move, Undo):
                return number
        return None

    def line(self, number: int) -> Line | None:
        return next((line for line in reversed(self.lines) if line.number == number), None)

    def since(self, line: Line) -> list[Move]:
        return [each.move for each in self.lines[self.lines.index(line) + 1 :]]

    def _has_room_for(self, move: Move) -> bool:
        length = len(self.entries)
        if length < MAX_ENTRIES:
            return True
        if length < MAX_WITH_SHEET:
            # Play cannot be entered again, so it cannot be undone either.
            if isinstance(move, Undo) and move.target <= length:
                move = self.entries[move.target - 1].move
            return isinstance(move, WINDING_UP)
        # Nothing leads back from these, so each happens once at most.
        taken_up = self.state.abandoned and move == Abandon(on=False)
        return length < MAX_WITH_NAMES and (taken_up or isinstance(move, ToScoring | Finish))

    def _try_correction(self, correction: Correction, entry: Entry) -> None:
        """Play the corrected game from the target on: every later move must still fit."""
        target = self.line(correction.target)
        if target is None:
            raise Refusal(Reason.NO_SUCH_MOVE, number=correction.target)
        first = self.lines.index(target)
        own = correction.target if isinstance(correction, Amend) else len(self.entries) + 1
        state = self.opening
        undone = self.undone | {correction.target} if isinstance(correction, Undo) else self.undone
        for index, (number, move) in enumerate(_standing((*self.entries, entry), undone)):
            try:
                if index >= first:
                    judge(self.game, state, move)
            except Refusal as refusal:
                if number == own:
                    refusal.repair = ()
                    raise
                raise Refusal(Reason.LATER_MOVE, refusal.rule, line=self.line(number)) from refusal
            _, state = _fold(self.game, state, [(number, move)])


def judge(game: AnyGame, state: Any, move: Move) -> None:
    if isinstance(move, Afterwards):
        move = move.move
        if isinstance(move, SheetMove):
            state = replace(state, phase=Phase.SCORING)
        elif move.overdue() == move and state.phase in AFTER_PLAY:
            state = replace(state, phase=Phase.PLAYING)
    game.decide(state, move)


def _standing(entries: Sequence[Entry], undone: frozenset[int]) -> list[tuple[int, Move]]:
    moves: dict[int, Move] = {}
    order: list[int] = []
    for number, entry in enumerate(entries, 1):
        if number in undone:
            continue
        match entry.move:
            case Strike(target) if target in moves:
                _put(moves, order, target, None)
            case Amend(target, move) if target in moves:
                _put(moves, order, target, move)
            case Insert(target, move) if target in moves:
                moves[number] = move
                order.insert(order.index(target), number)
            case Correction():
                pass
            case move:
                moves[number] = move
                order.append(number)
    return [(number, moves[number]) for number in order if number in moves]


def _put(moves: dict[int, Move], order: list[int], number: int, new: Move | None) -> None:
    """In place of a move, and with it any rider that stands next."""
    old = moves.pop(number)
    if new is not None:
        moves[number] = new
    after = next((each for each in order[order.index(number) + 1 :] if each in moves), 0)
    if isinstance(rider := moves.get(after), Rider) and rider.rides_on(old):
        _put(moves, order, after, rider.moved_to(new))


def _fold(
    game: AnyGame, state: Any, moves: Iterable[tuple[int, Move]]
) -> tuple[tuple[Line, ...], Any]:
    lines = []
    for number, made in moves:
        move = made.move if isinstance(made, Afterwards) else made
        # A seat is missing when the move that seated it was undone after a Respell.
        if all(seat in state.order for seat in move.seats):
            lines.append(Line(number, move, state.turn, state.round))
            state = game.evolve(state, move)
    return tuple(lines), state
