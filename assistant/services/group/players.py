"""A group's players: listing, putting away, renaming and merging them."""

from collections import defaultdict

from sqlite_utils import Database

from assistant import clock
from assistant.games.moves import Respell
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.timeline import MAX_WITH_NAMES, Entry
from assistant.games.values import NAME
from assistant.services.library import Library, entry_rows
from assistant.services.table.table import Table
from assistant.store import players, results, tables
from assistant.store.players import Player

# Taking an abandoned game up again, opening its sheet, and finishing it.
_STEPS_TO_FINISH = 3


def recent_names(library: Library, group_id: int) -> list[str]:
    """For a picker, so without those who are put away."""
    listed = {player.id for player in listed_players(library, group_id)}
    seats = (seat for game in results.newest(library.store.db, group_id, 30) for seat in game.seats)
    return list(dict.fromkeys(s.name for s in seats if s.name and s.player_id in listed))


def all_players(library: Library, group_id: int) -> list[Player]:
    return players.of_group(library.store.db, group_id)


def listed_players(library: Library, group_id: int) -> list[Player]:
    """Those who are not put away."""
    return [player for player in all_players(library, group_id) if not player.put_away]


def put_away(library: Library, player: Player, *, away: bool) -> None:
    with library.store.writing() as db:
        players.put_away(db, player.id, away)


def never_met(library: Library, group_id: int, player: Player) -> list[Player]:
    """Those who could be another spelling of this player."""
    met = players.met(library.store.db, player.id)
    return [other for other in listed_players(library, group_id) if other.id not in met]


def player_uids(library: Library, table: Table) -> list[str]:
    """A lasting id for each seat. An unnamed player exists in this game alone."""
    db, row = library.store.db, table.row
    named = [players.named(db, row.group_id, name) if name else None for name in table.state.names]
    return [player.uid if player else f"{row.uid}-{seat}" for seat, player in enumerate(named)]


def rename_player(
    library: Library, group_id: int, player: Player, typed: str, *, merge_into: str | None
) -> None:
    """Rename a player in every game. A name that another has merges the two, once confirmed."""
    name = NAME.clean(typed)
    with library.store.writing() as db:
        seats = players.seats(db, player.id)
        other = players.named(db, group_id, name)
        shared: set[int] = set()
        if other and other.id != player.id:
            shared = {table_id for table_id, _, _ in players.seats(db, other.id)}
            if not players.has_games(db, other.id):
                players.merge(db, other.id, player.id)
                players.rename(db, player.id, name)
            elif other.id in players.met(db, player.id):
                raise Refusal(Reason.PLAYED_TOGETHER, name=player.name, other=other.name)
            elif merge_into != other.name:
                raise Refusal(Reason.WOULD_MERGE, name=player.name, other=other.name)
            else:
                name = other.name
                players.merge(db, player.id, other.id)
                players.put_away(db, other.id, player.put_away and other.put_away)
        else:
            players.rename(db, player.id, name)
        if name == player.name:
            return
        by_seat = defaultdict(list)
        for table_id, length, seat in seats:
            if table_id in shared or length >= MAX_WITH_NAMES - _STEPS_TO_FINISH:
                # A deleted game in which both sat keeps the two apart, in case it is brought back.
                players.seat_at(db, table_id, seat, players.for_seat(db, group_id, player.name))
            else:
                by_seat[seat].append(table_id)
        _respell(db, by_seat, name)


def _respell(db: Database, tables_by_seat: dict[int, list[int]], name: str) -> None:
    for seat, table_ids in tables_by_seat.items():
        (entry,) = entry_rows([Entry(Respell(seat, name), clock.now())])
        tables.append_to_each(db, table_ids, entry)
