"""The steps that run in Pyodide, because bytecode suits only the Python that compiled it."""

import py_compile
import sys
import zipfile
from pathlib import Path

# Tools for programmers, protocols that need sockets, and formats that we never read. All the rest
# ships, used or not: a list of what a trial run imported would lack what a rare path needs.
UNUSED = """
    _pyrepl _pydatetime _pydecimal _pyio antigravity bdb cProfile compileall dbm doctest ftplib
    imaplib mailbox modulefinder multiprocessing optparse pdb pickletools plistlib poplib profile
    pstats pyclbr pydoc smtplib tabnanny this trace unittest wave xmlrpc zipapp
    ctypes email/mime logging/config logging/handlers tarfile wsgiref/handlers
    wsgiref/simple_server wsgiref/validate xml/dom
"""
NO_DOCSTRINGS = 2


def compile_runtime() -> None:
    """Turn /libraries into bytecode, and write the standard library's as /out/stdlib.zip."""
    _compile(Path("/libraries"), NO_DOCSTRINGS)
    sources = Path("/stdlib")
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stock:
        unused = tuple(f"{name}{end}" for name in UNUSED.split() for end in ("/", ".py"))
        names = [name for name in stock.namelist() if not name.startswith(unused)]
        stock.extractall(sources, names)
    _compile(sources, NO_DOCSTRINGS)
    # Not deflated: inflating in WebAssembly would slow every start.
    with zipfile.ZipFile("/out/stdlib.zip", "w") as compiled:
        for path in sorted(path for path in sources.rglob("*") if path.is_file()):
            compiled.writestr(zipfile.ZipInfo(str(path.relative_to(sources))), path.read_bytes())


def compile_app() -> None:
    """Compile /app's templates and code, and write the shell and the static files in /out."""
    sys.path[:0] = ["/app", "/libraries"]
    from assistant.pocket import prebuilt

    prebuilt.write(Path("/out"))
    _compile(Path("/app/assistant"), 0)


def _compile(folder: Path, optimize: int) -> None:
    for source in folder.rglob("*.py"):
        py_compile.compile(
            str(source),
            f"{source}c",
            doraise=True,
            optimize=optimize,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
