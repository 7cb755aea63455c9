"""Getting Pyodide from npm, and running its Python in Node."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from click import ClickException

# static/pocket/worker/emscripten.js depends on this very build. So do the texts in licences/.
VERSION = "314.0.8"
PYTHON = "3.14.2"

HERE = Path(__file__).parent
CACHE = Path(sys.prefix) / f"pyodide-{VERSION}"


def package() -> Path:
    """Its folder, in the virtual environment. It is installed at first use."""
    if not CACHE.exists():
        with tempfile.TemporaryDirectory(dir=CACHE.parent) as scratch:
            fresh = Path(scratch) / "pyodide"
            options = ["--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
            _run("npm", ["install", "--prefix", fresh, *options, f"pyodide@{VERSION}"])
            # Another build may have been first.
            with suppress(OSError):
                fresh.rename(CACHE)
    return CACHE / "node_modules" / "pyodide"


def run(function: str, stdlib: Path | None = None, **folders: Path) -> None:
    """Call a function of `inside.py`. Each folder appears there under its name, as /NAME."""
    mounts = [f"/{name}={folder}" for name, folder in folders.items()]
    stdlib = stdlib or package() / "python_stdlib.zip"
    _run("node", [HERE / "run.mjs", package(), stdlib, HERE / "inside.py", function, *mounts])


def _run(program: str, arguments: Sequence[str | Path]) -> None:
    found = shutil.which(program)
    if not found:
        raise ClickException(
            f"The build needs {program}, which comes with Node.js 18 or later: https://nodejs.org/"
        )
    done = subprocess.run([found, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        raise ClickException(f"{program} failed:\n{done.stdout}{done.stderr}")
