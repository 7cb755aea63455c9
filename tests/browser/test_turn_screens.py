"""Coaching, table mode, and the chime."""

import pytest
from playwright.sync_api import expect

from tests.support.tour.steps import act

SMALL = {"width": 360, "height": 560}
NAMES = ["Ana", "Luis", "Marta", "Íñigo"]
SPY = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"


def taught(phone, game):
    phone.seat(game, NAMES)
    phone.begin("Ana")
    act(phone, "guide&level=teach")


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_what_a_coached_turn_asks_is_in_view_and_it_steps_back_after_two_rounds(new_phone, game):
    phone = new_phone(viewport=SMALL, locale="es-ES").join_host()
    taught(phone, game)
    step_back = phone.page.locator('main [value*="option=teaching"]')
    for _ in range(8):
        expect(step_back).to_have_count(0)
        expect(phone.page.locator(".teaching")).to_be_in_viewport(ratio=1)
        phone.send("end_turn")
    phone.press(step_back)
    expect(phone.page.locator(".teaching")).to_have_count(0)


def test_a_turn_that_nobody_taps_for_five_minutes_becomes_a_question(phone):
    phone.seat("gatitos", NAMES[:2])
    phone.page.clock.install()
    phone.start("Ana")
    expect(phone.page.locator(".unsure")).to_be_hidden()
    phone.page.clock.fast_forward("05:01")
    expect(phone.page.locator(".unsure")).to_be_visible()


def test_a_new_turn_is_in_view_after_scrolling(new_phone):
    phone = new_phone(viewport=SMALL).join_host()
    taught(phone, "carnuta")
    phone.tap("How?")
    phone.page.locator("main").evaluate("main => main.scrollTo(0, 999)")
    phone.tap("End turn")
    expect(phone.heading).to_have_text("Luis’s turn")
    expect(phone.heading).to_be_in_viewport(ratio=1)


def keys(phone):
    return [key.bounding_box() for key in phone.page.locator(".keys > *").all()]


def test_in_table_mode_no_key_moves_and_a_refusal_faces_its_player(phone):
    phone.seat("carnuta", NAMES[:3])
    phone.start("Luis")
    phone.send("fix_board", seat=1, cards=9)
    phone.tap("Table menu", "Table mode")
    places, whole = keys(phone), phone.page.locator(".middle").bounding_box()
    assert phone.page.locator("#place1").bounding_box()["y"] == whole["y"]
    for _ in range(3):
        phone.tap("Played a card", within="#place1")
        assert keys(phone) == places
    expect(phone.page.locator("#notices")).to_have_css("rotate", "90deg")
    phone.tap("Dismiss")
    for seat in (1, 2, 0):
        phone.tap("End turn", within=f"#place{seat}")
    expect(phone.page.locator(".centre")).to_contain_text("This is the last round.")
    assert keys(phone) == places


def test_in_table_mode_a_win_and_its_side_are_asked_of_their_player(phone):
    phone.seat("gatitos", NAMES)
    phone.start("Ana")
    phone.tap("Table menu", "Table mode")
    places = keys(phone)
    phone.tap("I got a diner", within="#place2")
    expect(phone.page.locator(".winning")).to_have_css("rotate", "180deg")
    phone.tap("a diner worth 5")
    expect(phone.page.locator("#sides")).to_have_css("rotate", "180deg")
    phone.tap("No")
    phone.tap("I got a diner", within="#place3")
    phone.tap("Steal Marta’s diner worth 5", "The diner deck is empty", "One diner fewer")
    expect(phone.page.locator("#place3")).to_contain_text("5 points")
    expect(phone.page.locator(".centre")).to_contain_text("4 diners left")
    assert keys(phone) == places


def test_the_ending_buzzes_only_on_a_phone_that_asked(phone):
    phone.page.add_init_script(SPY)
    phone.open("/").seat("gatitos", NAMES[:2])
    phone.start("Ana")
    phone.tap("Say how many", "3")
    assert phone.page.evaluate("buzzes.length") == 0
    phone.tap("Table menu", "Chime", "Back")
    tried = phone.page.evaluate("buzzes.length")
    phone.tap("End turn")
    assert phone.page.evaluate("buzzes.length") == tried
    phone.tap("Luis", "a diner worth 2")
    assert phone.page.evaluate("buzzes.length") == tried + 1
