"""Everyone counts their own cards: the invitation, a friend's count, and handing it in.

A friend counts at a table of their own, so they have the same screens and nothing is lost on a
reload. `store.counts` says how it is kept apart from their games.
"""

import json
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlite_utils import Database

from assistant import clock
from assistant.formats.own_cards import MARK_LENGTH, Handed, Invitation, Invited, fingerprint
from assistant.formats.record import write_opening
from assistant.games import handing
from assistant.games.base import Move
from assistant.games.handing import Column
from assistant.games.moves import Rename, SwapScores, ToScoring
from assistant.games.problems import Refusal
from assistant.games.timeline import Timeline, judge
from assistant.services.group import boxes
from assistant.services.library import Library, NoSuchTable, append
from assistant.services.table.play import onto_the_sheet, played_on
from assistant.services.table.submissions import NO_SUBMISSION, SubmissionId
from assistant.services.table.table import Table
from assistant.store import counts, groups, tables

OWN_SEAT = 0
"""Where a friend sits at their own table, whichever seat they have in the game."""


def mark_of(table: Table) -> str:
    return table.row.uid[-MARK_LENGTH:]


def invitation(table: Table) -> Invitation:
    game, state = table.game, table.state
    players = tuple(
        Invited(state.names[seat], handing.to_start_from(game, state, seat)) for seat in state.order
    )
    return Invitation(game, mark_of(table), players, table.box.settled().passed_on())


# The friend's phone


def is_a_count(table: Table) -> bool:
    return table.row.uid.startswith(counts.PREFIX)


def begin(
    library: Library, invitation: Invitation, player: Invited, begun: Iterable[str] = ()
) -> str:
    """The key of the table to count at. One of those `begun` for this player goes on."""
    stem = _stem_for(invitation, player)
    start = replace(player.start, seat=OWN_SEAT)
    with library.store.writing() as db:
        earlier = (table for table in _existing(library, begun) if _stem(table) == stem)
        table = next(earlier, None) or _open(db, invitation, player, stem)
        boxes.save(db, table.row.group_id, table.game, invitation.box)
        entries = table.timeline.entries
        if isinstance(entries[-1].move, ToScoring | Column) and entries[-1].move != start:
            _from_the_table(db, table, start)
    return table.row.key


def under_another_name(
    library: Library, invitation: Invitation, player: Invited, begun: Iterable[str]
) -> Table | None:
    """The latest count for this game with work in it, unless this player has one such."""
    worked = [count for count in tonights(library, begun, invitation.mark) if _has_work(count)]
    if any(_stem(count) == _stem_for(invitation, player) for count in worked):
        return None
    return next(iter(worked), None)


def rename(library: Library, count: Table, invitation: Invitation, player: Invited) -> str:
    """These cards were this player's all along."""
    with library.store.writing() as db:
        count = library.table(count.row.key)
        _from_the_table(db, count, Rename(OWN_SEAT, player.name or ""))
        own_mark = count.row.uid.rpartition("-")[2]
        tables.replace_uid(db, count.row.id, f"{_stem_for(invitation, player)}-{own_mark}")
    return count.row.key


def tonights(library: Library, begun: Iterable[str], mark: str | None = None) -> list[Table]:
    """The counts for the game of that mark, or else for the same game as the first."""
    found = list(_existing(library, begun))
    mark = mark or next((handed(count).mark for count in found), None)
    return [count for count in found if handed(count).mark == mark]


def _has_work(count: Table) -> bool:
    return any(
        line.move.seats and not isinstance(line.move, Column) for line in count.timeline.lines
    )


def _from_the_table(db: Database, count: Table, move: Move) -> None:
    """As if from another phone, so that Undo leaves it alone."""
    append(db, count, [move], SubmissionId(f"table-0.{len(count.timeline.entries)}"))


def _stem_for(invitation: Invitation, player: Invited) -> str:
    return f"{counts.PREFIX}{player.start.seat}-{invitation.game.id}-{invitation.mark}"


