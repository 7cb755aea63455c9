"""The fuller record wins: a game that came from a sheet gives way to a fuller copy of it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sqlite_utils import Database

from assistant.merging.games import Copy, origins_of
from assistant.services.copies import deletions
from assistant.services.copies.arrivals import Arrivals
from assistant.services.copies.stored import copy_of
from assistant.services.table.table import outcome
from assistant.services.transfer.recognising import content_of
from assistant.services.transfer.report import Imported
from assistant.stepwise import Work
from assistant.store import batches, merged, results, tables
from assistant.store.database import Store
from assistant.store.tables import TableRow


def replace_sheets(store: Store, arrivals: Arrivals, seconds: float | None) -> Work[list[Imported]]:
    """The report, once that is done. Two games of one file are two games."""
    in_file, outcomes = {each.key for each in arrivals.taken}, dict[str, str]()

    def settle(db: Database, keys: list[str]) -> None:
        rows = [(row, copy_of(db, row)) for key in keys if (row := tables.by_key(db, key))]
        # The players have brought such a one back, so to them it is another game.
        rows = [each for each in rows if not deletions.fate_of(db, *each).versions]
        rows.sort(key=lambda each: _fullness(each[1]), reverse=True)
        while rows:
            row, full = rows.pop(0)
            others = (each for each in rows if (each[0].key in in_file) != (row.key in in_file))
            if thin := next((each for each in others if _gives_way(each[1], full)), None):
                rows.remove(thin)
                outcomes[thin[0].key] = row.key
                _replace(db, *thin, full)
                merged.set_origins(db, row.id, " ".join(sorted(origins_of(full, thin[1]))))

    alike = yield from _alike(store.db, arrivals.group_id, {each.date for each in arrivals.taken})
    mixed = [keys for keys in alike if 0 < len(in_file.intersection(keys)) < len(keys)]
    yield from store.writing_each(mixed, settle, seconds=seconds)
    fuller = set(outcomes.values())
    return [
        replace(each, verdict="present", key=outcomes[each.key])
        if each.key in outcomes
        else replace(each, verdict="replaced" if each.key in fuller else each.verdict)
        for each in arrivals.report
    ]


def _alike(db: Database, group_id: int, days: set[str]) -> Work[Iterable[list[str]]]:
    """The keys of the finished games of about those days, by their day, players and totals."""
    found, seen = defaultdict(list), set()
    for day in sorted(days):
        for held in results.everything(db, group_id, (day, day)):
            if held.status == "finished" and not held.deleted and held.key not in seen:
                found[content_of(held)].append(held.key)
                seen.add(held.key)
        yield
    return found.values()


def _fullness(copy: Copy) -> tuple[bool, int, str]:
    """It never changes, so no two copies can each drop the game that the other keeps."""
    return not copy.sheet_length, copy.sheet_length, copy.uid


def _gives_way(thin: Copy, full: Copy) -> bool:
    """Two lines may be alike in one sheet, or for want of scores. Those are two games."""
    if not (thin.sheet_length and full.sheet_length):
        return bool(thin.sheet_length)
    is_scored = all(each.total is not None for each in outcome(thin.timeline).seats)
    return is_scored and thin.origins.isdisjoint(full.origins)


def _replace(db: Database, row: TableRow, thin: Copy, full: Copy) -> None:
    """One that has more to say, or may be a game of its own, waits in Deleted games."""
    ours, theirs = thin.timeline.state, full.timeline.state
    is_covered = ours.note in theirs.note and ours.location in theirs.location
    if thin.is_bare_sheet and is_covered and (thin.origins or not full.sheet_length):
        deletions.note(db, row, "replaced")
        batches.erase_table(db, row.id)
    else:
        deletions.delete(db, row)
