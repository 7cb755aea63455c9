"""Putting things right, as it is done by thumb."""

from playwright.sync_api import expect

from tests.support import measures


def test_a_table_that_ignored_the_phone_is_right_again_in_a_few_taps(turns):
    a, b = turns
    a.tap("End turn")
    a.taps = 0
    a.tap("Not right? Match the table", "Marta")
    for name, cards in (("Ana", "11"), ("Luis", "9"), ("Marta", "10")):
        a.page.get_by_label(f"{name}’s cards").select_option(cards)
    a.tap("That is the table")
    expect(a.notices).to_contain_text("Who played the first 11th card, and in which turn?")
    assert measures.axe_violations(a.page) + measures.small_targets(a.page) == []
    expect(b.heading).to_have_text("Luis’s turn")
    a.tap("Marta plays now; 4 turns left")
    assert a.taps == 4
    expect(b.page.locator(".turns")).to_have_text(["1 turn left", "1 turn left", "2 turns left"])
    expect(a.heading).to_have_text("Marta’s turn")


def test_an_open_match_follows_the_game_and_keeps_what_was_changed(turns):
    a, b = turns
    a.tap("End turn", "Match the table")
    a.page.get_by_label("Ana’s cards").select_option("6")
    expect(b.heading).to_have_text("Luis’s turn")
    b.tap("Played a card", "Played a card")
    expect(a.page.get_by_label("Luis’s cards")).to_have_value("3")
    a.tap("That is the table")
    expect(b.page.locator(".player .count")).to_have_text(["6 cards", "3 cards", "1 card"])


def test_a_match_that_was_left_does_not_come_back_once_the_game_has_moved_on(turns):
    a, _ = turns
    a.tap("End turn", "Match the table")
    a.page.get_by_label("Ana’s cards").select_option("6")
    a.tap("Back", "Played a card", "Match the table")
    expect(a.page.get_by_label("Luis’s cards")).to_have_value("2")
    expect(a.page.get_by_label("Ana’s cards")).to_have_value("1")


def test_minus_goes_on_from_the_number_in_a_cell(sheet):
    sheet.fill_in([15])
    sheet.cell(0, "day1").tap()
    sheet.fill_in(["-2"])
    expect(sheet.totals()).to_have_text(["13", "0"])


def test_a_slow_second_tap_does_not_reach_the_next_screen(phone):
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.tap("Ana", "Ana")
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
