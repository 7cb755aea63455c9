"""The fuller record wins: a game that came from a sheet gives way to the game as it was played."""

from collections import defaultdict
from dataclasses import replace

from sqlite_utils import Database

from assistant.services.copies import deletions
from assistant.services.copies.arrivals import Arrivals
from assistant.services.copies.stored import copy_of
from assistant.services.transfer.recognising import content_of
from assistant.services.transfer.report import Imported
from assistant.store import batches, results, tables
from assistant.store.database import Store


def replace_sheets(store: Store, arrivals: Arrivals) -> list[Imported]:
    """The report, once that is done. Two games of one file are two games."""
    lines = arrivals.report
    in_file = {each.key for each in arrivals.taken}
    days = [each.date for each in arrivals.taken if each.verdict in ("added", "updated")]
    alike, outcomes = defaultdict(list), dict[str, str]()
    for held in (
        results.everything(store.db, arrivals.group_id, (min(days), max(days))) if days else ()
    ):
        if held.status == "finished" and not held.deleted:
            alike[content_of(held)].append(held.key)

    def settle(db: Database, keys: list[str]) -> None:
        rows = [(row, copy_of(db, row)) for key in keys if (row := tables.by_key(db, key))]
        played = [row.key for row, copy in rows if not copy.sheet_length]
        for row, copy in (each for each in rows if each[1].sheet_length):
            if full := next((k for k in played if (k in in_file) != (row.key in in_file)), None):
                played.remove(full)
                outcomes[row.key] = full
                # One that the players have changed since waits in Deleted games.
                if copy.is_bare_sheet:
                    deletions.note(db, row, "replaced")
                    batches.erase_table(db, row.id)
                else:
                    deletions.delete(db, row)

    mixed = [keys for keys in alike.values() if 0 < len(in_file.intersection(keys)) < len(keys)]
    store.write_each(mixed, settle)
    fuller = set(outcomes.values())
    return [
        replace(each, verdict="present", key=outcomes[each.key])
        if each.key in outcomes
        else replace(each, verdict="replaced" if each.key in fuller else each.verdict)
        for each in lines
    ]
