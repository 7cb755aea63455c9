"""Gatitos Glotones, played on the players."""

import pytest
from playwright.sync_api import expect

from tests.support import measures


def scores(phone):
    return phone.page.locator(".seat .score")


def started(phone, names=("Ana", "Luis", "Marta")):
    phone.seat("gatitos", names)
    phone.start(names[0])
    phone.taps = 0
    return phone


@pytest.mark.parametrize("scripts", [True, False], ids=["script", "no-script"])
def test_a_win_is_two_taps_its_side_one_more_a_steal_two_and_any_slip_three(new_phone, scripts):
    phone = started(new_phone(java_script_enabled=scripts).join_host())
    for taps, after in (
        (("Ana", "a diner worth 5"), "5 0 0"),
        (("a side worth 2",), "7 0 0"),
        (("Luis", "We forgot one earlier", "a diner worth 4"), "7 4 0"),
        (("Ana’s diner worth 5", "Wrong player", "It belongs to Marta"), "0 4 7"),
        (("Marta’s diner worth 5", "Wrong points", "6"), "0 4 8"),
        (("Marta’s diner worth 6", "Stolen by Luis"), "0 10 2"),
        (("Luis’s diner worth 4", "Remove", "It was tapped by mistake"), "0 6 2"),
        (("Ana", "We forgot a side", "a side worth 1"), "1 6 2"),
    ):
        phone.tap(*taps)
        expect(scores(phone)).to_have_text(after.split())
    expect(phone.heading).to_have_text("Ana’s turn")


def test_each_move_is_announced_and_no_puts_the_side_away(phone):
    said = phone.page.locator("#say")
    started(phone).tap("Marta", "a diner worth 4")
    expect(said).to_have_text("Marta won a diner worth 4 Marta’s turn")
    phone.tap("No")
    expect(phone.page.locator("#sides")).to_be_hidden()
    phone.tap("Marta", "a diner worth 4")
    expect(said).to_have_text("Marta won a diner worth 4")
    expect(phone.page.locator("#sides")).to_be_visible()
    phone.tap("Marta’s diner worth 4", "Stolen by Ana")
    expect(said).to_have_text("Ana stole a diner worth 4 from Marta")


def test_a_picked_card_stays_picked_while_another_phone_moves_its_neighbours(phone, new_phone):
    started(phone)
    for points in (3, 5):
        phone.send("win_diner", seat=0, points=points)
    other = new_phone().open(phone.table)
    phone.tap("Ana’s diner worth 5")
    other.send("steal_diner", seat=2, points=3, **{"from": 0})
    expect(scores(phone)).to_have_text(["5", "0", "3"])
    phone.tap("Stolen by Luis")
    expect(scores(phone)).to_have_text(["0", "5", "3"])


def test_cards_follow_the_browsers_font_size(phone):
    started(phone).send("win_diner", seat=0, points=5)
    card, dock = phone.page.locator("label.diner"), phone.page.locator(".dock")
    phone.tap("No")
    before = card.bounding_box()["height"]
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert card.bounding_box()["height"] == pytest.approx(2 * before, abs=1)
    assert dock.bounding_box()["height"] < 200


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
    expect(phone.page.locator(".seat [name=pick]:checked")).to_have_count(int(then == "Luis"))


def test_a_double_tap_on_a_player_reaches_nothing_that_comes_up_under_it(phone):
    started(phone)
    under = """seat => {
      const { x, y } = seat.getBoundingClientRect();
      const at = { clientX: x + 20, clientY: y + 20, bubbles: true, detail: 1 };
      seat.dispatchEvent(new MouseEvent("click", at));
      return document.elementFromPoint(x + 30, y + 30).id;
    }"""
    assert phone.page.locator("#pick2").evaluate(under) == "shield"
