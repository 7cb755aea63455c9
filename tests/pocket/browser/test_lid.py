"""The card in the lid, from one pocket to another."""

from playwright.sync_api import expect

from tests.support import camera
from tests.support.boxes import carnuta_box, code_of
from tests.support.pocket import PATIENCE


def lid_of(phone):
    phone.open("/scan").page.fill("[name=code]", code_of(carnuta_box()))
    phone.tap("See what it holds", "Play")
    return phone.open("/box/carnuta/lid").page


def test_the_apps_own_scanner_reads_it_with_no_server(phone, new_phone):
    friend = new_phone().launch()
    friend.tap("Scan or paste")
    with camera.pointed_at(lid_of(phone)):
        expect(friend.page.locator("#new-cards summary")).to_have_text("80 cards")
    friend.tap("Just score")
    expect(friend.open("/box/carnuta").control("Known cards")).to_contain_text("80 cards")


def test_its_link_serves_a_first_visit_and_a_later_one(phone, new_phone, web):
    link = lid_of(phone).locator("[data-lid]").get_attribute("href")
    web.start()
    stranger = new_phone(new=True)
    cards = stranger.page.locator("#new-cards summary")

    def follow(link, count):
        stranger.page.goto("about:blank")
        stranger.page.goto(link)
        stranger.started().settle()
        expect(cards).to_have_text(f"{count} cards", timeout=PATIENCE)

    # The app remembers its last screen: none, then a preview, then the scanner.
    follow(link, 80)
    follow(f"{link.partition('#')[0]}#{code_of(carnuta_box(3))}", 3)
    expect(stranger.open("/scan").page.locator("#scanned")).to_be_visible()
    follow(link, 80)
    stranger.tap("Play")
    expect(stranger.open("/box/carnuta").control("Known cards")).to_contain_text("80 cards")
