"""A phone sleeps, and drops its workers and tabs, all evening."""

import random
import shutil

from playwright.sync_api import expect

from tests.pocket.browser.steps import HOLD_THE_START, ask, begin, moves_in, turns_in
from tests.support.pocket import PATIENCE, StaticHost

ROWS = [f"{sky}{number}" for sky in ("day", "night") for number in range(1, 5)]

# As WebKit does when iOS kills its network process.
CLOSE_THE_FILES = """() => {
  for (const method of ["getSize", "read", "write", "truncate", "flush"]) {
    FileSystemSyncAccessHandle.prototype[method] = () => {
      throw new DOMException("AccessHandle is closed", "InvalidStateError");
    };
  }
}"""


def freeze(phone):
    session = phone.context.new_cdp_session(phone.page)
    session.send("Page.setWebLifecycleState", {"state": "frozen"})
    phone.page.wait_for_timeout(200)
    session.send("Page.setWebLifecycleState", {"state": "active"})
    session.detach()


def end_the_worker(phone):
    with phone.page.expect_worker():
        phone.page.workers[-1].evaluate("void setTimeout(close)")


def close_the_files(phone):
    phone.page.workers[-1].evaluate(CLOSE_THE_FILES)


def drop_the_tab(phone):
    phone.lose_the_tab()
    phone.page.goto(phone.host.url)


def interrupted(phone, seed, pairs):
    """Each pair is a tap before an interruption, and a tap straight after it.

    Mocked: Chromium freezes the page, the worker closes itself, its files throw, or the tab's
    process is killed. No new Python starts until the second tap has been taken. Returns a backup.
    """
    chance = random.Random(seed)
    mishaps = [freeze] * 6 + [end_the_worker, close_the_files, drop_the_tab] * 3
    chance.shuffle(mishaps)
    screen = phone.page.locator(".screen").get_attribute("data-url")
    for mishap, (before, after) in zip(mishaps, pairs, strict=True):
        phone.page.evaluate("hold()")
        before()
        phone.page.wait_for_timeout(chance.choice([0, 0, 10, 30, 100, 700]))
        mishap(phone)
        expect(phone.page.locator(".screen")).to_have_attribute("data-url", screen)
        after()
        phone.page.evaluate("release()")
        expect(phone.started().page.locator("body.unsaved")).to_have_count(0, timeout=PATIENCE)
        expect(phone.page.locator(".halt, .notice, #net:not(:empty)")).to_have_count(0)
    return ask(phone, "data/backup.json")[1]


def held(phone):
    phone.context.add_init_script(HOLD_THE_START)
    phone.page.goto(phone.host.url)
    phone.page.evaluate("release()")
    return phone.started()


def test_15_interruptions_in_mid_turn_lose_and_double_nothing(new_phone):
    phone = begin(held(new_phone()))
    pair = (
        lambda: phone.control("Played a card").click(),
        lambda: phone.control("End turn").click(),
    )
    assert turns_in(interrupted(phone, 1, [pair] * 15)) == ["play_card", "end_turn"] * 15


def test_15_interruptions_in_mid_count_lose_and_double_nothing(new_phone):
    phone = held(new_phone())
    phone.seat("carnuta", ["Ana", "Luis", "Marta", "Pau"], just_score=True)
    cells = [(index // 8, ROWS[index % 8], index % 9 + 1) for index in range(30)]

    def typing(seat, row, points):
        def type_it():
            phone.cell(seat, row).click()
            phone.page.keyboard.type(f"{points}\n")

        return type_it

    taps = [typing(*cell) for cell in cells]
    moves = moves_in(interrupted(phone, 2, zip(taps[::2], taps[1::2], strict=True)))
    scores = [move for move in moves if move["do"] == "score"]
    assert [(move["seat"], move["ingredient"], move["points"]) for move in scores] == cells

    # The copy that is painted before Python has started has the cell that was typed last.
    phone.page.wait_for_timeout(1500)
    drop_the_tab(phone)
    expect(phone.cell(*cells[-1][:2])).to_have_value(str(cells[-1][2]))


def test_a_tap_waits_for_python_and_no_other_site_of_the_origin_sees_it(new_phone, site, tmp_path):
    """Mocked: what a build before 2.0, at another path, had left waiting."""
    phone = begin(new_phone())
    stranger = "out:1:only-a"
    entry = {"key": stranger, "at": 1, "url": "/other/t/abc", "fields": [], "label": "Theirs"}
    phone.page.evaluate("(entry) => localStorage.setItem(entry.key, JSON.stringify(entry))", entry)
    phone.context.add_init_script(HOLD_THE_START)
    phone.page.goto(phone.host.url)
    phone.control("End turn").click()
    expect(phone.page.locator("#waiting")).to_have_text("End turn")
    expect(phone.page.locator("#net")).to_be_hidden()

    # With no listing, it gets no further than its first screen.
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("build.json"))
    neighbour = StaticHost(tmp_path / "site", "/neighbour/")
    neighbour.port = phone.host.port
    with neighbour, phone.context.new_page() as page:
        page.goto(neighbour.url)
        expect(page.locator("#pocket-status")).to_contain_text("The download has stopped")
        assert page.locator("body.unsaved, #waiting li").count() == 0

    phone.page.evaluate("release()")
    expect(phone.started().heading).to_contain_text("Luis")
    assert phone.page.evaluate("(key) => key in localStorage", stranger)
