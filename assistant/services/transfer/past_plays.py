"""Bringing in past plays: first a plan, which changes nothing, and then the import itself."""

import re
import secrets
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from assistant import clock
from assistant.formats.backup import Contents
from assistant.formats.past.dates import Order
from assistant.formats.past.plays import PastPlay, PastPlays, Skipped
from assistant.formats.past.records import as_record
from assistant.formats.past.values import words
from assistant.formats.record import check_players, is_our_id, uid_from
from assistant.games import GAMES
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import folded
from assistant.services.library import Library
from assistant.services.transfer import imports
from assistant.services.transfer.imports import Imported, Verdict
from assistant.store import batches, players, profiles, results
from assistant.store.batches import Batch
from assistant.store.database import Progress
from assistant.store.results import Held

LISTED_IMPORTS = 10
# Years. 26-03-14 is read with the year last, which shows if it was written first.
_LONG_AGO = 3
_SHORT_DATE = re.compile(r"\d\d\W\d\d\W\d\d\b")


@dataclass(frozen=True)
class Answers:
    """What a file cannot say for itself."""

    game: str | None = None
    order: Order | None = None
    zone: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    """The player that a name of the file stands for, by that name in its folded form."""
    not_players: frozenset[str] = frozenset()
    """The folded names that stand for nobody, such as the heading of a column of beers."""


@dataclass
class Planned:
    play: PastPlay
    """With the group's own names."""
    game: AnyGame
    uid: str
    wall: datetime
    zone: str
    here: Held | None = None
    """The table that is this play already."""

    @property
    def played_at(self) -> int:
        return clock.seconds_at(self.wall, self.zone)

    @property
    def verdict(self) -> Verdict:
        if self.here is None:
            return "added"
        if self.here.deleted:
            return "deleted"
        # Not by name, since a player may have been renamed.
        ours = Counter((total, place == 1) for _name, total, place in self.here.seats)
        theirs = Counter((seat.score, seat.won) for seat in self.play.seats)
        if not any(won for _score, won in theirs):
            ours = Counter((total, False) for total, _won in ours.elements())
        return "present" if ours == theirs else "differs"


@dataclass(frozen=True)
class Plan:
    plays: list[Planned]
    skipped: list[Skipped]

    @property
    def new(self) -> list[Planned]:
        return [each for each in self.plays if each.here is None]


@dataclass(frozen=True)
class Match:
    """A name of the file."""

    name: str
    plays: int
    player: str | None
    """The group's player who has that name."""
    alike: str | None
    """Or else the only one who has it but for accents and punctuation."""

    def is_nobody(self, answers: Answers) -> bool:
        return folded(self.name) in answers.not_players

    def stands_for(self, answers: Answers) -> str:
        return answers.names.get(folded(self.name)) or self.player or self.name


def questions(found: PastPlays, answers: Answers) -> list[Problem]:
    """What must be answered before there can be a plan, each with the first play that asks it."""
    asked = []
    if answers.game is None and (play := next((p for p in found.plays if not p.game), None)):
        asked.append(Problem(Reason.WHICH_GAME, origin=play.origin))
    either_way = next((play for play in found.plays if play.when.month_first), None)
    if either_way and not (found.order or answers.order):
        asked.append(Problem(Reason.WHICH_DATES, origin=either_way.origin, when=either_way.when))
    return asked


def player_names(library: Library, group_id: int) -> list[str]:
    return [player.name for player in profiles.of_group(library.store.db, group_id)]


def matches(library: Library, group_id: int, found: PastPlays) -> list[Match]:
    """Those who play most come first."""
    names = [name for play in found.plays for name in play.names if name]
    spelt = {folded(name): name for name in reversed(names)}
    ours = {folded(name): name for name in player_names(library, group_id)}
    alike = defaultdict(list)
    for key, name in ours.items():
        if key not in spelt and words(name):
            alike[words(name)].append(name)
    return [
        Match(spelt[key], plays, ours.get(key), similar[0] if len(similar) == 1 else None)
        for key, plays in Counter(map(folded, names)).most_common()
        for similar in [alike.get(words(key), [])]
    ]


