"""Typed totals and the ways to score, as a thumb meets them."""

import pytest
from playwright.sync_api import expect

SMALL = {"width": 360, "height": 560}


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_the_sheet_shows_every_way_to_score_without_scrolling(phone, game):
    phone.page.set_viewport_size(SMALL)
    phone.open_sheet(game, ["Ana", "Luis", "Marta", "Pau"])
    for way in ("Tap the cards", "Everyone counts their own"):
        expect(phone.control(way)).to_be_in_viewport(ratio=1)


def test_a_total_is_changed_or_given_up_only_by_saying_so(phone):
    phone.seat("gatitos", ["Ana", "Luis"], just_score=True)
    phone.card_keys("key=4")
    phone.tap("I know my total")
    phone.page.keyboard.type("13\n")
    expect(phone.heading).to_have_text("Luis’s cards")
    phone.tap("Ana’s cards")
    phone.page.get_by_label("Change my total").fill("15")
    phone.tap("Done", "Ana’s cards")
    expect(phone.page.locator(".own-total")).to_have_text("15 points")
    phone.tap("Start again, and tap all my cards")
    phone.card_keys("key=6")
    expect(phone.page.locator(".board:visible .score")).to_have_text("10")


def test_the_sheet_asks_before_a_cell_ends_a_total(sheet):
    sheet.send("set_total", seat=0, points=20)
    sheet.cell(0, "day1").focus()
    sheet.fill_in(["12"])
    expect(sheet.notices).to_contain_text("typed total of 20")
    expect(sheet.totals().first).to_have_text("20")
    sheet.tap("Take the total away")
    expect(sheet.totals().first).to_have_text("12")
    expect(sheet.notices).to_have_count(0)
    expect(sheet.page.locator("#sheet [aria-invalid]")).to_have_count(0)
