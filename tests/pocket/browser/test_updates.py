"""From the build that is installed to a second one, whose database has a new column."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from scripts.pocket_build.libraries import PROJECT
from tests.pocket.browser.steps import wait_until
from tests.support.pocket import PATIENCE

MIGRATION = """

@migrations()
def shout(db: Database) -> None:
    db.execute("ALTER TABLE players ADD COLUMN shouted TEXT CHECK (shouted != 'TROUBLE')")
    db.execute("UPDATE players SET shouted = upper(name)")
"""


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture(scope="module")
def second_site(site, tmp_path_factory):
    source = tmp_path_factory.mktemp("second")
    for name in ("assistant", "scripts", "static", "templates"):
        shutil.copytree(PROJECT / name, source / name)
    for name in ("LICENSE", "pyproject.toml"):
        shutil.copy(PROJECT / name, source)
    for name, addition in (
        ("assistant/store/migrations.py", MIGRATION),
        ("static/pocket/pocket.css", "html { --build: second }"),
    ):
        with (source / name).open("a") as file:
            file.write(addition)
    # Over the first, as an owner would.
    shutil.copytree(site, source / "site")
    subprocess.run([sys.executable, "-m", "scripts.pocket_build", "site"], cwd=source, check=True)
    return source / "site"


def is_second(phone):
    return phone.page.evaluate("!!getComputedStyle(document.body).getPropertyValue('--build')")


def wait_for_note(phone, name):
    """Downloading an update, or giving up on one, shows nowhere on the screen."""
    noted = """(name) => Object.entries(localStorage)
      .some(([key, value]) => key.endsWith(name) && value !== "null")"""
    wait_until(lambda: phone.page.evaluate(noted, name))


def test_an_update_comes_whole_after_the_game_and_migrates_it(phone, web, second_site, tmp_path):
    web.site = shutil.copytree(second_site, tmp_path / "half-published")
    files = json.loads((second_site / "build.json").read_text())["files"]
    last = next(file for file in files if file["path"].endswith("app.pack"))["parts"][-1]["path"]
    (web.site / last).unlink()
    web.start()
    phone.launch()
    wait_until(lambda: web.path + last in web.asked)

    phone.open_sheet("gatitos", ["Ana", "Luis"])
    phone.fill_in([5, 0])
    web.site = second_site
    wait_for_note(phone.launch(), "next")
    assert not is_second(phone)
    # A forced reload takes the page from the site, which has the second build.
    with phone.page.expect_event("framenavigated"):
        phone.context.new_cdp_session(phone.page).send("Page.reload", {"ignoreCache": True})
    assert web.path in web.asked
    assert not is_second(phone.started())
    web.stop()
    runtime = [p["path"] for f in files if f["path"].endswith(".wasm") for p in f["parts"]]
    assert not any(web.path + part in web.asked for part in runtime)
    phone.tap("Home", "Back to your game")
    assert not is_second(phone)

    phone.cell(1, "diners").tap()
    phone.fill_in([3, 1])
    phone.control("Home").click()
    status = phone.page.locator("#pocket-status")
    expect(status).to_have_text("Sobremesa has been updated.", timeout=PATIENCE)
    assert is_second(phone)
    expect(phone.page.locator("main")).to_contain_text("Ana")
    phone.tap("Our group", "Export and import", "Automatic copies", "Before an update · 1 game")
    with closing(sqlite3.connect(phone.take_out_data(tmp_path / "data"))) as db:
        assert sorted(db.execute("SELECT shouted FROM players")) == [("ANA",), ("LUIS",)]

    # With a connection again, the first build's files are dropped.
    web.start()
    phone.launch()
    packs = """async () => (await (await caches.open((await caches.keys())[0])).keys())
      .filter(({ url }) => url.endsWith("app.pack")).length"""
    wait_until(lambda: phone.page.evaluate(packs) == 1)


def test_a_build_that_cannot_start_gives_way_to_the_old_one(phone, web, second_site):
    phone.launch().open_sheet("gatitos", ["Ana", "Trouble"])
    phone.fill_in([5, 0, 3, 1])
    phone.tap("Home")
    web.site = second_site
    web.start()
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    wait_for_note(phone, "broken")
    wait_until(lambda: not is_second(phone))
    phone.started().tap("Trouble")
    expect(phone.heading).to_have_text("Ana wins")
    assert not is_second(phone)
