"""The keypad under real touches: quick, overlapping and sliding ones."""

import pytest
from playwright.sync_api import expect


def finger(phone, key, number=0, up=0):
    box = phone.page.locator(f'[data-key="{key}"]').bounding_box()
    return {"x": box["x"] + 20, "y": box["y"] + 20 - up, "id": number}


def touch(phone, *steps):
    session = phone.context.new_cdp_session(phone.page)
    for kind, *points in steps:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def hide_news(route):
    route.fulfill(status=204) if route.request.method == "GET" else route.continue_()


def test_two_thumbs_that_overlap_lose_no_key(sheet):
    left, right = finger(sheet, 1), finger(sheet, 6, number=1)
    touch(sheet, ("Start", left), ("Start", left, right), ("End", left), ("End", right))
    expect(sheet.totals()).to_have_text(["16", "0"])


def test_a_thumb_that_slides_off_its_key_types_nothing(sheet):
    slide = [("Move", finger(sheet, 7, up=up)) for up in (30, 90, 200)]
    touch(sheet, ("Start", finger(sheet, 7)), *slide, ("End",))
    touch(sheet, ("Start", finger(sheet, 2)), ("End",))
    expect(sheet.totals()).to_have_text(["2", "0"])


def test_keys_that_outrun_the_focus_land_in_the_ringed_cell(sheet):
    ringed = sheet.page.evaluate("""() => [..."1 2  4 "].map((key) => {
      const button = document.querySelector(key === " " ? "#next" : `[data-key="${key}"]`);
      button.dispatchEvent(new TouchEvent("touchend", { bubbles: true, cancelable: true }));
      return [...document.querySelectorAll("#sheet td input")]
        .filter((cell) => getComputedStyle(cell).outlineStyle !== "none")
        .map(({ id }) => id).join();
    })""")
    rows = ["day1", "day2", "day2", "day3", "day4", "day4", "night1"]
    assert ringed == [f"c-0-{row}" for row in rows]
    expect(sheet.cell(0, "night1")).to_be_focused()
    expect(sheet.totals()).to_have_text(["7", "0"])
    for row, value in (("day1", "1"), ("day2", "2"), ("day3", ""), ("day4", "4")):
        expect(sheet.cell(0, row)).to_have_value(value)


def test_a_sheet_redrawn_in_place_is_the_one_that_a_reload_gives(sheet):
    def drawn():
        return sheet.page.locator(".screen").aria_snapshot()

    sheet.page.reload()
    sheet.fill_in(range(1, 9))
    expect(sheet.page.locator("thead .done")).to_have_count(1)
    expect(sheet.page.locator("#undo")).to_contain_text("8")
    before = drawn()
    sheet.page.reload()
    sheet.settle()
    assert drawn() == before


def test_a_style_from_elsewhere_does_not_widen_a_cell(sheet):
    cell = sheet.cell(0, "day1")
    sheet.keys("4+8")
    before = cell.bounding_box()
    cell.evaluate("cell => (cell.style.caretColor = 'red')")
    assert cell.bounding_box() == before


def test_after_a_refused_result_the_keys_write_in_the_first_blank(sheet):
    sheet.fill_in([5, "", 7])
    sheet.keys("8")
    sheet.tap("See who won")
    expect(sheet.cell(0, "day2")).to_be_focused()
    sheet.keys("3")
    expect(sheet.totals()).to_have_text(["23", "0"])
    expect(sheet.notices).to_have_count(0)


@pytest.mark.parametrize(
    ("button", "values"), [("undo", ["5", "", "9", "4"]), ("result", ["5", "9", "4", ""])]
)
def test_keys_that_outrun_a_reply_wait_for_their_cell(sheet, button, values):
    sheet.fill_in([5, "", 7])
    keys = [f"#{button}", '[data-key="9"]', "#next", '[data-key="4"]']
    sheet.page.evaluate("keys => keys.forEach((key) => document.querySelector(key).click())", keys)
    expect(sheet.totals()).to_have_text(["18", "0"])
    assert [sheet.cell(0, f"day{n}").input_value() for n in range(1, 5)] == values


def test_an_undo_that_brings_news_leaves_the_ring_off_the_other_phones_cell(sheet, new_phone):
    guest = new_phone().open(sheet.table)
    sheet.fill_in([5])
    sheet.page.route("**/t/*", hide_news)
    guest.cell(1, "day1").tap()
    guest.fill_in([9])
    sheet.tap("Undo")
    sheet.fill_in([6])
    expect(sheet.totals()).to_have_text(["6", "9"])


def test_after_undo_the_keys_write_in_the_cell_that_it_changed(sheet):
    sheet.fill_in([5, 6])
    sheet.tap("Undo")
    expect(sheet.cell(0, "day2")).to_be_focused()
    sheet.fill_in([9])
    expect(sheet.cell(0, "day2")).to_have_value("9")
    expect(sheet.totals()).to_have_text(["14", "0"])


def test_undo_by_keyboard_keeps_the_focus_and_rings_the_cell(sheet):
    sheet.page.keyboard.type("5\n6\n")
    sheet.settle()
    sheet.page.locator("#undo").press("Enter")
    expect(sheet.cell(0, "day2")).to_have_css("outline-style", "solid")
    expect(sheet.page.locator("#next")).to_contain_text("Square")
    expect(sheet.page.locator("#undo")).to_be_focused()


