"""Who a sheet says has won: in a column, with a star, or by the places."""

import re
from collections.abc import Sequence

from assistant.codec import shown
from assistant.formats.past.columns import Columns
from assistant.formats.past.doubts import Choice, Doubts, Reply, Undecided, key_of
from assistant.formats.past.headings import Role
from assistant.formats.past.plays import Origin, PastSeat
from assistant.formats.past.seats import LIST, Entered
from assistant.formats.past.values import read_tick, words
from assistant.games.problems import Problem
from assistant.games.reasons import Reason
from assistant.games.values import folded

_TIE = re.compile(
    r"\b(?:tied?|draw|both|all|shared|empat\w+|tablas|l[oa]s dos|amb[oa]s|tod[oa]s)\b"
)
_WON = re.compile(r"\b(?:gan[oa]|ganadora?|won|wins|winner|desempat\w+|tie ?break\w*)\b")


def find_winners(
    columns: Columns, entered: Sequence[Entered], remark: str, doubts: Doubts, origin: Origin
) -> set[int]:
    """Nobody, if the scores are to decide. `remark` is what else its line says."""
    seats = [each.seat for each in entered]
    known = [seat.score for seat in seats if seat.score is not None]
    best = {n for n, seat in enumerate(seats) if seat.score in (None, max(known, default=None))}
    said, unread = marked(columns, entered, Role.WINNER)
    said |= {n for n, seat in enumerate(seats) if seat.won}
    if not unread and (
        said := said or {n for n, r in enumerate(ranks(columns, entered)) if r == 1}
    ):
        return said
    # These are guesses, so they stand only where the scores agree.
    if unread and len(best) > 1 and not _mentioned(unread, seats) and _TIE.search(words(unread)):
        return set() if len(known) == len(seats) else best
    text = unread or (remark if _WON.search(words(remark)) else "")
    hinted = _mentioned(text, seats) or {n for n, each in enumerate(entered) if each.starred}
    if hinted <= best and (hinted or not unread):
        return hinted
    choices = [Choice(str(n), seat.name or "?") for n, seat in enumerate(seats)]
    problem = Problem(Reason.WHO_WON, value=shown(text or "*"), origin=origin, seats=seats)
    answer = doubts.ask(key_of("winner", origin, seats), problem, [*choices, Reply.BY_SCORES])
    if answer is None:
        raise Undecided
    return set() if answer == Reply.BY_SCORES else {int(answer)}


def marked(columns: Columns, entered: Sequence[Entered], role: Role) -> tuple[set[int], str]:
    """The seats that a column ticks or names, and any cell of it that does neither."""
    seats, found, unread = [each.seat for each in entered], set(), ""
    own_rows = len({each.row for each in entered}) == len(entered)
    for index, each in enumerate(entered if own_rows else entered[:1]):
        cell = columns.own(each.row, role)
        if named := _named(cell, seats):
            found |= named
        elif own_rows and (tick := read_tick(cell)) is not None:
            found |= {index} if tick else set()
        elif cell.strip("¿?"):
            unread = cell
    return found, unread


def ranks(columns: Columns, entered: Sequence[Entered]) -> list[int | None]:
    own_rows = len({each.row for each in entered}) == len(entered)
    cells = (re.match(r"#?(\d\d?)(?!\d)", columns.own(each.row, Role.RANK)) for each in entered)
    return [
        int(cell[1]) if cell and own_rows else each.rank
        for cell, each in zip(cells, entered, strict=True)
    ]


def _named(cell: str, seats: Sequence[PastSeat]) -> set[int]:
    """The seats of a name or a list of them. None at all unless each is one player's."""
    for same in (folded, words) if cell else ():
        for names in ([cell], LIST.split(cell[:400])):
            found = [
                [n for n, s in enumerate(seats) if s.name and same(s.name) == same(name)]
                for name in names
            ]
            if all(len(each) == 1 for each in found):
                return {seat for (seat,) in found}
    return set()


def _mentioned(text: str, seats: Sequence[PastSeat]) -> set[int]:
    """By a name among other words, or else by the start of only one player's."""
    names = [words(seat.name or "") for seat in seats]
    for said in (words(re.sub(r"\(.*", "", text)), words(text)):
        if found := {n for n, name in enumerate(names) if name and f" {name} " in f" {said} "}:
            # "Ana beats Luis" does not make two winners.
            return found if len(found) == 1 or _TIE.search(said) else set()
        if len(begun := {n for n, name in enumerate(names) if said and name.startswith(said)}) == 1:
            return begun
    return set()
