"""The Python libraries that ship. They are this environment's own: those that the tests ran on."""

import shutil
import tomllib
from collections.abc import Iterable
from importlib.metadata import Distribution, PackagePath, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from assistant.words.language import LANGUAGES
from scripts.pocket_build.pyodide import PYTHON

PROJECT = Path(__file__).parents[2]
_FOR_A_SERVER = {"ifaddr", "limits", "waitress"}
_FOR_SQLITE_UTILS_COMMAND = {"click-default-group", "pip"}
NOT_ON_A_PHONE = _FOR_A_SERVER | _FOR_SQLITE_UTILS_COMMAND
# Babel falls back on the first two.
LOCALES = {"root", "en_US_POSIX", "en_US", *LANGUAGES}

_PHONE = {
    "python_full_version": PYTHON,
    "python_version": PYTHON.rpartition(".")[0],
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "os_name": "posix",
    "extra": "",
}
# Compiled modules are only speed-ups here: each has a twin in Python.
_USELESS = {".so", ".pyd", ".pyc", ".pyi", ".c", ".typed", ".po", ".pot", ".mo", ".zi"}
# The libraries' own commands, and Werkzeug's debugger.
_TOOLS = ("babel/messages/frontend", "click/testing", "sqlite_utils/cli", "werkzeug/debug/")


def needed() -> list[Distribution]:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    found: dict[str, Distribution] = {}
    wanted = list(project["dependencies"])
    while wanted:
        requirement = Requirement(wanted.pop())
        name = canonicalize_name(requirement.name)
        applies = requirement.marker is None or requirement.marker.evaluate(_PHONE)
        if applies and name not in found and name not in NOT_ON_A_PHONE:
            found[name] = distribution(name)
            wanted += found[name].requires or []
    return [found[name] for name in sorted(found)]


def copy(libraries: Iterable[Distribution], folder: Path) -> None:
    for library in libraries:
        for file in filter(_ships, library.files or []):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.locate(), folder / file)


def _ships(file: PackagePath) -> bool:
    if file.parts[0].endswith(".dist-info"):
        # Some libraries ask for their own version.
        return file.name == "METADATA"
    if file.parent.name == "locale-data":
        return file.stem in LOCALES
    return file.suffix not in _USELESS and not file.as_posix().startswith(("../", *_TOOLS))
