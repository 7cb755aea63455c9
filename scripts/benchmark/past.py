"""600 past plays against a backup of the same games, and against ten times as many."""

import io
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from assistant.formats.kinds import read_any
from assistant.formats.past.plays import PastPlays
from assistant.services.group import groups
from assistant.services.library import Library
from assistant.services.transfer import exports, imports, past_plays
from tests.support import play_files

PLAYS = 600
_RUNS = 3


def run(folder: Path) -> Iterator[str]:
    few, many = play_files.made_up(PLAYS), play_files.made_up(10 * PLAYS)
    _seconds(folder / "source", play_files.bgstats(few))
    library = Library(folder / "source")
    with closing(library.store):
        backup = "".join(exports.backup(library, groups.host(library).id))
    baseline = _typical(folder / "backup", backup)
    yield f"A backup of {PLAYS} games: {baseline:.2f} s"
    for name, write in play_files.FORMATS.items():
        short = _typical(folder / name, write(few))
        long = _seconds(folder / name / "many", write(many))
        yield (
            f"{PLAYS} plays, {name}: {short:.2f} s, {short / baseline:.1f}x the backup. "
            f"Ten times as many: {long:.1f} s, {long / short:.1f}x"
        )


def _typical(folder: Path, text: str) -> float:
    return median(_seconds(folder / str(number), text) for number in range(_RUNS))


def _seconds(folder: Path, text: str) -> float:
    """From the file's bytes to the last game on disk, in a new group."""
    library, file = Library(folder), io.BytesIO(text.encode())
    with closing(library.store):
        group_id, start = groups.host(library).id, time.perf_counter()
        found = read_any(file)
        if isinstance(found, PastPlays):
            plan = past_plays.plan(library, group_id, found, {})
            games = past_plays.bring_in(library, group_id, plan, "")
        else:
            games = imports.take_in(library, group_id, found).games
        elapsed = time.perf_counter() - start
    if sum(game.verdict == "added" for game in games) not in (PLAYS, 10 * PLAYS):
        raise RuntimeError("Some games were not added")
    return elapsed