def test_the_cell_that_the_keys_write_in_stays_ringed_without_the_focus(sheet):
    sheet.page.locator("h1").tap()
    expect(sheet.cell(0, "day1")).not_to_be_focused()
    expect(sheet.cell(0, "day1")).to_have_css("outline-style", "solid")
    sheet.cell(1, "day1").tap()
    expect(sheet.cell(0, "day1")).to_have_css("outline-style", "none")


def test_undo_straight_after_a_digit_takes_that_digit_back(sheet):
    sheet.fill_in([5, 6])
    sheet.keys("7")
    sheet.tap("Undo")
    expect(sheet.cell(0, "day3")).to_have_value("")
    expect(sheet.totals()).to_have_text(["11", "0"])
    expect(sheet.notices).to_have_count(0)


def test_undo_brings_back_the_number_from_before_a_pause_in_typing(sheet):
    sheet.fill_in([15])
    sheet.cell(0, "day1").tap()
    sheet.keys("2")
    expect(sheet.totals()).to_have_text(["2", "0"])
    sheet.fill_in([3])
    sheet.tap("Undo")
    expect(sheet.totals()).to_have_text(["15", "0"])


def test_a_slow_second_tap_on_the_last_next_does_not_play_again(phone):
    phone.open_sheet("gatitos", ["Ana", "Luis"])
    phone.fill_in([5, 6, 7])
    phone.keys("8")
    # Timed in the page: taps sent from here would drift apart on a busy machine.
    phone.page.evaluate("""async () => {
      const { x, y, width, height } = next.getBoundingClientRect();
      next.click();
      const pause = (ms) => new Promise((go) => setTimeout(go, ms));
      while (!document.querySelector(".winner")) await pause(10);
      await pause(600);
      document.elementFromPoint(x + width / 2, y + height / 2).click();
    }""")
    phone.settle()
    expect(phone.heading).to_have_text("Luis wins")
    phone.tap("Play again")
    expect(phone.totals()).to_have_text(["0", "0"])


def test_a_cell_typed_after_another_phones_result_keeps_its_number(phone, new_phone):
    phone.open_sheet("gatitos", ["Ana", "Luis"])
    phone.fill_in([5, 6, 7])
    phone.keys("8")
    guest = new_phone().open(phone.table)
    expect(guest.totals()).to_have_text(["11", "15"])
    # The clock stands still, so that this thumb never seems to have paused.
    phone.page.evaluate("const now = Date.now(); Date.now = () => now")
    phone.cell(0, "diners").tap()
    phone.keys("2")
    guest.tap("See who won")
    phone.fill_in([5])
    expect(guest.heading).to_have_text("Ana wins")
    expect(phone.cell(0, "diners")).to_have_value("25")
    phone.page.evaluate("const later = Date.now() + 4000; Date.now = () => later")
    for _ in range(2):
        phone.page.wait_for_event("response")
    phone.fill_in([13])
    expect(guest.page.locator(".ranking .score")).to_have_text(["38", "15"])


@pytest.mark.parametrize(("width", "height"), [(320, 640), (844, 390)])
def test_the_notice_of_blanks_leaves_the_whole_keypad_in_view(new_phone, width, height):
    phone = new_phone(viewport={"width": width, "height": height}, locale="es").join_host()
    phone.open_sheet("gatitos", ["Ana", "Fernando", "Concepción"])
    phone.fill_in([1])
    phone.tap("Ver quién gana")
    expect(phone.notices).to_contain_text("5 casillas")
    expect(phone.page.locator("#keypad")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("keyboard", [False, True], ids=["keypad", "keyboard"])
@pytest.mark.parametrize(("typed", "total"), [("+2", "13"), ("-2", "9")])
def test_a_sign_goes_on_from_a_row_that_cards_have_filled(sheet, keyboard, typed, total):
    sheet.send("add_card", seat=0, ingredient="day1", points=11)
    expect(sheet.totals()).to_have_text(["11", "0"])
    sheet.cell(0, "day1").tap()
    (sheet.page.keyboard.type if keyboard else sheet.keys)(typed)
    expect(sheet.totals()).to_have_text([total, "0"])


def test_keys_pressed_by_keyboard_follow_one_another(sheet):
    for key, total in zip("12+3", ["1", "12", "12", "15"], strict=True):
        button = sheet.page.locator(f'[data-key="{key}"]')
        button.press("Enter")
        sheet.settle()
        expect(sheet.totals()).to_have_text([total, "0"])
        expect(button).to_be_focused()


def test_a_total_is_not_shown_as_a_fact_while_its_cells_wait(sheet):
    sheet.context.set_offline(True)
    sheet.keys("7")
    expect(sheet.totals().first).to_be_hidden()
    expect(sheet.totals().last).to_be_visible()
    sheet.context.set_offline(False)
    expect(sheet.totals().first).to_be_visible()
    expect(sheet.totals()).to_have_text(["7", "0"])


def test_a_total_that_is_asked_about_is_one_tap_from_being_typed_again(phone):
    phone.seat("gatitos", ["Ana", "Luis"], just_score=True)
    phone.tap("Type the points")
    phone.fill_in([432, 0, "5+5", 0])
    phone.tap("Check Ana’s points")
    phone.fill_in(["4+3+2", "", "", ""])
    expect(phone.page.locator(".ranking .score")).to_have_text(["10", "9"])
