"""`replay`, `import` and `export`."""

import json
import os
import secrets
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import click

from assistant.cli.terminal import data_option, fail, one_line_failures, opened
from assistant.formats.backup import Contents, read_file, write_box
from assistant.games import GAMES
from assistant.games.standings import standings
from assistant.games.values import Phase
from assistant.services import boxes, exports, groups, imports
from assistant.store.folder import DATABASE
from assistant.words.language import LANGUAGES, _, language
from assistant.words.sheets import box_line, group_csv, import_line, text_sheet
from assistant.words.voice import Voice

_LONG_IMPORT = 50


def _read(file: str) -> Contents:
    with one_line_failures():
        try:
            with click.open_file(file, "rb") as stream:
                return read_file(stream)
        except OSError as error:
            fail(_("Cannot read %(file)s: %(cause)s", file=repr(file), cause=error.strerror))


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a sheet.")
def replay(file: str, as_json: bool) -> None:
    """Print where the game in a record stands. FILE may be - for standard input."""
    contents = _read(file)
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
        "totals": result.totals,
        "places": result.places,
    }
    click.echo(json.dumps(status))


@click.command("import")
@click.argument("file")
@data_option
def import_file(file: str, data: Path) -> None:
    """Store a record, a box or a backup in the host's group."""
    contents = _read(file)
    count = len(contents.games)
    bar = click.progressbar(
        length=count,
        label=_("Reading games"),
        hidden=count < _LONG_IMPORT or not sys.stderr.isatty(),
        show_pos=True,
        file=sys.stderr,
    )
    shown = 0

    def show(done: int, total: int) -> None:
        nonlocal shown
        bar.update(count * done // total - shown)
        shown = count * done // total

    with opened(data) as library, bar:
        report = imports.take_in(library, groups.host(library).id, contents, progress=show)
    for game in report.games:
        click.echo(f"{import_line(game)} /t/{game.key}")
    for box in report.boxes.items():
        # Standard output has one line for each game, and nothing else.
        click.echo(box_line(*box), err=True)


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