def plan(library: Library, group_id: int, found: PastPlays, answers: Answers) -> Plan:
    if asked := questions(found, answers):
        raise asked[0]
    called = {folded(m.name): m.stands_for(answers) for m in matches(library, group_id, found)}
    zone, skipped = clock.zone_or_ours(answers.zone), list(found.skipped)
    tomorrow = clock.today(zone) + timedelta(days=1)
    planned: dict[str, Planned] = {}
    alike: Counter[object] = Counter()
    for play in found.plays:
        game, wall = (
            GAMES[play.game or answers.game or ""],
            play.when.read(found.order or answers.order),
        )
        seats = (
            seat._replace(name=seat.name and called[folded(seat.name)])
            for seat in play.seats
            if not (seat.name and folded(seat.name) in answers.not_players)
        )
        ours = replace(play, seats=tuple(seats))
        try:
            check_players(game, ours.names)
        except Malformed as problem:
            skipped.append(Skipped(play.origin, problem))
            continue
        if ours.winner_outscored:
            ours.remark(Reason.WINNER_OUTSCORED)
        if wall.date() > tomorrow:
            ours.remark(Reason.FUTURE_DATE)
        elif wall.year < tomorrow.year - _LONG_AGO and _SHORT_DATE.match(play.origin.date):
            ours.remark(Reason.SHORT_YEAR, value=str(wall.year))
        # Two plays can be alike in every way, so the second of them has another id than the first.
        content = (play.id, _content(game.id, wall, _seats(play)))
        alike[content] += 1
        uid = _uid(play, game, content, alike[content])
        if uid in planned:
            skipped.append(Skipped(play.origin, Problem(Reason.REPEATED_PLAY)))
        else:
            planned[uid] = Planned(ours, game, uid, wall, play.when.offset or zone)
    _recognise(planned, results.everything(library.store.db, group_id))
    return Plan(list(planned.values()), sorted(skipped, key=lambda each: each.origin.number))


def bring_in(
    library: Library, group_id: int, plan: Plan, name: str, progress: Progress | None = None
) -> list[Imported]:
    """What became of each play of the plan. `name` is the file's."""
    batch = Batch(secrets.token_hex(8), name, clock.now())
    added = iter(store(library, group_id, plan.new, batch=batch, progress=progress))
    return [_already(each, each.here) if each.here else next(added) for each in plan.plays]


def store(
    library: Library,
    group_id: int,
    plays: list[Planned],
    *,
    batch: Batch | None = None,
    progress: Progress | None = None,
) -> list[Imported]:
    records = (as_record(p.play, p.game, p.uid, p.played_at, p.zone) for p in plays)
    contents = Contents("plays", plays)
    return imports.take_in(
        library, group_id, contents, records, progress=progress, batch=batch
    ).games


def latest_imports(library: Library, group_id: int) -> list[Batch]:
    return batches.newest(library.store.db, group_id, LISTED_IMPORTS)


def take_back(library: Library, group_id: int, batch_id: str) -> int:
    """Erase the games that an import added, and the players who have no others. How many games."""
    table_ids = batches.table_ids(library.store.db, group_id, batch_id)
    library.store.write_each(table_ids, batches.erase_table)
    with library.store.writing() as db:
        players.purge_seatless(db)
    return len(table_ids)


Seat = tuple[str | None, int | None, bool]
"""A folded name, a score, and whether it won."""


def _seats(play: PastPlay) -> Iterator[Seat]:
    return ((seat.name and folded(seat.name), seat.score, seat.won) for seat in play.seats)


def _content(game: str, wall: datetime, seats: Iterable[Seat]) -> tuple[object, ...]:
    """What tells a play from others in any format: its day, and who scored what.

    With no score at all that is too little, so the hour and the winners count too.
    """
    seats = list(seats)
    scored = any(score is not None for _name, score, _won in seats)
    lines = sorted((name or "", str(score), won and not scored) for name, score, won in seats)
    return game, wall.isoformat()[: 10 if scored else 16], tuple(lines)


def _uid(play: PastPlay, game: AnyGame, content: object, occurrence: int) -> str:
    if is_our_id(play.id):
        return play.id
    return uid_from("past", game.id, play.id) if play.id else uid_from("past", content, occurrence)


def _recognise(planned: Mapping[str, Planned], tables: Iterable[Held]) -> None:
    """By its id, or else by its content, which finds it even if it came from another source."""
    unclaimed: defaultdict[object, deque[Held]] = defaultdict(deque)
    for table in tables:
        if table.uid in planned:
            planned[table.uid].here = table
        elif table.status == "finished" and not table.deleted:
            seats = ((name, total, place == 1) for name, total, place in table.seats)
            wall = clock.local(table.created_at, table.zone)
            unclaimed[_content(table.game, wall, seats)].append(table)
    for each in planned.values() if unclaimed else ():
        same = unclaimed.get(_content(each.game.id, each.wall, _seats(each.play)))
        if same and each.here is None:
            each.here = same.popleft()


def _already(each: Planned, table: Held) -> Imported:
    date = f"{clock.local(table.created_at, table.zone):%Y-%m-%d}"
    return Imported(each.verdict, table.game, each.play.names, table.key, date)
