"""Counting by cards, in both games."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import moves
from tests.support.counting import EVENINGS, count_potion


def score(phone, evening):
    """From the first player's empty piles to the winner. The number of taps."""
    record, totals = evening["record"], evening["expect"]["totals"]
    phone.taps = 0
    for seat, name in enumerate(record["players"]):
        expect(phone.heading).to_have_text(f"{name}’s cards")
        count_potion(phone, record, seat)
        phone.press(phone.page.locator(".dock .main:visible"))
    assert not set(map(str, totals)) & set(phone.page.inner_text("main").split())
    phone.tap("See who won")
    expect(phone.heading).to_have_text(f"{record['players'][totals.index(max(totals))]} wins")
    expect(phone.page.locator(".ranking .score")).to_have_text(list(map(str, sorted(totals)[::-1])))
    return phone.taps


def test_four_players_cards_take_135_taps_and_110_the_next_evening(phone):
    phone.seat("carnuta", EVENINGS[0]["record"]["players"], just_score=True)
    phone.tap("Tap the cards", "Skip")
    first = score(phone, EVENINGS[0])
    phone.tap("Play again")
    second = score(phone, EVENINGS[1])
    print("taps:", first, second)
    assert (first <= 135, second <= 110) == (True, True), (first, second)


@pytest.fixture
def piles(sheet):
    sheet.tap("Tap the cards", "Skip")
    return sheet


def so_far(phone):
    return phone.page.locator(".so-far b")


def said(phone):
    return phone.page.locator(".board .piece:visible .said")


def other_number(phone, points):
    phone.tap("Other")
    phone.page.keyboard.type(f"{points}\n")


def test_no_tap_is_ignored_in_whatever_order_it_comes(piles):
    guide = piles.page.locator("#guide")
    piles.card_keys("double", "key=3")
    expect(said(piles)).to_have_text(["3 points, double"])
    expect(guide).to_contain_text("tap the pile")
    piles.tap("Done · Luis next")
    expect(piles.heading).to_have_text("Ana’s cards")
    # The second Double is for the next card, whose picture comes before its number.
    piles.card_keys("pile=day2", "double", "per=day2")
    expect(said(piles)).to_have_text(["3 points, double", "? for each Triangle, double"])
    expect(guide).to_contain_text("tap the number")
    piles.card_keys("key=2")
    expect(piles.page.locator(".piece.open")).to_contain_text("Triangle: 4 in the potion")
    expect(so_far(piles)).to_have_text("11 points")


def test_odd_points_a_set_that_repeats_and_taking_a_card_off(piles):
    piles.card_keys("pile=day1")
    other_number(piles, 12)
    other_number(piles, -3)
    piles.card_keys("key=5", "per=day1", "per=day1", "per=night4", "delete", "add=salt")
    # Three cards and a salt are two pairs.
    expect(so_far(piles)).to_have_text(f"{12 - 3 + 2 * 5} points")
    piles.press(piles.page.locator(".piece:visible", has_text="12 points").get_by_label("Remove"))
    expect(so_far(piles)).to_have_text(f"{-3 + 5} points")
    piles.page.reload()
    piles.card_keys("delete")
    expect(said(piles)).to_have_text(["-3 points", "5 for each set of Circle + Circle"])


def test_a_typed_cell_overrides_the_cards_until_it_is_cleared(piles):
    piles.card_keys("pile=day1", "key=2", "per=day2", "pile=day2", "key=3", "double")
    piles.tap("Type the points")
    piles.cell(0, "day1").tap()
    piles.keys("9")
    expect(piles.totals()).to_have_text(["12", "0"])
    struck_out = "mark => getComputedStyle(mark, '::after').content"
    assert piles.page.locator(".over").evaluate(struck_out) == '"4"'
    piles.keys("⌫")
    expect(piles.totals()).to_have_text(["7", "0"])


