"""Installed outside the checkout. These tests need a package index, as any install does."""

import os
import shutil
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from assistant.store.folder import DATABASE
from tests.operations.support import ROOT, posix_only, run
from tests.support.phone import Phone
from tests.support.server import Server
from tests.support.tour.scoring import SUMS
from tests.support.tour.steps import act

pytestmark = posix_only

# Git's variables would point its commands at the checkout, and Python's would let it be imported.
CLEAN = {
    name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHON"))
}
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


class ServerWithDefaultFolder(Server):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._command.remove("--data")
        self._command.remove(str(self.data))


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a clone would hold if the work tree were committed."""
    if not (ROOT / ".git").exists():
        pytest.skip("The install tests need a git checkout.")
    copy = tmp_path_factory.mktemp("repository")
    listed = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    call("git", "init", cwd=copy)
    call("git", "add", ".", cwd=copy)
    call("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Copy", cwd=copy)
    return copy


def wheel(repository, folder):
    call(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, repository, cwd=folder)
    (built,) = folder.glob("sobremesa-*-py3-none-any.whl")
    return built


def git_url(repository, _folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_it_plays_in_spanish_and_keeps_its_data_outside_the_venv(
    source, repository, tmp_path, browser
):
    environment, home, elsewhere = (tmp_path / name for name in ("venv", "home", "elsewhere"))
    venv.create(environment, symlinks=True)
    python, package = environment / "bin/python", source(repository, tmp_path)
    call(*PIP, "--python", python, "install", "--no-compile", package, cwd=tmp_path)
    data = home / ("Library/Application Support" if sys.platform == "darwin" else ".local/share")
    data /= "sobremesa"
    data.parent.mkdir(parents=True)
    elsewhere.mkdir()
    place = {
        "command": [str(environment / "bin/sobremesa")],
        "cwd": elsewhere,
        "env": {"HOME": str(home), "LC_ALL": "es_ES.UTF-8"},
    }

    with ServerWithDefaultFolder(data, **place) as server:
        phone = Phone(browser, server, locale="es-ES").join_host()
        with phone.context:
            phone.seat("carnuta", ["Ana", "Íñigo"])
            table = phone.table
            phone.start("Íñigo")
            phone.tap("Terminar turno")
            expect(phone.heading).to_contain_text("Ana")
            act(phone.open(f"{table}/menu"), "to_scoring")
            phone.cell(0, "day1").focus()
            phone.fill_in([*[5] * 8, *SUMS[:8]])
            expect(phone.heading).to_have_text("Gana Íñigo")
            expect(phone.open("/rules/carnuta?q=sal").page.locator("main")).to_contain_text("sal ")
        assert phone.errors == []

    assert "Escanea" in server.output
    assert "Traceback" not in server.output
    assert {path.parent for path in tmp_path.rglob(DATABASE)} == {data}
    assert {path.parent for path in tmp_path.rglob("secret.key")} == {data}
    assert list(elsewhere.iterdir()) == []
    assert "Íñigo" in run("export", "--csv", **place).stdout
