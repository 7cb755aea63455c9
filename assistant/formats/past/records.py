"""A past play as a game's record, which is all that the rest of Sobremesa sees of it."""

from collections.abc import Iterator

from assistant.formats.past.plays import PastPlay
from assistant.formats.record import Record
from assistant.games import moves
from assistant.games.base import Move
from assistant.games.game import AnyGame
from assistant.games.standings import standings
from assistant.games.sums import Sum
from assistant.games.timeline import Entry, Timeline
from assistant.games.values import Names, folded


def as_record(
    play: PastPlay, game: AnyGame, uid: str, played_at: int, zone: str, spelt: Names
) -> Record:
    """It opens with the names as the file `spelt` them, which the group then knows."""
    pairs = list(zip(spelt or play.names, play.names, strict=True))
    first = tuple(old if old and new and folded(old) != folded(new) else new for old, new in pairs)
    respelt = (
        moves.Respell(n, name) for n, name in enumerate(play.names) if name and name != first[n]
    )
    entries = (Entry(move, played_at) for move in (*respelt, *_moves(play, game)))
    timeline = Timeline.restore(game, game.new(first, game.options()), entries)
    winners = tuple(index for index, seat in enumerate(play.seats) if seat.won)
    # Where the scores settle it they stay in charge, so that fixing one can change the winner.
    if winners and tuple(standings(game, timeline.state).winners) != winners:
        timeline = timeline.extended(Entry(moves.NameWinners(winners), played_at))
    return Record(uid, timeline.extended(Entry(moves.Finish(), played_at)), played_at, zone)


def _moves(play: PastPlay, game: AnyGame) -> Iterator[Move]:
    yield moves.ToScoring()
    for index, seat in enumerate(play.seats):
        if seat.started:
            yield moves.PickStarter(index)
        if not seat.rows:
            yield moves.SetTotal(index, seat.score)
        for row, points in zip(game.rows, seat.rows, strict=False):
            yield game.write(index, row, Sum(str(points), (points,)))
    if play.location:
        yield moves.SetLocation(play.location)
    if play.minutes:
        yield moves.SetDuration(play.minutes)
    if play.note:
        yield moves.Annotate(play.note)
    if play.left_out:
        yield moves.LeaveOut()
