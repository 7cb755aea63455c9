"""Logging a game afterwards, and changing what is known of any game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from assistant import clock
from assistant.formats.past.plays import PastPlay
from assistant.formats.record import check_players, uid_from
from assistant.games import moves
from assistant.games.base import Move, Phase
from assistant.games.game import AnyGame
from assistant.games.standings import standings
from assistant.games.timeline import Timeline
from assistant.services.library import Library
from assistant.services.table.submissions import NO_SUBMISSION
from assistant.services.table.table import Table, minutes_played
from assistant.services.transfer import past_plays
from assistant.services.transfer.recognising import Planned
from assistant.store import results

_OFFERED_LOCATIONS = 20


@dataclass(frozen=True)
class Details:
    day: date
    location: str
    minutes: int
    """0 if it is not known."""
    note: str
    totals: Mapping[int, int | None]
    """By seat, once the game is finished."""
    winners: tuple[int, ...]
    """Those named by hand."""


def log_game(
    library: Library, group_id: int, game: AnyGame, play: PastPlay, zone: str, submission: str
) -> str:
    """The new table's key. The same submission logs the same game, so a double tap is one."""
    check_players(game, play.names)
    wall, now = play.when.wall, clock.local(clock.now(), zone)
    uid = uid_from("logged", submission, group_id, repr(play))
    planned = Planned(play, game, uid, now if wall.date() == now.date() else wall, zone)
    (stored,) = past_plays.store(library, group_id, [planned])
    return stored.key


def usual_zone(library: Library, group_id: int) -> str:
    """For a form's "today", before the phone has said where it is."""
    latest = results.newest(library.store.db, group_id, 1)
    return clock.zone_or_ours(latest[0].zone if latest else None)


def locations(library: Library, group_id: int) -> list[str]:
    return results.locations(library.store.db, group_id, _OFFERED_LOCATIONS)


def details_of(table: Table) -> Details:
    state, result = table.state, standings(table.game, table.state)
    seats = state.order if state.phase is Phase.FINISHED else ()
    return Details(
        clock.local(table.played_at, table.row.zone).date(),
        state.location,
        minutes_played(table.timeline) or 0,
        state.note,
        {seat: result.score(seat) for seat in seats},
        tuple(seat for seat in seats if seat in result.named),
    )


def as_shown(table: Table, seen: int | None) -> Details:
    """As they were when the table had that many entries."""
    then = Timeline.restore(table.game, table.timeline.opening, table.timeline.entries[:seen])
    return details_of(replace(table, timeline=then))


def change(library: Library, key: str, shown: Details, wanted: Details) -> Table:
    """Only what the player changed of what they were `shown`, so another phone's edits stay."""

    def plan(table: Table) -> Sequence[Move]:
        news = list(_changes(details_of(table), wanted))
        return [move for move in _changes(shown, wanted) if move in news]

    return library.change(key, NO_SUBMISSION, plan)


def _changes(old: Details, new: Details) -> Iterator[Move]:
    if new.day != old.day:
        yield moves.SetDate(new.day.year, new.day.month, new.day.day)
    if new.location != old.location:
        yield moves.SetLocation(new.location)
    if new.minutes != old.minutes:
        yield moves.SetDuration(new.minutes)
    if new.note != old.note:
        yield moves.Annotate(new.note)
    for seat, total in new.totals.items():
        if total != old.totals.get(seat, total):
            yield moves.SetTotal(seat, total)
    if new.totals and new.winners != old.winners:
        yield moves.NameWinners(new.winners)
