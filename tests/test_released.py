"""What release 1.0.0 offered is still offered. Additions are fine."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.released.signatures import accepts
from tests.released.surface import surface

TESTS = Path(__file__).parent
RELEASE = TESTS / "fixtures" / "release-1.0.0"
RELEASED = json.loads((RELEASE / "surface.json").read_bytes())


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    names = [name for name in RELEASED["python"] if "." not in name.partition(":")[2]]
    return surface(tmp_path_factory.mktemp("data"), names)


@pytest.mark.parametrize("kind", RELEASED)
def test_all_that_was_released_is_still_offered(today, kind):
    released, offered = RELEASED[kind], today[kind]
    gone = sorted(released.keys() - offered.keys())
    narrowed = [
        f"{name}({parameters}) is now ({offered[name]})"
        for name, parameters in released.items()
        if name in offered and not accepts(offered[name], parameters)
    ]
    assert not gone + narrowed, "\n".join(gone + narrowed)


@pytest.mark.parametrize(
    "new", ["a, b=, *, c=", "a=, b=, *, c=", "a, b=, d=, *, c=, e=", "a, b=, c=, **more"]
)
def test_the_check_allows_an_addition(new):
    assert accepts(new, "a, b=, *, c=")


@pytest.mark.parametrize(
    "new",
    ["a, b=", "a, b, *, c=", "x, b=, *, c=", "a, d=, b=, *, c=", "a, *, b=, c=", "a, b=, *, c=, d"],
    ids=["removed", "now required", "renamed", "moved", "now keyword only", "new and required"],
)
def test_the_check_notices_a_parameter_that_is(new):
    assert not accepts(new, "a, b=, *, c=")


def test_the_third_game_is_as_it_was_released():
    """It stands for a game that someone wrote then, so it must play without being edited."""
    game = TESTS / "third_game"
    digests = {
        path.relative_to(game).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in game.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert digests == json.loads((RELEASE / "third_game.json").read_bytes())
