"""Coaching, table mode, and the chime."""

import pytest
from playwright.sync_api import expect

from tests.support.tour.steps import act

SMALL = {"width": 360, "height": 560}
NAMES = ["Ana", "Luis", "Marta", "Íñigo"]
SPY = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"


def hidden_below(phone):
    return phone.page.locator("main").evaluate("main => main.scrollHeight - main.clientHeight")


def taught(phone, game):
    phone.seat(game, NAMES)
    phone.open(phone.table + "/checklist")
    act(phone, "guide&level=teach", "start&seat=0")


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_a_coached_turn_fits_a_small_phone_and_offers_to_step_back_after_two_rounds(
    new_phone, game
):
    phone = new_phone(viewport=SMALL, locale="es-ES", reduced_motion="reduce").join_host()
    taught(phone, game)
    step_back = phone.page.locator('main [value*="option=teaching"]')
    for turn in range(8):
        expect(step_back).to_have_count(0)
        for move in ["play_card"] * 2 if game == "carnuta" and turn % 4 == 0 else []:
            act(phone, move)
            assert hidden_below(phone) <= 1, turn
        act(phone, "end_turn")
        assert hidden_below(phone) <= 1, turn
    phone.press(step_back)
    expect(phone.page.locator(".teaching")).to_have_count(0)


def test_a_coached_turn_still_fits_with_diners_won_a_side_offered_and_the_end_near(new_phone):
    phone = new_phone(viewport=SMALL, locale="es-ES", reduced_motion="reduce").join_host()
    taught(phone, "gatitos")
    phone.tap("¿Mazo de comensales vacío?", "5")
    for seat in range(4):
        phone.pick(seat)
        for tap in ("un comensal de 3", "Terminar turno"):
            phone.tap(tap)
            assert hidden_below(phone) <= 1, (seat, tap)


def test_a_new_turn_is_in_view_after_scrolling(new_phone):
    phone = new_phone(viewport=SMALL).join_host()
    taught(phone, "carnuta")
    phone.tap("How?")
    phone.page.locator("main").evaluate("main => main.scrollTo(0, 999)")
    phone.tap("End turn")
    expect(phone.heading).to_have_text("Luis’s turn")
    expect(phone.heading).to_be_in_viewport(ratio=1)


def test_in_table_mode_each_seat_has_its_buttons_and_the_centre_tells_the_ending(new_phone):
    phone = new_phone(viewport={"width": 820, "height": 1180}).join_host()
    phone.seat("carnuta", NAMES)
    phone.tap("Ana", "Table menu", "Someone has their 11th card", "Luis", "Table menu")
    phone.tap("Table mode")
    expect(phone.page.locator(".top .seat > div")).to_have_css("rotate", "180deg")
    expect(phone.page.locator(".bottom .seat > div")).to_have_css("rotate", "0deg")
    for seat in (1, 2, 3):
        phone.tap("End turn", within=f"#place{seat}")
    expect(phone.page.locator(".centre")).to_contain_text("This is the last round.")


def test_the_ending_buzzes_only_on_a_phone_that_asked(phone):
    phone.page.add_init_script(SPY)
    phone.open("/").seat("gatitos", NAMES[:2])
    phone.tap("Ana", "Diner deck ran out?", "3")
    assert phone.page.evaluate("buzzes.length") == 0
    phone.tap("Table menu", "Chime and vibrate", "Back")
    tried = phone.page.evaluate("buzzes.length")
    phone.tap("End turn")
    assert phone.page.evaluate("buzzes.length") == tried
    phone.tap("Luis", "a diner worth 2")
    assert phone.page.evaluate("buzzes.length") == tried + 1
