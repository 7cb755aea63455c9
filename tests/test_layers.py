"""Dependencies point one way, and the engine is pure."""

import ast
import re
from pathlib import Path

import pytest

from assistant.games import GAMES

PACKAGE = Path(__file__).parents[1] / "assistant"
# A layer may import itself and those before it.
LAYERS = [
    "games",
    "resources",
    "rulebook",
    "clock",
    "codec",
    "stepwise",
    "merging",
    "formats",
    "store",
    "services",
    "words",
    "web",
    "pocket",
    "cli",
    "__main__",
]
PURE = {
    "abc",
    "collections",
    "dataclasses",
    "enum",
    "functools",
    "itertools",
    "math",
    "re",
    "typing",
    "unicodedata",
}
FILES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would hide from these tests"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def layer(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def test_no_layer_imports_one_above_it():
    for path in FILES:
        for top, *rest in imports(path):
            if top == "assistant":
                assert LAYERS.index(rest[0]) <= LAYERS.index(layer(path)), path


def test_the_engine_has_no_web_database_clock_or_chance():
    used = {name[0] for path in FILES if layer(path) == "games" for name in imports(path)}
    assert used - PURE == {"assistant"}


def test_nor_has_the_merge():
    used = {tuple(name) for path in FILES if layer(path) == "merging" for name in imports(path)}
    assert {name[0] for name in used} - PURE == {"assistant", "hashlib", "json"}
    assert {name[1] for name in used if name[0] == "assistant"} == {"games", "codec", "merging"}


@pytest.mark.parametrize(
    ("pattern", "homes"),
    [(r"\.execute(many)?\(|import sqlite3", {"store"}), (r"from flask", {"web", "pocket"})],
)
def test_sql_and_flask_each_stay_in_their_layer(pattern, homes):
    assert {layer(path) for path in FILES if re.search(pattern, path.read_text("utf-8"))} == homes


@pytest.mark.parametrize("game", GAMES)
def test_only_the_registry_and_its_own_panels_import_a_game(game):
    importers = {
        path
        for path in FILES
        if game not in (path.parent.name, path.stem)
        and ["assistant", "games", game] in [n[:3] for n in imports(path)]
    }
    assert importers == {PACKAGE / "games" / "__init__.py"}
