"""Which of a group's games the statistics are about."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto

from assistant import clock
from assistant.games.game import AnyGame
from assistant.games.values import folded
from assistant.services.library import Library
from assistant.store import players, plays
from assistant.store.players import Player
from assistant.store.plays import Play

# An evening that runs past midnight is still one evening.
NIGHT_ENDS = timedelta(hours=6)


class Period(StrEnum):
    TONIGHT = auto()
    MONTH = auto()
    YEAR = auto()
    ALL = auto()


# Far enough back to hold the period in any zone.
_DAYS_BACK = {Period.TONIGHT: 2, Period.MONTH: 32, Period.YEAR: 367}


@dataclass(frozen=True)
class Selection:
    game: AnyGame | None = None
    period: Period = Period.ALL
    size: int | None = None
    """How many sat at the table."""
    location: str = ""
    player_id: int | None = None
    """Whose figures are wanted. They are counted even if they are put away."""


@dataclass(frozen=True)
class Selected:
    plays: list[Play]
    players: list[Player]
    unlisted: int
    """How many of those who sat in these games are put away."""
    sizes: list[int]
    locations: list[str]
    """Both are what the period has to choose from. The commonest location is first."""


def select(library: Library, group_id: int, selection: Selection) -> Selected:
    now, period, game = clock.now(), selection.period, selection.game
    since = None if period is Period.ALL else now - _DAYS_BACK[period] * 86_400
    with library.store.reading() as db:
        everyone = players.of_group(db, group_id)
        found = plays.counted(db, group_id, game.id if game else None, since)
    if period is not Period.ALL:
        present = {zone: _span(period, now, zone) for zone in {play.zone for play in found}}
        found = [p for p in found if _span(period, p.created_at, p.zone) == present[p.zone]]
    sizes = sorted({len(play.seats) for play in found})
    spellings: dict[str, list[str]] = {}
    for location, _ in Counter(play.location for play in found if play.location).most_common():
        spellings.setdefault(folded(location), []).append(location)
    if selection.size:
        found = [play for play in found if len(play.seats) == selection.size]
    if selection.location:
        wanted = spellings.get(folded(selection.location), ())
        found = [play for play in found if play.location in wanted]
    away = {each.id for each in everyone if each.put_away and each.id != selection.player_id}
    return Selected(
        found,
        [each for each in everyone if each.id not in away],
        len(away.intersection(seat.player_id for p in found for seat in p.seats)) if away else 0,
        sizes,
        [commonest for commonest, *_ in spellings.values()],
    )


def _span(period: Period, seconds: int, zone: str) -> object:
    """The evening, month or year that a time falls in, where the game was played."""
    moment = clock.local(seconds, zone)
    if period is Period.TONIGHT:
        return (moment - NIGHT_ENDS).date()
    return (moment.year, moment.month) if period is Period.MONTH else moment.year
