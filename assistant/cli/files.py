"""`replay`, `import` and `export`."""

import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from assistant.cli.terminal import data_option, fail, one_line_failures, opened
from assistant.formats.backup import Contents, write_box
from assistant.formats.kinds import read_any
from assistant.formats.past.dates import ORDERS, Order
from assistant.formats.past.plays import PastPlays
from assistant.games import GAMES
from assistant.games.base import Phase
from assistant.games.standings import standings
from assistant.services.group import boxes, groups
from assistant.services.transfer import exports, imports, past_plays
from assistant.services.transfer.imports import Imported
from assistant.store.database import Progress
from assistant.store.folder import DATABASE
from assistant.words.language import LANGUAGES, _, language
from assistant.words.past_plays import question_line, report_lines
from assistant.words.sheets import box_line, group_csv, import_line, text_sheet
from assistant.words.voice import Voice

_LONG_IMPORT = 50
_CAUSES_IN_A_LINE = 5


def _read(file: str) -> Contents | PastPlays:
    """The file stays open until the command ends."""
    keep = click.get_current_context().with_resource
    with one_line_failures():
        try:
            stream = keep(click.open_file(file, "rb"))
            if stream.seekable():
                return read_any(stream)
            copy = keep(TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(stream, copy)
            return read_any(copy)
        except OSError as error:
            fail(_("Cannot read %(file)s: %(cause)s", file=repr(file), cause=error.strerror))


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a sheet.")
def replay(file: str, as_json: bool) -> None:
    """Print where the game in a record stands. FILE may be - for standard input."""
    contents = _read(file)
    if isinstance(contents, PastPlays):
        fail(_("This file is a list of plays, not one game’s record. Use sobremesa import."))
    if contents.kind != "record":
        fail(_("This file is a backup or a box, not one game’s record. Use sobremesa import."))
    with one_line_failures():
        (record,) = contents.records()
    game, state = record.timeline.game, record.timeline.state
    if not as_json:
        click.echo(text_sheet(Voice(record.timeline)))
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
@click.option(
    "--dates", type=click.Choice(ORDERS), help="Whether 03/04 has the day or the month first."
)
@data_option
def import_file(file: str, data: Path, game: str | None = None, dates: Order | None = None) -> None:
    """Store a record, a box, a backup or past plays in the host's group.

    Past plays may be a CSV, a BG Stats export or BoardGameGeek's plays XML.
    """
    contents = _read(file)
    if isinstance(contents, PastPlays):
        _import_plays(contents, past_plays.Answers(game, dates), Path(file).name, data)
        return
    with opened(data) as library, _progress(len(contents.games)) as show:
        report = imports.take_in(library, groups.host(library).id, contents, progress=show)
    _tell(report.games, (box_line(*box) for box in report.boxes.items()))


def _import_plays(found: PastPlays, answers: past_plays.Answers, name: str, data: Path) -> None:
    if questions := past_plays.questions(found, answers):
        fail(" ".join(map(question_line, questions)))
    with opened(data) as library, _progress(len(found.plays)) as show:
        group_id = groups.host(library).id
        plan = past_plays.plan(library, group_id, found, answers)
        games = past_plays.bring_in(library, group_id, plan, name, show)
    lines = list(report_lines(found, plan))
    if plan.skipped and not games:
        fail(_("Nothing was imported. %(cause)s", cause=" ".join(lines[:_CAUSES_IN_A_LINE])))
    _tell(games, lines)


def _tell(games: Iterable[Imported], the_rest: Iterable[str]) -> None:
    """Standard output has one line for each game, and nothing else."""
    for game in games:
        click.echo(f"{import_line(game)} /t/{game.key}")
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


@click.command()
@click.option("--csv", "as_csv", is_flag=True, help="One row for each player of each result.")
@click.option("--box", type=click.Choice(list(GAMES)), help="Only what is known of this box.")
@click.option("--game", metavar="LINK", help="Only the record of the table with this link.")
@click.option("--language", "code", type=click.Choice(LANGUAGES), help="The spreadsheet's.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="Write to this file, which is replaced only by a whole one.",
)
@data_option
def export(
    as_csv: bool, box: str | None, game: str | None, code: str | None, output: str, data: Path
) -> None:
    """Print the host's group as a JSON backup."""
    if as_csv + bool(box) + bool(game) > 1:
        fail(_("Choose only one of --csv, --box and --game."))
    if not (data / DATABASE).exists():
        fail(_("There is no Sobremesa data in %(folder)s.", folder=data))
    language.set(code or language.get())
    with opened(data) as library:
        group_id = groups.host(library).id
        pieces: Iterable[str]
        if box:
            pieces = [write_box(box, boxes.current(library, group_id, GAMES[box]))]
        elif game:
            table = library.table(game.rpartition("/t/")[2].partition("/")[0])
            pieces = [exports.record_text(library, table.row)]
        else:
            pieces = (group_csv if as_csv else exports.backup)(library, group_id)
        if output == "-":
            _write(pieces, sys.stdout.buffer)
            return
        try:
            _save(pieces, Path(output))
        except OSError as error:
            fail(_("Cannot write %(file)s: %(cause)s", file=repr(output), cause=error.strerror))


def _write(pieces: Iterable[str], stream: IO[bytes]) -> None:
    # As bytes, so that Windows neither recodes them nor doubles the line ends.
    stream.writelines(piece.encode() for piece in pieces)
    stream.flush()


def _save(pieces: Iterable[str], path: Path) -> None:
    """Not with click's atomic files, which replace the old one even after a failure."""
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, never replaced.
        with path.open("wb") as stream:
            _write(pieces, stream)
        return
    path = path.resolve()
    partial = path.with_name(f".sobremesa-{secrets.token_hex(8)}.partial")
    try:
        partial.touch(mode=0o600, exist_ok=False)
        with partial.open("wb") as stream:
            _write(pieces, stream)
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
