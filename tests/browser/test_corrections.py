"""Putting things right, as it is done by thumb."""

from playwright.sync_api import expect


def test_a_table_that_ignored_the_phone_is_right_again_in_a_few_taps(turns):
    a, b = turns
    a.tap("Change whose turn it is", "Marta", "Ana’s cards: 1", "11")
    expect(b.heading).to_have_text("Marta’s turn")
    expect(b.page.locator(".turns")).to_have_text(["1 turn left", "1 turn left", "2 turns left"])
    more = a.control("One card more for Luis")
    more.click(click_count=3, delay=20)
    expect(b.page.locator(".player .count")).to_have_text(["11 cards", "4 cards", "1 card"])


def test_minus_goes_on_from_the_number_in_a_cell(sheet):
    sheet.fill_in([15])
    sheet.cell(0, "day1").tap()
    sheet.fill_in(["-2"])
    expect(sheet.totals()).to_have_text(["13", "0"])


def test_a_slow_second_tap_does_not_reach_the_next_screen(phone):
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.start("Ana")
    phone.pick(0)
    phone.control("a diner worth 7").click(trial=True)
    # Timed in the page: taps sent from here would drift apart on a busy machine.
    phone.page.evaluate("""async () => {
      const key = document.querySelector("[aria-label='a diner worth 7']");
      const { x, y } = key.getBoundingClientRect();
      for (const pause of [400, 0]) {
        const event = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
        document.elementFromPoint(x + 30, y + 30).dispatchEvent(event);
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }""")
    phone.settle()
    expect(phone.page.locator(".seat .score")).to_have_text(["7", "0"])
    expect(phone.heading).to_have_text("Ana’s turn")


def test_on_a_shared_sheet_undo_takes_back_this_phones_own_entry_even_after_a_reload(sheets):
    ana, luis = sheets
    luis.cell(1, "day1").tap()
    luis.fill_in([77])
    ana.fill_in([5])
    luis.page.reload()
    expect(luis.page.locator("#undo")).to_have_text("Undo: Luis, Circle: 77")
    luis.tap("Undo")
    luis.fill_in([7])
    for phone in sheets:
        expect(phone.totals()).to_have_text(["5", "7"])
    luis.tap("Undo")
    expect(luis.page.locator("#undo")).to_be_hidden()
    expect(ana.totals()).to_have_text(["5", "0"])
