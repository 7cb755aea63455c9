"""Tonight's tally: the games and wins of an evening, as far as one of its tables."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass

from assistant.services.library import Library
from assistant.services.table import evening
from assistant.services.table.table import LONG_BREAK, Table
from assistant.store import results
from assistant.store.results import Listed

MOST_GAMES = 40


@dataclass(frozen=True)
class Line:
    name: str | None
    seat: int
    """It tells apart the players who have no name."""
    wins: int
    games: int


@dataclass(frozen=True)
class Tally:
    games: int
    lines: list[Line]


def tonight(library: Library, table: Table, only: Container[int] | None = None) -> Tally | None:
    """`only` holds the ids of the tables that may count. None until there is a sum to tell."""
    if not (evening.is_tonights(library, table.row) or evening.head(library, table.row)):
        return None
    counted = [
        game
        for game in _evening(library, table)
        if game.status == "finished" and not game.left_out and (only is None or game.id in only)
    ]
    seats = [seat for game in counted for seat in game.seats]
    games = Counter((seat.name, 0 if seat.name else seat.seat) for seat in seats)
    wins = Counter((seat.name, 0 if seat.name else seat.seat) for seat in seats if seat.place == 1)
    lines = [Line(*player, wins[player], played) for player, played in games.items()]
    lines.sort(key=lambda line: (-line.wins, line.games, line.name or "", line.seat))
    return Tally(len(counted), lines) if len(counted) > 1 else None


def _evening(library: Library, table: Table) -> Iterator[Listed]:
    """This game and those before it, back to a long break."""
    row, db = table.row, library.store.db
    later = row.created_at
    earlier = results.newest(db, row.group_id, MOST_GAMES - 1, before=(later, row.id))
    for game in (*results.by_ids(db, [row.id]), *earlier):
        # Loading a game is slow, and one that began lately cannot have ended long ago.
        began_lately = later - game.created_at < LONG_BREAK
        if not began_lately and later - evening.ended_at(library.table(game.key)) >= LONG_BREAK:
            return
        yield game
        later = game.created_at
