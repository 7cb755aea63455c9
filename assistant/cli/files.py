"""`replay` and `import`."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from assistant.cli.terminal import data_option, fail, one_line_failures, opened
from assistant.formats.kinds import read_any
from assistant.formats.past.dates import ORDERS
from assistant.formats.past.doubts import Answers
from assistant.formats.past.plays import PastPlays
from assistant.games import GAMES
from assistant.games.base import Phase
from assistant.games.problems import Problem
from assistant.games.reasons import Reason
from assistant.games.standings import standings
from assistant.games.values import YEARS
from assistant.services.group import groups
from assistant.services.transfer import imports, names, past_plays, rescue
from assistant.services.transfer.report import NO_TABLE, Imported
from assistant.store.database import Progress
from assistant.store.folder import DATABASE
from assistant.words.language import _
from assistant.words.past_plays import doubts_line, report_lines
from assistant.words.sheets import import_line, other_lines, text_sheet
from assistant.words.voice import Voice, explain_file

_LONG_IMPORT = 50
_CAUSES_IN_A_LINE = 5


def _open(file: str) -> IO[bytes]:
    """Seekable, and open until the command ends."""
    keep = click.get_current_context().with_resource
    try:
        stream: IO[bytes] = keep(click.open_file(file, "rb"))
        if stream.seekable():
            return stream
        copy = keep(TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(stream, copy)
    except OSError as error:
        fail(_("Cannot read %(file)s: %(cause)s", file=repr(file), cause=error.strerror))
    return copy


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a sheet.")
def replay(file: str, as_json: bool) -> None:
    """Print where the game in a record stands. FILE may be - for standard input."""
    with one_line_failures():
        contents = read_any(rescue.as_backup(_open(file)))
    if isinstance(contents, PastPlays):
        fail(_("This file is a list of plays, not one game’s record. Use sobremesa import."))
    if contents.kind != "record":
        fail(_("This file is a backup or a box, not one game’s record. Use sobremesa import."))
    with one_line_failures():
        (record,) = contents.records()
    timeline = record.called
    game, state = timeline.game, timeline.state
    if not as_json:
        click.echo(text_sheet(Voice(timeline)))
        return
    result = standings(game, state)
    status = {
        "game": game.id,
        "players": state.names,
        "phase": state.phase,
        "turn": state.turn if state.phase is Phase.PLAYING else None,
        **game.status(state),
        "totals": [result.score(seat) for seat in range(len(state.names))],
        "places": [result.place(seat) for seat in range(len(state.names))],
    }
    click.echo(json.dumps(status))


@click.command("import")
@click.argument("file")
@click.option("--game", type=click.Choice(list(GAMES)), help="The game of a sheet that names none.")
@click.option("--dates", type=click.Choice(ORDERS), help="The order of day, month and year.")
@click.option("--year", type=click.IntRange(YEARS.low, YEARS.high), help="Of dates that lack one.")
@click.option("--players", metavar="NAME,NAME", help="The columns that are players.")
@click.option(
    "--changed",
    type=click.Choice(["fix", "add"]),
    help="Whether a known game with other scores corrects ours, or is another.",
)
@click.option("--bring-back", is_flag=True, help="Also take the games that were erased here.")
@data_option
def import_file(
    file: str, data: Path, players: str | None, bring_back: bool, **flags: object
) -> None:
    """Store a record, a box, a backup or past plays in the host's group.

    Past plays may be a CSV, an .xlsx workbook, lines from notes or a chat, a BG Stats export or
    BoardGameGeek's plays XML. While anything is in doubt, nothing is stored.
    """
    stream, known = _open(file), _known_names(data)
    said = {flag: [str(value)] for flag, value in flags.items() if value}
    chosen = [name.strip() for name in (players or "").split(",") if name.strip()]
    with one_line_failures():
        contents = read_any(rescue.as_backup(stream), Answers(said, chosen, frozenset(known)))
    if isinstance(contents, PastPlays):
        _import_plays(contents, known, Path(file).name, data, bring_back)
        return
    with opened(data) as library, _progress(contents.count) as show:
        group_id = groups.host(library).id
        report = imports.take_in(library, group_id, contents, progress=show, bring_back=bring_back)
    _tell(report.games, other_lines(report))


def _known_names(data: Path) -> dict[str, str]:
    """No data folder is made for a file that may yet be refused."""
    if not (data / DATABASE).exists():
        return {}
    with opened(data) as library:
        return names.known(library, groups.host(library).id)


def _stop_at_doubts(found: PastPlays) -> None:
    if found.doubts.open:
        fail(_("Nothing was imported. %(cause)s", cause=doubts_line(found)))


def _import_plays(
    found: PastPlays, known: dict[str, str], name: str, data: Path, bring_back: bool
) -> None:
    _stop_at_doubts(found)
    with opened(data) as library, _progress(len(found.plays)) as show:
        group_id = groups.host(library).id
        plan = past_plays.plan(library, group_id, found, known)
        _stop_at_doubts(found)
        games = past_plays.bring_in(library, group_id, plan, name, show, bring_back=bring_back)
    lines = list(report_lines(found, plan))
    if not games and (plan.skipped or not found.other_games):
        lines = [explain_file(Problem(Reason.NO_PLAYER_COLUMNS))] * (not plan.skipped) + lines
        fail(_("Nothing was imported. %(cause)s", cause=" ".join(lines[:_CAUSES_IN_A_LINE])))
    _tell(games, lines)


def _tell(games: Iterable[Imported], the_rest: Iterable[str]) -> None:
    """Standard output has one line for each game that has a table, and nothing else."""
    for game in games:
        no_table = game.verdict in NO_TABLE
        click.echo(import_line(game) + ("" if no_table else f" /t/{game.key}"), err=no_table)
    for line in the_rest:
        click.echo(line, err=True)


@contextmanager
def _progress(games: int) -> Iterator[Progress]:
    with click.progressbar(
        length=games,
        label=_("Reading games"),
        hidden=games < _LONG_IMPORT or not sys.stderr.isatty(),
        show_pos=True,
        file=sys.stderr,
    ) as bar:
        yield lambda done, total: bar.update(games * done // total - bar.pos)
