"""The keypad under real touches: quick, overlapping and sliding ones."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def sheet(phone):
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    return phone


def finger(phone, key, number=0, up=0):
    box = phone.page.locator(f'[data-key="{key}"]').bounding_box()
    return {"x": box["x"] + 20, "y": box["y"] + 20 - up, "id": number}


def touch(phone, *steps):
    session = phone.context.new_cdp_session(phone.page)
    for kind, *points in steps:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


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
        return [sheet.page.locator(part).inner_html() for part in ("thead", "tfoot")]

    sheet.page.reload()
    sheet.page.evaluate('document.addEventListener("htmx:after:swap", () => (window.morphed = 1))')
    sheet.fill_in(range(1, 9))
    expect(sheet.page.locator("thead .done")).to_have_count(1)
    expect(sheet.page.locator("#undo")).to_contain_text("8")
    assert sheet.page.evaluate("window.morphed") is None
    before = drawn()
    sheet.page.reload()
    assert drawn() == before


def test_a_style_from_elsewhere_does_not_widen_a_cell(sheet):
    cell = sheet.cell(0, "day1")
    sheet.keys("4+8")
    before = cell.bounding_box()
    cell.evaluate("cell => (cell.style.caretColor = 'red')")
    assert cell.bounding_box() == before
