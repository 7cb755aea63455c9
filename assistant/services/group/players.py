"""A group's players: listing, putting away, renaming and merging them."""

from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.values import NAME
from assistant.services.copies import seating
from assistant.services.library import Library
from assistant.services.table.table import Table
from assistant.store import people, players, results
from assistant.store.players import Player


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
        people.update(db, player.id, people.get(db, player.id).put_away(away))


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
        person, other = people.get(db, player.id), players.named(db, group_id, name)
        if other and other.id != player.id:
            if other.id in players.met(db, player.id):
                raise Refusal(Reason.PLAYED_TOGETHER, name=player.name, other=other.name)
            stays, away = person, person.away
            if players.has_games(db, other.id):
                if merge_into != other.name:
                    raise Refusal(Reason.WOULD_MERGE, name=player.name, other=other.name)
                stays, name, away = people.get(db, other.id), other.name, away and other.put_away
            person = person.joined(people.get(db, other.id)).put_away(away)
            person = person.restyled(*stays.look) if stays.looks else person
        seating.save(db, group_id, [person.renamed(name)])
