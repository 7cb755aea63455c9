"""Saving typed cells. Each cell stands alone, so different cells never clash."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from assistant.games import totals
from assistant.games.base import Move
from assistant.games.problems import Malformed, Problem, Refusal
from assistant.games.reasons import Reason
from assistant.games.sums import Sum, parse_sum
from assistant.services.library import Library
from assistant.services.table.play import played_on
from assistant.services.table.submissions import SubmissionId
from assistant.services.table.table import Table
from assistant.services.table.taking_back import is_withdrawn, taking_back


@dataclass(frozen=True)
class CellEdit:
    seat: int
    row: str
    typed: str
    was: tuple[str, ...] = ()
    """What the phone saw there, then what it has sent since. Empty means: write regardless."""


def write_cells(
    library: Library,
    key: str,
    edits: Sequence[CellEdit],
    submission: SubmissionId,
    *,
    drop_totals: bool = False,
) -> tuple[Table, dict[CellEdit, Problem]]:
    """Save every cell that can be saved, and say what is wrong with the others."""
    problems: dict[CellEdit, Problem] = {}

    def plan(table: Table) -> Sequence[Move]:
        if is_withdrawn(library, table, submission):
            return ()
        moves: list[Move] = []
        for edit in edits:
            try:
                written = _moves_for(table, edit)
                moves += totals.guarded(table.game, table.state, written, agreed=drop_totals)
            except Problem as problem:
                problems[edit] = problem
        if len(moves) == len(edits) == 1 and (half := _half_typed(table, edits[0], submission)):
            moves.insert(0, taking_back(table.timeline, half))
        return played_on(table, moves)

    return library.change(key, submission, plan), problems


def _moves_for(table: Table, edit: CellEdit) -> list[Move]:
    if edit.was == (edit.typed,):
        return []
    cell = table.game.cell(table.state, edit.seat, edit.row)
    typed = parse_sum(edit.typed, worth=cell.derived)
    if (typed.text if typed else "") == cell.text:
        return []
    mine = typed.value if typed else None
    if edit.was and cell.typed != mine and cell.typed not in _values(edit.was):
        raise Refusal(Reason.CELL_CHANGED, theirs=cell.typed, mine=mine)
    return [table.game.write(edit.seat, edit.row, typed)]


def _half_typed(table: Table, edit: CellEdit, submission: SubmissionId) -> int | None:
    """This phone's latest entry, if it is this number half typed: Undo must not bring it back."""
    if len(edit.was) < 2 or not submission or table.state.abandoned:
        return None
    entries = table.timeline.entries
    own = (n for n in range(len(entries), 0, -1) if submission.shares_sender(entries[n - 1]))
    line = table.timeline.line(next(own, 0))
    sent = [table.game.write(edit.seat, edit.row, typed) for typed in _sums(edit.was[1:])]
    return line.number if line and line.move in sent else None


def _values(texts: Sequence[str]) -> set[int | None]:
    return {typed.value if typed else None for typed in _sums(texts)}


def _sums(texts: Sequence[str]) -> list[Sum | None]:
    """Those that can be read. None is a blank."""
    sums = []
    for text in texts:
        with suppress(Malformed):
            sums.append(parse_sum(text))
    return sums
