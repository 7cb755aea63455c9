"""Gatitos Glotones, played on the players."""

import pytest
from playwright.sync_api import expect

from tests.support import measures


def scores(phone):
    return phone.page.locator(".seat .score")


def started(phone, names=("Ana", "Luis", "Marta")):
    phone.seat("gatitos", names)
    phone.tap(names[0])
    phone.taps = 0
    return phone


@pytest.mark.parametrize("scripts", [True, False], ids=["script", "no-script"])
def test_a_win_is_two_taps_its_side_one_more_and_a_steal_two(new_phone, scripts):
    phone = started(new_phone(java_script_enabled=scripts).join_host())
    phone.tap("Ana", "a diner worth 5")
    expect(scores(phone)).to_have_text(["5", "0", "0"])
    phone.tap("a side worth 2")
    expect(scores(phone)).to_have_text(["7", "0", "0"])
    phone.tap("Luis", "Steal Ana’s diner worth 5")
    expect(scores(phone)).to_have_text(["2", "5", "0"])


def test_a_win_out_of_turn_moves_the_turn_unless_it_was_earlier(phone):
    started(phone).tap("Marta", "a diner worth 4")
    expect(phone.heading).to_have_text("Marta’s turn")
    expect(phone.page.locator("#jumped")).to_contain_text("The turn has moved to Marta.")
    phone.tap("It was earlier")
    expect(phone.heading).to_have_text("Ana’s turn")
    expect(scores(phone)).to_have_text(["0", "0", "4"])


def test_the_last_diner_takes_a_side_too(phone):
    started(phone).tap("Diner deck ran out?", "1", "Ana", "a diner worth 3", "a side worth 1")
    expect(phone.totals()).to_have_text(["4", "0", "0"])


def test_a_half_made_win_comes_back_whole_or_not_at_all(phone):
    started(phone).tap("Luis", "Another number")
    phone.page.locator("[form=diners][name=points]").fill("12")
    phone.tap("Rules", "Back to the game")
    picked = phone.page.locator("[form=diners][name=seat]:checked")
    typed = phone.page.locator("[form=diners][name=points]").input_value()
    assert (typed, [each.input_value() for each in picked.all()]) in (("12", ["1"]), ("", []))


def test_eight_players_are_all_in_view_on_a_small_phone(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560}).join_host()
    started(phone, ("Ana", "Luis", "Marta", "Íñigo", "Pau", "Inés", "Pablo", "Beto"))
    expect(scores(phone)).to_have_count(8)
    for name in scores(phone).all():
        expect(name).to_be_in_viewport()
    assert measures.clipped(phone.page) == []


@pytest.mark.parametrize("then", ["End turn", "Luis"])
def test_a_typed_side_is_saved_by_going_on(phone, then):
    started(phone).tap("Ana", "a diner worth 5")
    phone.tap("Another number", within="#sides")
    phone.page.locator("#sides [name=points]").fill("7")
    phone.tap(then)
    expect(scores(phone)).to_have_text(["12", "0", "0"])
    expect(phone.heading).to_have_text("Luis’s turn" if then == "End turn" else "Ana’s turn")
    expect(phone.page.locator(".seat :checked")).to_have_count(int(then == "Luis"))


def test_a_double_tap_on_a_player_reaches_nothing_that_comes_up_under_it(phone):
    started(phone)
    under = """seat => {
      const { x, y } = seat.getBoundingClientRect();
      const at = { clientX: x + 20, clientY: y + 20, bubbles: true, detail: 1 };
      seat.dispatchEvent(new MouseEvent("click", at));
      return document.elementFromPoint(x + 30, y + 30).id;
    }"""
    assert phone.page.locator("#seat2 input").evaluate(under) == "shield"


def test_on_a_small_phone_the_last_diners_side_has_the_only_digits(new_phone):
    phone = started(new_phone(viewport={"width": 360, "height": 560}).join_host())
    phone.tap("Ana", "a diner worth 4", "Diner deck ran out?", "1", "Luis", "a diner worth 3")
    expect(phone.control("a side worth 3")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator('[data-key="3"]')).to_be_hidden()
    phone.cell(0, "sides").tap()
    expect(phone.page.locator('[data-key="3"]')).to_be_visible()