def test_no_key_waits_for_the_network_and_the_keypad_never_moves(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560}).join_host()
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    phone.tap("Tap the cards", "Skip")
    keys = phone.page.locator("#card-keys")
    where = keys.bounding_box()
    phone.context.set_offline(True)
    phone.card_keys("pile=day1", "key=2", "per=day1", "key=3", "add=salt")
    expect(said(phone)).to_have_text(["2 for each Circle", "3 points", "Salt"])
    expect(phone.page.locator(".so-far")).to_have_css("opacity", "0")
    phone.page.locator(".dock .main:visible").tap()
    expect(phone.heading).to_have_text("Luis’s cards")
    phone.card_keys("pile=day1", "key=7")
    expect(phone.page.locator("#net")).to_be_visible()
    assert keys.bounding_box() == where
    phone.context.set_offline(False)
    expect(so_far(phone)).to_have_text("7 points")
    phone.tap("Done", "See who won")
    expect(phone.page.locator(".ranking .score")).to_have_text(["9", "7"])
    assert moves(phone).count("add_card") == 3


def test_cards_are_entered_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False).join_host()
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    phone.tap("Tap the cards", "Skip", "Circle")
    phone.tap("2", "Circle", within="main")
    phone.tap("Add the card", "Salt", "Circle")
    expect(so_far(phone)).to_have_text("4 points")


def test_eight_pictures_name_the_ingredients_and_a_reload_keeps_the_open_card(sheet):
    sheet.tap("Tap the cards")
    for picture in sheet.page.locator("[data-picture]").all()[:8]:
        picture.dblclick()
    sheet.tap("Save", "Mushroom", "3")
    sheet.page.reload()
    sheet.tap("for each Mushroom")
    expect(said(sheet)).to_have_text(["3 for each Mushroom"])
    sheet.tap("Done · Luis next", "Mushroom")
    expect(sheet.page.locator("#faces button")).to_have_text(["3 for each"])
    expect(sheet.page.locator("#faces button")).to_have_accessible_name("3 for each Mushroom")


def test_gatitos_is_one_tap_a_card_and_two_more_a_player(phone):
    hands = {"Ana": ([4, 3, 2], [1]), "Luis": ([5, 5], []), "Abuela": ([], [2, 10])}
    phone.seat("gatitos", list(hands), just_score=True)
    phone.taps = 0
    for name, heaps in hands.items():
        expect(phone.heading).to_have_text(f"{name}’s cards")
        for cards in heaps:
            phone.card_keys(*(f"key={points}" for points in cards))
            if cards == [4, 3, 2]:
                expect(phone.page.locator(".sum:visible").first).to_have_text("4 + 3 + 2 = 9")
            phone.press(phone.page.locator(".main:visible"))
    assert phone.taps == 8 + 2 * 3
    phone.tap("See who won")
    expect(phone.heading).to_have_text("Abuela wins")
    expect(phone.page.locator(".ranking .score")).to_have_text(["12", "10", "10"])


def test_a_cat_is_removed_a_total_is_typed_and_both_wait_for_the_network(phone):
    phone.seat("gatitos", ["Ana", "Luis", "Marta"], just_score=True)
    phone.card_keys("key=4", "key=9", "key=2")
    phone.settle()
    phone.context.set_offline(True)
    expect(phone.page.locator("#net")).to_be_visible()
    phone.tap("a diner worth 9", "Remove")
    other_number(phone, 11)
    expect(phone.page.locator(".piece:visible")).to_have_text(["4", "2", "11"])
    phone.tap("Next: sides", "Done · Luis next", "I know my total")
    phone.page.keyboard.type("18\n")
    expect(phone.heading).to_have_text("Marta’s cards")
    phone.tap("Next: sides", "Done")
    expect(phone.heading).to_have_text("Marta’s cards")
    phone.context.set_offline(False)
    expect(phone.heading).to_have_text("Everyone is counted")
    phone.tap("See who won")
    expect(phone.page.locator(".ranking .score")).to_have_text(["18", "17", "0"])
    phone.tap("Fix a score", "Ana", "Next: sides")
    phone.card_keys("key=2")
    phone.tap("Done", "See who won")
    expect(phone.heading).to_have_text("Ana wins")
