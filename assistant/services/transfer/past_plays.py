"""Bringing in past plays: first a plan, which changes nothing, and then the import itself."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from sqlite_utils import Database

from assistant import clock
from assistant.formats.backup import IMPORT, Contents
from assistant.formats.past.plays import PastPlay, PastPlays, Skipped
from assistant.formats.past.records import as_record
from assistant.formats.record import check_players, is_our_id, uid_from
from assistant.games import GAMES
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import folded
from assistant.merging.registers import Register
from assistant.services.copies import deletions
from assistant.services.library import Library
from assistant.services.table.submissions import NO_SUBMISSION
from assistant.services.transfer import imports, recognising
from assistant.services.transfer.recognising import Planned
from assistant.services.transfer.report import Imported
from assistant.store import batches, facts, merged, players
from assistant.store.batches import Batch
from assistant.store.database import Progress
from assistant.store.results import Held

LISTED_IMPORTS = 10


@dataclass(frozen=True)
class Plan:
    plays: list[Planned]
    skipped: list[Skipped]

    @property
    def new(self) -> list[Planned]:
        return [each for each in self.plays if each.verdict == "added"]

    @property
    def corrected(self) -> list[Planned]:
        return [each for each in self.plays if each.verdict == "updated"]


def plan(
    library: Library,
    group_id: int,
    found: PastPlays,
    called: Mapping[str, str],
    zone: str | None = None,
) -> Plan:
    """It may raise more doubts in `found`, and is not to be carried out while one is open.

    `called` has the player for a folded name of the file. An empty one stands for nobody.
    """
    zone, skipped = clock.zone_or_ours(zone), list(found.skipped)
    tomorrow = clock.today(zone) + timedelta(days=1)
    planned: dict[str, Planned] = {}
    alike: Counter[object] = Counter()
    # Whatever its case further down, a new name is spelt as it first was.
    first = {folded(name): name for play in found.plays[::-1] for name in play.names if name}
    called = {**first, **called}
    for play in found.plays:
        game, wall = GAMES[play.game], play.when.wall
        theirs = [seat for seat in play.seats if called.get(folded(seat.name or "")) != ""]
        seats = (s._replace(name=s.name and called.get(folded(s.name), s.name)) for s in theirs)
        ours = replace(play, seats=tuple(seats))
        try:
            check_players(game, ours.names)
            check_players(game, spelt := tuple(seat.name for seat in theirs))
        except Malformed as problem:
            skipped.append(Skipped(play.origin, problem.with_traceback(None)))
            continue
        if ours.winner_outscored:
            ours.remark(Reason.WINNER_OUTSCORED)
        if wall.date() > tomorrow:
            ours.remark(Reason.FUTURE_DATE)
        # Two plays can be alike in every way, so the second of them has another id than the first.
        content = (play.id, recognising.content(game.id, wall, recognising.seats_of(play)))
        alike[content] += 1
        uid = _uid(play, content, alike[content])
        if uid in planned:
            skipped.append(Skipped(play.origin, Problem(Reason.REPEATED_PLAY)))
        else:
            planned[uid] = Planned(ours, game, uid, wall, play.when.offset or zone, spelt)
    plays = list(planned.values())
    recognising.Recogniser(library, group_id, found.doubts).settle(plays)
    return Plan(plays, sorted(skipped, key=lambda each: each.origin.number))


def bring_in(
    library: Library,
    group_id: int,
    plan: Plan,
    name: str,
    progress: Progress | None = None,
    *,
    bring_back: bool = False,
) -> list[Imported]:
    """What became of each play of the plan. `name` is the file's."""
    batch = Batch(secrets.token_hex(8), name, clock.now())
    added = iter(
        store(library, group_id, plan.new, batch=batch, progress=progress, bring_back=bring_back)
    )
    known = [each.here.key for each in plan.plays if each.here]
    library.store.write_each(known, lambda db, key: batches.share(db, batch, key))
    for each in plan.corrected:
        if each.here:
            library.change(each.here.key, NO_SUBMISSION, partial(recognising.corrections, each))
    return [_already(each, each.here) if each.here else next(added) for each in plan.plays]


def store(
    library: Library,
    group_id: int,
    plays: list[Planned],
    *,
    batch: Batch | None = None,
    progress: Progress | None = None,
    bring_back: bool = True,
) -> list[Imported]:
    records = (as_record(p.play, p.game, p.uid, p.played_at, p.zone, p.spelt) for p in plays)
    contents = Contents("plays", plays)
    return imports.take_in(
        library, group_id, contents, records, progress=progress, batch=batch, bring_back=bring_back
    ).games


def latest_imports(library: Library, group_id: int) -> list[Batch]:
    return batches.newest(library.store.db, group_id, LISTED_IMPORTS)


def take_back(library: Library, group_id: int, batch_id: str) -> int:
    """Erase the games that an import added, and the players who have no others. How many games.

    A game stays if another copy had it by itself.
    """
    table_ids, erased = batches.table_ids(library.store.db, group_id, batch_id), []

    def erase(db: Database, table_id: int) -> None:
        facts.put(db, group_id, IMPORT + batch_id, Register().written("taken back"))
        if deletions.is_taken_back(db, group_id, merged.extras(db, table_id).origins):
            batches.erase_table(db, table_id)
            erased.append(table_id)
        else:
            batches.leave(db, table_id)

    library.store.write_each(table_ids, erase)
    with library.store.writing() as db:
        players.purge_seatless(db, group_id)
    if erased:
        library.store.scrub()
    return len(erased)


def _uid(play: PastPlay, content: object, occurrence: int) -> str:
    if is_our_id(play.id):
        return play.id
    return (
        uid_from("past", play.game, play.id) if play.id else uid_from("past", content, occurrence)
    )


def _already(each: Planned, table: Held) -> Imported:
    day = each.wall if each.verdict == "updated" else clock.local(table.created_at, table.zone)
    return Imported(each.verdict, table.game, each.play.names, table.key, f"{day:%Y-%m-%d}")
