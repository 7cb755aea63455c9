"""The licences of everything that the site ships, as one text."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution

from assistant.resources import STATIC
from scripts.pocket_build.libraries import PROJECT
from scripts.pocket_build.pyodide import HERE, VERSION

_PREFACE = f"""Sobremesa's pocket edition ships the software below.

Pyodide {VERSION} is unchanged, but for its standard library, which is compiled and trimmed. Its
source is at https://github.com/pyodide/pyodide/tree/{VERSION}. It holds Python, Emscripten's
runtime, and the C libraries named here. SQLite, also among them, is in the public domain.
"""
_LICENCE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)


def text(libraries: Iterable[Distribution]) -> str:
    rule = "=" * 80
    sections = (f"{rule}\n{name}\n{rule}\n\n{body.strip()}\n" for name, body in _all(libraries))
    return "\n\n".join([_PREFACE, *sections])


def _all(libraries: Iterable[Distribution]) -> Iterator[tuple[str, str]]:
    yield "Sobremesa", (PROJECT / "LICENSE").read_text("utf-8")
    for path in sorted(STATIC.glob("vendor/*/LICENSE*")):
        yield path.parent.name, path.read_text("utf-8")
    # Pyodide's package has no licence files, so they are kept here.
    for path in sorted(HERE.glob("licences/*.txt")):
        yield path.stem, path.read_text("utf-8")
    for library in libraries:
        yield f"{library.name} {library.version}", _licence_of(library)


def _licence_of(library: Distribution) -> str:
    files = [file for file in library.files or [] if _LICENCE.match(file.name)]
    if files:
        return "\n\n".join(file.read_text("utf-8") for file in files)
    named = library.metadata.get_all("License-Expression") or library.metadata.get_all("License")
    if not named:
        raise LookupError(f"{library.name} names no licence")
    return f"By {library.metadata['Author']}. Licence: {named[0]}"
