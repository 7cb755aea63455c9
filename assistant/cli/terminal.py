"""What the commands share: the terminal's language, the data folder, and one-line failures."""

import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NoReturn

import click

from assistant.games.problems import Problem
from assistant.resources import default_data_folder
from assistant.services.library import Library
from assistant.store.failures import StoreFailure, explained
from assistant.words.language import best_language, language
from assistant.words.voice import explain_file

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_folder,
    metavar="DIR",
    help="The data folder. By default a checkout's instance/, or else your user data folder.",
)


def set_up_terminal() -> None:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of them, and calls its locales Spanish_Mexico and the like.
    system = locale.setlocale(locale.LC_CTYPE).replace("Spanish", "es")
    language.set(best_language([next(filter(None, variables), system)]))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def fail(message: str) -> NoReturn:
    click.echo(f"sobremesa: {message}", err=True)
    sys.exit(1)


@contextmanager
def one_line_failures() -> Iterator[None]:
    try:
        yield
    except StoreFailure as failure:
        fail(f"{failure.params['path']}: {explain_file(failure)}")
    except Problem as problem:
        fail(explain_file(problem))


@contextmanager
def opened(data: Path) -> Iterator[Library]:
    with one_line_failures(), explained(data):
        library = Library(data)
        with closing(library.store):
            yield library
