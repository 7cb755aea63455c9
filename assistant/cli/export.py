"""`export`."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import click

from assistant.cli.terminal import data_option, fail, opened
from assistant.formats.backup import write_box
from assistant.games import GAMES
from assistant.services.group import boxes, groups
from assistant.services.transfer import exports
from assistant.store.folder import DATABASE
from assistant.words.language import LANGUAGES, _, language
from assistant.words.sheets import group_csv

_GROUPS_LISTED = 5


@click.command()
@click.option("--csv", "as_csv", is_flag=True, help="One row for each player of each result.")
@click.option("--box", type=click.Choice(list(GAMES)), help="Only what is known of this box.")
@click.option("--game", metavar="LINK", help="Only the record of the table with this link.")
@click.option("--group", type=click.IntRange(1, 10**15), help="A visitor’s group, by its number.")
@click.option("--language", "code", type=click.Choice(LANGUAGES), help="The spreadsheet's.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="Write to this file, which is replaced only by a whole one.",
)
@data_option
def export(
    as_csv: bool,
    box: str | None,
    game: str | None,
    group: int | None,
    code: str | None,
    output: str,
    data: Path,
) -> None:
    """Print the host's group as a JSON backup."""
    if as_csv + bool(box) + bool(game) > 1:
        fail(_("Choose only one of --csv, --box and --game."))
    if not (data / DATABASE).exists():
        fail(_("There is no Sobremesa data in %(folder)s.", folder=data))
    language.set(code or language.get())
    with _writable(data) as folder, opened(folder) as library:
        group_id, visitors = group or groups.host(library).id, groups.of_visitors(library)
        if group and group not in visitors:
            fail(_("No visitor’s group with games has the number %(number)s.", number=group))
        if visitors and not (group or box or game):
            click.echo(_left_behind(visitors), err=True)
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


@contextmanager
def _writable(data: Path) -> Iterator[Path]:
    """SQLite cannot open its log in a read-only folder, so a copy is read instead."""
    if os.access(data, os.W_OK) and os.access(data / DATABASE, os.W_OK):
        yield data
        return
    with TemporaryDirectory() as scratch:
        for name in (DATABASE, f"{DATABASE}-wal"):
            try:
                if (data / name).exists():
                    shutil.copyfile(data / name, Path(scratch) / name)
            except OSError as error:
                fail(_("Cannot read %(file)s: %(cause)s", file=data / name, cause=error.strerror))
        yield Path(scratch)


def _left_behind(visitors: dict[int, int]) -> str:
    latest = islice(visitors.items(), _GROUPS_LISTED)
    return _(
        "Games played without your group’s link are not in this export: %(number)s. "
        "Export them with: %(options)s.",
        number=sum(visitors.values()),
        options=", ".join(f"--group {group} ({games})" for group, games in latest),
    )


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
