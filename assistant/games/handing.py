"""A player counts their own cards elsewhere, and hands them in all at once."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from assistant.games.moves import SheetMove
from assistant.games.values import Points, Seat

if TYPE_CHECKING:
    from assistant.games.game import AnyGame
    from assistant.games.timeline import Timeline


@dataclass(frozen=True)
class Column(SheetMove):
    """All that one player scores with. Each game adds its cards.

    It replaces whatever the player had, so a card that was tapped in play is not counted twice.
    """

    seat: Seat
    total: Points | None = None
    """For one who has added up in their head. It stands in for the cards."""


def to_start_from(game: "AnyGame", state: Any, seat: int) -> Column:
    """The cards that the player need not tap again. Those of one who is done stay at the table."""
    if seat in state.all_entered:
        state = game.new(state.names, state.options)
    return replace(game.column(state, seat), total=None)


def is_in(game: "AnyGame", state: Any, column: Column) -> bool:
    """Whether handing it in would change nothing."""
    return _stands(game, state, column) and not game.to_count(state, column.seats)


def loses_work(timeline: "Timeline", seat: int, *, as_it_began: bool) -> bool:
    """Whether the table has entered anything for this player that their own count has not seen.

    `as_it_began` says that the table's cards are still those that the player started from.
    """
    game, state = timeline.game, timeline.state
    blank = game.column(game.new(state.names, state.options), seat)
    if _stands(game, state, blank):
        return False
    for line in reversed(timeline.lines):
        if isinstance(line.move, Column) and line.move.seat == seat:
            return not _stands(game, state, line.move)
    known = to_start_from(game, state, seat) if as_it_began else blank
    return not _stands(game, state, known)


def twin_of(game: "AnyGame", state: Any, column: Column) -> int | None:
    """Another player who is counted, with exactly these cards. It may be one hand, twice."""
    blank = game.column(game.new(state.names, state.options), column.seat)
    others = (seat for seat in state.order if seat != column.seat and is_counted(game, state, seat))
    twins = (seat for seat in others if _stands(game, state, replace(column, seat=seat)))
    return None if replace(column, total=None) == blank else next(twins, None)


def is_older(timeline: "Timeline", column: Column) -> bool:
    """Whether it was handed in before the player's latest."""
    columns = (line.move for line in timeline.lines if isinstance(line.move, Column))
    theirs = [each for each in columns if each.seat == column.seat]
    return column in theirs and column != theirs[-1]


def is_counted(game: "AnyGame", state: Any, seat: int) -> bool:
    """Whether the player has had their last word, in cards or as a total."""
    return seat in state.all_entered or game.typed_total(state, seat) is not None


def beyond(column: Column, other: Column) -> Column:
    """The cards that it has, and the other has not."""
    heaps = (field.name for field in fields(column))
    extra: dict[str, Any] = {
        heap: tuple((Counter(cards) - Counter(getattr(other, heap))).elements())
        for heap in heaps
        if isinstance(cards := getattr(column, heap), tuple)
    }
    return replace(column, **extra)


def _stands(game: "AnyGame", state: Any, column: Column) -> bool:
    """The cards are these, and no points are typed over them."""
    after, seat = game.evolve(state, column), column.seat
    same_points = game.breakdown(state, seat) == game.breakdown(after, seat)
    return same_points and game.column(state, seat) == game.column(after, seat)
