"""Records and streaks. Whoever set one first keeps it until it is beaten."""

from collections import Counter
from dataclasses import dataclass, field

from assistant.store.players import Player
from assistant.store.plays import Play

SHORTEST_STREAK = 2
GAMES_FOR_RECORDS = 5
"""Before a fifth game, nearly every score would be a record."""


@dataclass(frozen=True)
class Record:
    player: Player
    value: int
    play: Play
    """In which it was set."""


@dataclass
class Records:
    scores: dict[str, Record] = field(default_factory=dict)
    margins: dict[str, Record] = field(default_factory=dict)
    """Both are by game, since one game's points say nothing of another's."""
    streak: Record | None = None
    running: list[Record] = field(default_factory=list)
    """The streaks that are still on, longest first."""


def records(plays: list[Play], players: list[Player]) -> Records:
    """Those of these players. A streak is of a player's own games, so staying away ends none."""
    people: dict[int | None, Player] = {player.id: player for player in players}
    found, streaks, last_win = Records(), Counter[int](), {}
    for play in plays if len(plays) >= GAMES_FOR_RECORDS else ():
        has_winner = 1 in [seat.place for seat in play.seats]
        for seat in play.seats:
            if (player := people.get(seat.player_id)) is None:
                continue
            if seat.total is not None:
                _keep_best(found.scores, player, seat.total, play)
            if seat.place == 1:
                if (margin := _margin(play, seat.total)) > 0:
                    _keep_best(found.margins, player, margin, play)
                streaks[player.id] += 1
                last_win[player.id] = play
                longest = found.streak.value if found.streak else SHORTEST_STREAK - 1
                if streaks[player.id] > longest:
                    found.streak = Record(player, streaks[player.id], play)
            elif has_winner:
                streaks[player.id] = 0
    found.running = [
        Record(people[player_id], wins, last_win[player_id])
        for player_id, wins in streaks.most_common()
        if wins >= SHORTEST_STREAK
    ]
    return found


def _keep_best(best: dict[str, Record], player: Player, value: int, play: Play) -> None:
    if play.game not in best or value > best[play.game].value:
        best[play.game] = Record(player, value, play)


def _margin(play: Play, total: int | None) -> int:
    """A winner's lead over the next best. With any score unknown, there is none to tell."""
    totals = sorted([seat.total for seat in play.seats if seat.total is not None])
    return total - totals[-2] if total is not None and len(totals) == len(play.seats) > 1 else 0