def _stem(count: Table) -> str:
    """It says whose cards these are, and for which game."""
    return count.row.uid.rpartition("-")[0]


def _existing(library: Library, keys: Iterable[str]) -> Iterable[Table]:
    for key in keys:
        with suppress(NoSuchTable):
            yield library.table(key)


def _open(db: Database, invitation: Invitation, player: Invited, stem: str) -> Table:
    # With a mark of its own, so that a phone never takes its waiting taps for another table's.
    game, uid = invitation.game, f"{stem}-{secrets.token_hex(MARK_LENGTH // 2)}"
    names = (player.name, *[None] * (game.fewest - 1))
    timeline = Timeline.restore(game, game.new(names, game.options()))
    opening = json.dumps(write_opening(timeline.opening))
    zone = clock.zone_or_ours(None)
    row = tables.add(db, groups.add(db).id, uid, game.id, opening, zone, clock.now())
    return append(db, Table(row, timeline, invitation.box), [ToScoring()])


def handed(count: Table) -> Handed:
    seat, _game, mark = _stem(count).removeprefix(counts.PREFIX).split("-", 2)
    starts = [line.move for line in count.timeline.lines if isinstance(line.move, Column)]
    column = replace(count.game.column(count.state, OWN_SEAT), seat=int(seat))
    return Handed(count.game, mark, column, fingerprint(starts[-1]) if starts else 0)


# The scorekeeper's phone


@dataclass(frozen=True)
class Offer:
    """What taking a player's cards would do."""

    is_in: bool
    loses_work: bool
    doubt: Refusal | None
    twin: int | None = None

    @property
    def questions(self) -> set[str]:
        asked = {"loses_work"} if self.loses_work else set()
        asked |= set() if self.twin is None else {"twin"}
        return asked | ({str(self.doubt.code)} if self.doubt else set())


def is_for(table: Table, cards: Handed) -> bool:
    return (table.game, mark_of(table)) == (cards.game, cards.mark) and not is_a_count(table)


def offer(table: Table, cards: Handed) -> Offer:
    """A Refusal if these cards are impossible."""
    game, state, column = table.game, table.state, cards.column
    judge(game, state, onto_the_sheet(table, column))
    if handing.is_in(game, state, column):
        return Offer(is_in=True, loses_work=False, doubt=None)
    doubt = None
    try:
        game.question(state, column)
    except Refusal as refusal:
        doubt = refusal
    unchanged = fingerprint(handing.to_start_from(game, state, column.seat)) == cards.began
    loses_work = handing.loses_work(table.timeline, column.seat, as_it_began=unchanged)
    twin = handing.twin_of(game, state, column)
    return Offer(is_in=False, loses_work=loses_work, doubt=doubt, twin=twin)


def take(
    library: Library,
    key: str,
    cards: Handed,
    answered: set[str],
    submission: SubmissionId = NO_SUBMISSION,
) -> Table:
    """Nothing is stored if a question has come up beyond those `answered`."""

    def plan(table: Table) -> Sequence[Move]:
        found = offer(table, cards)
        waits = found.is_in or found.questions - answered
        return () if waits else played_on(table, [cards.column])

    return library.change(key, submission, plan)


def could_own_the_earlier(table: Table, seat: int) -> list[int]:
    """Those still to count, if this seat has cards that may be one of theirs."""
    game, state = table.game, table.state
    if state.phase not in SwapScores.phases or not handing.is_counted(game, state, seat):
        return []
    return game.to_count(state, [other for other in state.order if other != seat])


def give_the_earlier(
    library: Library, key: str, seat: int, owner: int, submission: SubmissionId = NO_SUBMISSION
) -> Table:
    """What was handed in for `seat` was the owner's. A second tap does not give it back."""

    def plan(table: Table) -> Sequence[Move]:
        return [SwapScores(seat, owner)] if owner in could_own_the_earlier(table, seat) else ()

    return library.change(key, submission, plan)
