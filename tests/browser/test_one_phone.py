"""Faults that other score keepers have on a single phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_screen import AWKWARD
from tests.games.test_sums import TYPED_FORMS
from tests.support import measures


@pytest.fixture
def playing(phone):
    phone.seat("carnuta", ["Ana", "Luis", "Marta"])
    phone.start("Ana")
    return phone


def double_tap(phone, text):
    control = phone.control(text)
    control.click(trial=True)
    box = control.bounding_box()
    # Timed in the page: taps sent from here would drift apart on a busy machine.
    phone.page.evaluate(
        """async ([x, y]) => {
          for (const pause of [150, 0]) {
            const event = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
            document.elementFromPoint(x, y).dispatchEvent(event);
            await new Promise((resolve) => setTimeout(resolve, pause));
          }
        }""",
        [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
    )
    phone.settle()


@pytest.mark.parametrize("mishap", ["rotate", "reload", "back", "close"])
def test_lost_entry(sheet, mishap):
    url = sheet.page.url
    sheet.fill_in([5, 0, "2x4"])
    sheet.keys("17")
    if mishap == "rotate":
        sheet.page.set_viewport_size({"width": 844, "height": 390})
    elif mishap == "reload":
        sheet.page.reload()
    elif mishap == "back":
        sheet.page.go_back()
        sheet.tap("Back to your game")
    else:
        sheet.page.close()
        sheet.new_tab().goto(url)
    for row, value in (("day1", "5"), ("day2", "0"), ("day3", "8"), ("day4", "17")):
        expect(sheet.cell(0, row)).to_have_value(value)
    expect(sheet.totals()).to_have_text(["30", "0"])


def test_a_lost_cookie_loses_no_tap(playing):
    playing.context.clear_cookies()
    playing.tap("End turn")
    expect(playing.heading).to_have_text("Luis’s turn")


def test_double_tap(phone):
    phone.tap("Play")
    double_tap(phone, "Set up the game")
    expect(phone.page.locator(".bar")).to_contain_text("1 of 6")
    double_tap(phone, "Done, next")
    expect(phone.page.locator(".bar")).to_contain_text("2 of 6")
    phone.start("Player 1")
    double_tap(phone, "Played a card")
    double_tap(phone, "End turn")
    expect(phone.heading).to_have_text("Player 2’s turn")
    expect(phone.page.locator(".player .count")).to_have_text(["2 cards", "1 card"])
    double_tap(phone, "Undo")
    expect(phone.page.locator("#undo")).to_have_text("Undo: Player 1 played a card")
    phone.send("eleventh_card", seat=1)
    phone.tap("End turn", "End turn")
    double_tap(phone, "End turn")
    expect(phone.cell(0, "day1")).to_be_focused()
    expect(phone.cell(0, "day1")).to_have_value("")
    phone.fill_in(range(15))
    phone.keys("1")
    double_tap(phone, "See who won")
    expect(phone.heading).to_have_text("Player 2 wins")
    double_tap(phone, "Play again")
    expect(phone.page.locator(".checklist")).to_be_visible()
    expect(phone.open("/history").page.locator("a.item[href^='/t/']")).to_have_count(2)


def test_a_tap_somewhere_else_ends_the_guard_against_a_double_tap(playing):
    playing.page.clock.install()
    playing.page.clock.pause_at("2100-01-01")
    playing.control("Played a card").click()
    expect(playing.page.locator("#shield")).to_be_visible()
    playing.heading.click()
    expect(playing.page.locator("#shield")).to_be_hidden()


def test_enter_goes_to_the_next_cell_and_next_names_it(sheet):
    sheet.cell(0, "night3").tap()
    sheet.page.keyboard.type("4\n")
    expect(sheet.cell(0, "night4")).to_be_focused()
    expect(sheet.page.locator("#next")).to_have_text("Next Luis · Circle")
    expect(sheet.totals()).to_have_text(["4", "0"])


def test_back_closes_a_panel_and_used_panels_do_not_pile_up(playing):
    playing.tap("Table menu")
    playing.page.go_back()
    expect(playing.heading).to_have_text("Ana’s turn")
    playing.tap("Table menu", "Teach us", "Table menu", "More", "What has happened", "Back")
    expect(playing.page).to_have_url(re.compile(f"{playing.table}$"))
    playing.page.go_back()
    expect(playing.heading).to_have_text("Sobremesa")


def test_blank_or_zero(phone):
    phone.open_sheet("gatitos", ["Ana", "Luis"])
    phone.fill_in([5, 0, "", 1])
    expect(phone.notices.locator("p")).to_have_text("1 cell is blank: Luis · Diners.")
    phone.tap("Count blanks as 0")
    expect(phone.page.locator(".ranking .score")).to_have_text(["5", "1"])


def test_a_long_sum_is_all_in_view_and_moves_no_button(sheet):
    before = sheet.page.locator("#result").bounding_box()
    sheet.keys("2x4+6+11+3x5")
    assert sheet.cell(0, "day1").evaluate("cell => cell.scrollWidth <= cell.clientWidth + 1")
    assert sheet.page.locator("#result").bounding_box() == before
    expect(sheet.totals()).to_have_text(["40", "0"])


def test_the_sheet_says_saved_only_when_every_cell_is(sheet):
    saved = sheet.page.locator(".saved")
    sheet.keys("5")
    sheet.next()
    sheet.keys("-")
    expect(sheet.totals()).to_have_text(["5", "0"])
    expect(saved).to_be_hidden()
    sheet.next()
    expect(sheet.notices).to_contain_text("no number")
    expect(saved).to_be_hidden()
    sheet.cell(0, "day2").fill("-1")
    expect(saved).to_be_visible()


def test_minus(sheet):
    sheet.fill_in(["-3"])
    expect(sheet.cell(0, "day1")).to_have_value("-3")
    expect(sheet.totals()).to_have_text(["-3", "0"])
    sheet.tap("See who won", "Count blanks as 0")
    expect(sheet.page.locator(".ranking .score")).to_have_text(["0", "-3"])
    expect(sheet.open("/history").page.locator("main")).to_contain_text("Ana -3")


def test_typed_forms(sheet):
    for typed in TYPED_FORMS:
        sheet.page.keyboard.insert_text(typed)
        sheet.next()
    rows = [(seat, f"{sky}{n}") for seat in (0, 1) for sky in ("day", "night") for n in range(1, 5)]
    for (seat, row), value in zip(rows, TYPED_FORMS.values(), strict=False):
        expect(sheet.cell(seat, row)).to_have_value(str(value))


def test_not_a_score(sheet):
    causes = {
        "7,5": "whole",
        "1_0": "“_”",
        "1e3": "“e”",
        "4 8": "sign",
        "abc": "“a”",
        "9" * 400: "999",
    }
    cell = sheet.cell(0, "day1")
    for typed, cause in causes.items():
        cell.fill(typed)
        sheet.next()
        expect(sheet.notices).to_contain_text(cause)
        expect(cell).to_have_value(typed)
    sheet.page.reload()
    expect(cell).to_have_value("9" * 400)
    sheet.tap("See who won")
    expect(cell).to_be_focused()
    sheet.fill_in([9])
    expect(sheet.notices).to_have_count(0)
    expect(sheet.totals()).to_have_text(["9", "0"])


def test_moving_rows(phone):
    phone.open_sheet("gatitos", ["Ana", "Luis"])
    phone.fill_in([1, 1])
    cell = phone.cell(1, "diners")
    before = cell.bounding_box()
    phone.keys("50")
    expect(phone.totals()).to_have_text(["2", "50"])
    expect(cell).to_be_focused()
    assert cell.bounding_box() == before


@pytest.mark.parametrize(("game", "players", "cells"), [("carnuta", 4, 32), ("gatitos", 8, 16)])
def test_awkward_names_and_the_active_cell_in_view_on_a_small_phone(
    new_phone, game, players, cells
):
    phone = new_phone(viewport={"width": 320, "height": 640}).join_host()
    phone.open_sheet(game, AWKWARD[:players])
    uncovered = """async () => {
      await new Promise(requestAnimationFrame);
      const { left, right, top, bottom } = document.activeElement.getBoundingClientRect();
      return [top + 2, bottom - 2].every(
        (y) => document.elementFromPoint((left + right) / 2, y) === document.activeElement);
    }"""
    for points in range(cells, 0, -1):
        assert phone.page.evaluate(uncovered), points
        expect(phone.page.locator("#keypad")).to_be_in_viewport(ratio=1)
        phone.keys(str(points))
        phone.next()
    expect(phone.page.locator(".ranking .clip")).to_have_text(list(AWKWARD[:players]))
    assert measures.clipped(phone.page) == []


def test_shared_place(phone):
    phone.open_sheet("gatitos", ["Ana", "Luis", "Marta"])
    phone.fill_in([10, 0, 7, 3, 8, 0])
    expect(phone.heading).to_have_text("Ana and Luis win")
    expect(phone.page.locator(".place")).to_have_text(["1", "1", "3"])


def test_late_correction(playing):
    page = playing.page
    playing.tap("Ana’s cards: 1", "9", *["End turn"] * 3, "Played a card", "End turn")
    expect(page.locator("#ending")).to_have_count(0)
    playing.tap("One card more for Ana")
    expect(page.locator("#ending")).to_contain_text("Ana has the 11th card")
    expect(page.locator(".turns")).to_have_text(["1 turn left", "2 turns left", "2 turns left"])
    playing.tap("Ana has the 11th card", "The last round: Marta")
    expect(page.locator("#ending")).to_contain_text("Last turn of the game!")
    playing.tap("One card fewer for Ana")
    expect(page.locator("#ending")).to_have_count(0)
    expect(playing.heading).to_have_text("Marta’s turn")


def test_the_rules_are_one_tap_away_and_the_place_is_kept(sheet):
    sheet.fill_in([1, 2])
    sheet.keys("3")
    sheet.tap("Rules")
    sheet.page.get_by_label("Search the rules").press_sequentially("what if we tie", delay=40)
    expect(sheet.page.locator("[data-rule]").first).to_have_attribute("data-rule", "C20")
    expect(sheet.page.locator("#q")).to_have_value("what if we tie")
    sheet.tap("Back to the game")
    expect(sheet.cell(0, "day3")).to_be_focused()
    expect(sheet.totals()).to_have_text(["6", "0"])


def test_names_survive_a_look_at_the_rules_and_earlier_ones_are_one_tap(sheet):
    sheet.open("/").tap("Play", "Luis")
    sheet.page.get_by_label("Player 2").fill("Zoe")
    sheet.tap("Rules", "Back", "Ana")
    sheet.tap("Move Ana up", "Set up the game")
    expect(sheet.page.locator("main")).to_contain_text("Luis, Ana and Zoe")


def test_the_main_button_saves_a_field_that_was_typed_and_left(playing):
    playing.tap("Luis")
    playing.page.get_by_label("Name").fill("Lucho")
    playing.tap("Done", "End turn")
    expect(playing.heading).to_have_text("Lucho’s turn")


def test_a_result_is_shared_as_a_picture_and_as_text_and_prints_on_one_page(phone):
    phone.open_sheet("gatitos", AWKWARD)
    phone.fill_in(range(16))
    pages = [phone.page.pdf()]
    phone.tap("Share")
    phone.page.wait_for_selector("#picture[data-ready]")
    for button, start in (("As a picture", b"\x89PNG"), ("As text", "🏆 Pau wins".encode())):
        with phone.page.expect_download() as download:
            phone.tap(button)
        assert download.value.path().read_bytes().startswith(start)
    phone.page.evaluate("""() => {
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => (window.shared = files[0].type);
    }""")
    phone.tap("As a picture")
    assert phone.page.evaluate("window.shared") == "image/png"
    phone.tap("Print the sheet")
    pages.append(phone.page.pdf())
    assert [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pages] == [1, 1]


def test_the_screen_is_kept_awake_during_play_only(new_phone):
    phone = new_phone()
    phone.context.add_init_script("""navigator.wakeLock = {
      request: async () => ((window.awake = true), { release: () => (window.awake = false) }) }""")
    phone.join_host().seat("gatitos", ["Ana", "Luis"])
    assert phone.page.evaluate("window.awake") is True
    phone.tap("Home")
    assert phone.page.evaluate("window.awake") is False


def test_back_in_the_history_brings_its_filters_back_too(phone):
    sheet = "Date,Game,Ana,Luis\n" + "".join(f"2025-03-14,Carnuta,{n},1\n" for n in range(60))
    phone.open("/data").page.locator("[name=pasted]").evaluate(
        "(it, text) => it.value = text", sheet
    )
    phone.press(phone.page.get_by_role("button", name="Import"))
    phone.tap("Add 60 games")
    phone.open("/history").tap("Earlier games")
    games = phone.page.get_by_label("Game", exact=True)
    games.select_option("gatitos")
    expect(phone.page.locator(".empty")).to_be_visible()
    phone.page.go_back()
    expect(phone.page.locator(".empty")).to_have_count(0)
    expect(games).to_have_value("")
