"""Three phones through a whole evening."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import guest_of
from tests.support.measures import axe_violations, clipped, small_targets

NAMES = ["Ana", "Luis", "Marta"]


def score(phones, row, points, winner):
    """Each types into the cell that has the cursor, which must be its own player's."""
    for phone, name, typed in zip(phones, NAMES, points, strict=True):
        cursor = phone.page.locator("#sheet input:focus")
        expect(cursor).to_have_id(f"c-{row(name)}")
        expect(phone.page.locator("#who")).to_have_count(0)
        phone.fill_in([typed])
    phones[0].tap("See who won")
    phones[0].press(phones[0].page.locator(".notice [name=act]"))
    for phone in phones:
        expect(phone.heading).to_have_text(f"{winner} wins")


def follow(phone, offer):
    expect(phone.page.locator(".main")).to_have_text(offer)
    phone.tap(offer)


def start_from_home(phone, game, names):
    phone.tap("Home")
    phone.press(phone.page.locator(f".cover.{game} a").nth(1))
    expect(phone.page.get_by_role("switch", name="Bring the other phones along")).to_be_checked()
    phone.tap(*names, within=".chips")
    phone.press(phone.page.locator(".dock .main"))
    phone.to_sheet()


def test_three_phones_play_carnuta_gatitos_and_carnuta_after_one_scan(phone, new_phone):
    phone.seat("carnuta", NAMES, just_score=True)
    expect(phone.page.locator("#who")).to_have_count(0)
    phones = ana, luis, marta = phone, guest_of(phone, new_phone), guest_of(phone, new_phone)
    for each, name in zip(phones, NAMES, strict=True):
        each.tap(name, within="#who")
    score(phones, lambda name: f"{NAMES.index(name)}-day1", [30, 20, 10], "Ana")

    # Luis is the first to want more, and Marta has wandered off to the home page.
    luis.tap("Play again")
    expect(luis.heading).to_have_text("Waiting for the next game")
    marta.tap("Home")
    reseated = NAMES[::-1]
    start_from_home(ana, "gatitos", reseated)
    marta.page.get_by_role("link", name="A game is on").click()
    expect(luis.page).to_have_url(ana.page.url)
    score(phones, lambda name: f"{reseated.index(name)}-diners", [3, 9, 5], "Luis")

    start_from_home(ana, "carnuta", NAMES)
    for guest in (luis, marta):
        follow(guest, "Go to Carnuta")
    score(phones, lambda name: f"{NAMES.index(name)}-day1", [10, 40, 20], "Luis")
    for each in phones:
        tally = ["Tonight: 3 games", "Luis 2 wins", "Ana 1 win", "Marta 0 wins"]
        expect(each.page.locator("#tally :is(h2, li)")).to_have_text(tally)

    ana.tap("Play again")
    for guest in (luis, marta):
        follow(guest, "Play again: go to the table")
        expect(guest.page).to_have_url(ana.page.url)
    ana.open("/history")
    expect(ana.page.locator('a[href^="/t/"]')).to_have_count(4)


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("es-ES", "dark")])
def test_the_evenings_screens_fit_a_small_phone(new_phone, locale, scheme):
    small = {"viewport": {"width": 360, "height": 560}, "locale": locale, "color_scheme": scheme}
    host, guest = new_phone(**small).join_host(), new_phone(**small, reduced_motion="reduce")

    def check(phone, selector):
        expect(phone.page.locator(selector)).to_be_visible()
        assert axe_violations(phone.page) + small_targets(phone.page) + clipped(phone.page) == []

    def finish():
        host.press(host.page.locator("#result"))
        host.press(host.page.locator(".notice [name=act]").first)

    host.seat("carnuta", [*NAMES, "María Fernanda"], just_score=True)
    check(guest.open(host.table), "#who")
    # The question is in nobody's way.
    guest.fill_in([7])
    expect(guest.page.locator("#sheet input:focus")).to_be_in_viewport(ratio=0.9)
    guest.press(guest.page.locator("#who .tool"))
    expect(guest.page.locator("#who")).to_have_count(0)
    expect(host.totals().first).to_have_text("7")
    finish()
    guest.press(guest.page.locator("#s-finished .main"))
    check(guest, "#s-next")
    host.press(host.page.locator(".main"))
    expect(guest.page.locator("#sheet")).to_be_visible()
    finish()
    check(guest, "#tally")
    check(host.open("/new/gatitos?score=1"), ".invite")
    host.press(host.page.locator("[name=count]").first)
    check(guest, ".on")
    unfinished = host.table
    check(guest.open("/"), ".resume:first-child")
    host.open("/new/carnuta").press(host.page.locator("[name=count]").first)
    check(guest.open(unfinished), "#moved-on")
