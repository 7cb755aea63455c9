"""A phone that installed an earlier release updates to this build, and loses nothing."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.pocket_build import pyodide
from scripts.pocket_build.libraries import PROJECT
from tests.pocket.browser.steps import wait_until

RELEASE = "ba002f1"

# Mocked in the old build: a full disk, so that taps wait, and the clock, since it looks for an
# update once an hour and takes none in mid-game.
FULL_DISK = """() => {
  FileSystemSyncAccessHandle.prototype.write = () => {
    throw new DOMException("Full", "QuotaExceededError");
  };
}"""
HOURS_LATER = "() => { const { now } = Date; Date.now = () => now() + 4 * 3600_000 }"
COME_HOME = "(home) => void htmx.ajax('GET', home, { cause: 'link' })"


@pytest.fixture(scope="module")
def released_site():
    """Built by that commit's own code, once, and kept beside Pyodide."""
    kept = pyodide.CACHE.with_name(f"pocket-{RELEASE}")
    if not kept.exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=PROJECT, capture_output=True)
        if archive.returncode:
            pytest.fail(
                f"This test builds commit {RELEASE}, so it needs a full clone: "
                f"try `git fetch --unshallow`. Git said: {archive.stderr.decode()}"
            )
        with tempfile.TemporaryDirectory(dir=kept.parent) as source:
            subprocess.run(["tar", "-x"], input=archive.stdout, cwd=source, check=True)
            build = [sys.executable, "-m", "scripts.pocket_build", "site"]
            subprocess.run(build, cwd=source, check=True)
            # Another run may have been first.
            with suppress(OSError):
                Path(source, "site").rename(kept)
    return kept


class OldScreens:
    """That release's screens, whose words and markup no longer change."""

    def __init__(self, page):
        self.page = page

    def tap(self, selector):
        self.page.locator(selector).first.click()
        expect(self.page.locator("body.unsaved:not(.offline), .htmx-request")).to_have_count(0)

    def seat(self, link, names):
        self.tap(link)
        for index, name in enumerate(names):
            self.page.locator("[name=name]").nth(index).fill(name)
        self.tap(".dock .main")

    def type(self, digits):
        for digit in digits:
            self.tap(f'[data-key="{digit}"]')
            self.tap("#next")

    def home(self):
        self.tap("[aria-label=Home]")


def test_games_and_waiting_taps_come_through_the_update(
    new_phone, web, site, released_site, sobremesa, tmp_path
):
    web.site = released_site
    with web:
        phone = new_phone(new=True).launch()
    old = OldScreens(phone.page)
    old.seat(".cover.gatitos a:text('Just score')", ["Íñigo", "Zoe"])
    old.type("5031")
    expect(phone.heading).to_have_text("Íñigo wins")
    finished = phone.table
    old.home()
    old.seat(".cover.carnuta a:text('Just score')", ["Pau", "Eva"])
    old.home()
    old.seat(".cover.carnuta a:text('Play')", ["Ana", "Luis", "Marta"])
    old.tap("button:has-text('Ana')")
    playing = phone.table

    phone.page.workers[0].evaluate(FULL_DISK)
    old.tap("button:has-text('Played a card')")
    old.tap("button:has-text('End turn')")
    old.home()
    old.tap("main a:has-text('Pau')")
    old.type("7")
    old.home()
    expect(phone.page.locator("#waiting li")).to_have_count(3)

    def has_updated():
        if json.loads(phone.page.locator("#build").text_content())["id"] == new_build:
            return True
        # It switches on coming home, unless a waiting tap is being tried just then.
        phone.page.evaluate(COME_HOME, web.path)
        phone.page.wait_for_timeout(700)
        return False

    new_build = json.loads((site / "build.json").read_text())["id"]
    web.site = site
    with web:
        for thread in (phone.page, *phone.page.workers):
            thread.evaluate(HOURS_LATER)
        phone.page.evaluate("dispatchEvent(new Event('online'))")
        wait_until(has_updated)
    phone.started().settle()
    expect(phone.page.locator("#waiting li")).to_have_count(0)
    expect(phone.open(playing).heading).to_contain_text("Luis")
    expect(phone.open(finished).heading).to_contain_text("Íñigo")

    data = phone.take_out_data(tmp_path / "taken").parent
    games = json.loads(sobremesa("export", "--data", data).stdout)["games"]
    moves = {game["players"][0]: game["moves"] for game in games}
    assert [move["do"] for move in moves["Ana"]] == ["start", "play_card", "end_turn"]
    assert [move["points"] for move in moves["Pau"] if move["do"] == "score"] == [7]
