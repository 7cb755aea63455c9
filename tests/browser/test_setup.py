from itertools import product

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("scripts", [True, False], ids=["script", "no-script"])
def test_a_question_is_answered_in_view_on_a_small_phone(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts, viewport={"width": 360, "height": 560})
    page = phone.open("/learn/gatitos?page=5").page
    right, wrong = page.locator(".right"), page.locator(".wrong")
    expect(right).to_be_hidden()
    expect(wrong).to_be_hidden()
    phone.tap("Luis", within=".try")
    expect(wrong).to_be_visible()
    expect(wrong).to_be_in_viewport(ratio=0.9)
    phone.tap("Ana", within=".try")
    expect(right).to_be_visible()
    expect(wrong).to_be_hidden()
    phone.tap("Go on")
    expect(phone.heading).to_be_in_viewport()
    expect(page.locator(".try :checked")).to_have_count(0)


def test_done_saves_a_typed_reserve_and_goes_on(phone):
    phone.seat("carnuta", ["Ana", "Luis"])
    phone.tap("Done, next", "Done, next", "Draw the ancestor", "Done, next", "Done, next")
    phone.page.locator("[name=runes]").fill("60")
    phone.tap("Done, next")
    expect(phone.page.locator(".bar")).to_contain_text("6 of 6")
    phone.tap("Undo")
    expect(phone.page.locator("[name=runes]")).to_have_value("60")


def test_back_leaves_the_teach_after_a_reload(phone):
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.tap("Done, next", "Done, next", "Learn it in 3 minutes", "Go on", "Go on")
    phone.page.reload()
    phone.page.go_back()
    expect(phone.page.locator(".starters")).to_be_visible()


def test_each_page_of_a_teach_fits_a_small_phone_with_a_drawing_that_can_be_seen(new_phone):
    phone = new_phone(locale="es", viewport={"width": 360, "height": 560})
    for game, number in product(("carnuta", "gatitos"), range(1, 9)):
        page = phone.open(f"/learn/{game}?page={number}").page
        lesson, room = (page.locator(part).bounding_box() for part in (".lesson", "main"))
        assert lesson["y"] + lesson["height"] <= room["y"] + room["height"], (game, number)
        assert page.locator(".scene").bounding_box()["height"] >= 136
