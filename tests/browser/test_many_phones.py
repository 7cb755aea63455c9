"""Faults that other score keepers have with a second phone, or with bad Wi-Fi."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import guest_of, moves, set_hidden


def test_two_phones(sheets):
    a, b = sheets
    set_hidden(b, True)
    b.cell(1, "day1").tap()
    a.keys("5")
    b.keys("7")
    a.next()
    b.next()
    a.fill_in([1])
    b.fill_in([2])
    for phone in sheets:
        expect(phone.totals()).to_have_text(["6", "9"])
        expect(phone.notices).to_have_count(0)


def test_an_update_disturbs_neither_typing_nor_an_open_panel(sheets):
    a, b = sheets
    b.cell(1, "day2").tap()
    b.keys("4+")
    a.fill_in([5])
    expect(b.cell(0, "day1")).to_have_value("5")
    b.keys("8")
    expect(b.cell(1, "day2")).to_have_value("4+8")
    b.tap("Table menu", "More")
    b.page.set_viewport_size({"width": 390, "height": 400})
    note = b.page.get_by_label("Note")
    note.fill("Half a thou")
    scrolled = b.page.locator("main").evaluate("main => main.scrollTop")
    a.fill_in([6])
    latest = a.page.locator(".screen").get_attribute("data-version")
    expect(b.page.locator(".screen")).to_have_attribute("data-version", latest)
    expect(b.page.locator("#undo")).to_contain_text("Triangle: 12")
    expect(note).to_be_focused()
    expect(note).to_have_value("Half a thou")
    assert b.page.locator("main").evaluate("main => main.scrollTop") == scrolled > 0


@pytest.mark.parametrize(("choice", "total"), [("Keep 5", "5"), ("Use 12", "12")])
def test_an_edit_over_a_changed_cell_lets_the_player_choose(sheets, choice, total):
    a, b = sheets
    set_hidden(b, True)
    a.fill_in([5])
    b.fill_in(["4+8"])
    expect(b.notices).to_contain_text("Another phone put 5 here while you put 12")
    b.tap(choice)
    for phone in sheets:
        expect(phone.cell(0, "day1")).to_have_value(total)
        expect(phone.totals()).to_have_text([total, "0"])
        expect(phone.notices).to_have_count(0)


def test_two_phones_end_one_turn_once_and_a_waking_phone_catches_up_at_once(turns):
    a, b = turns
    b.tap("Marta", within="#who")
    set_hidden(b, True)
    a.tap("End turn")
    b.tap("End turn")
    expect(b.heading).to_have_text("Luis’s turn")
    expect(b.notices).to_have_count(0)
    # With its timers stopped, only waking can make it ask.
    b.page.evaluate("() => { for (let id = 1; id < 1000; id++) clearInterval(id); }")
    a.tap("End turn")
    set_hidden(b, False)
    expect(b.page.locator(".turn")).to_contain_text("Your turn!")


def test_undo_elsewhere(turns):
    a, b = turns
    a.tap("Played a card", "End turn", "End turn")
    expect(b.page.locator("#undo")).to_have_text("Undo: Luis ended the turn")
    b.tap("Undo")
    expect(a.heading).to_have_text("Luis’s turn")
    set_hidden(b, True)
    a.tap("Undo")
    b.tap("Undo")
    for phone in turns:
        expect(phone.page.locator("#undo")).to_have_text("Undo: Ana played a card")


def test_silent_disconnect(turns):
    a, b = turns
    b.tap("Ana", within="#who")
    b.context.set_offline(True)
    expect(b.page.locator("#net")).to_have_text("No connection to the server.")
    b.tap("End turn")
    expect(b.page.locator("#net")).to_contain_text("Taps kept on this phone: 1")
    b.context.set_offline(False)
    expect(a.heading).to_have_text("Luis’s turn")
    expect(b.page.locator("#net")).to_be_hidden()
    assert moves(a) == ["tick", "start", "guide", "end_turn"]


def test_a_server_that_hangs_is_reported_too(turns):
    _, b = turns
    b.page.route("**/t/*", lambda route: None)
    expect(b.page.locator("#net")).to_have_text("No connection to the server.")
    b.page.unroute_all(behavior="ignoreErrors")


def test_a_lost_reply_does_not_double_the_move(phone, server):
    phone.seat("carnuta", ["Ana", "Luis"])
    phone.start("Ana")
    lost = []

    def lose_the_first_reply(route):
        request = route.request
        if request.method != "POST" or lost:
            return route.continue_()
        url = request.url.replace(server.url, f"http://127.0.0.1:{server.port}")
        lost.append(route.fetch(url=url, headers=request.all_headers()).status)
        return route.abort()

    phone.page.route("**/t/*", lose_the_first_reply)
    phone.tap("Played a card")
    expect(phone.page.locator(".player .count").first).to_have_text("2 cards")
    phone.settle()
    assert (lost, moves(phone)) == ([200], ["tick", "start", "guide", "play_card"])


def test_entries_wait_through_a_closed_tab_and_land_once_and_in_order(sheets, server):
    a, b = sheets
    url = b.page.url
    b.tap("Table menu")
    server.kill()
    b.tap("Back")
    b.cell(1, "day1").tap()
    b.fill_in([1, 2])
    b.cell(1, "day1").tap()
    b.fill_in([30])
    expect(b.page.locator(".offline .unsent")).to_have_count(2)
    b.page.close()
    server.start()
    b.new_tab().goto(url)
    expect(a.totals()).to_have_text(["0", "32"])
    expect(b.page.locator(".unsent")).to_have_count(0)
    assert moves(a) == ["to_scoring", "score", "score", "score"]


def test_returning_alert(turns):
    a, b = turns
    b.tap(*["Played a card"] * 3)
    expect(b.notices).to_have_count(1)
    a.tap("One card more for Luis")
    expect(b.page.locator("#undo")).to_contain_text("Luis has 2 cards")
    expect(b.notices).to_have_count(1)
    b.tap("Dismiss")
    a.tap("End turn")
    expect(b.heading).to_have_text("Luis’s turn")
    expect(b.notices).to_have_count(0)


def test_four_phones_score_one_game_while_one_drops_out(phone, new_phone):
    names = ["Ana", "Luis", "Marta", "Íñigo"]
    columns = [[(3 * seat + 5 * row) % 11 for row in range(8)] for seat in range(4)]
    phone.seat("carnuta", names, just_score=True)
    phones = [phone, *(guest_of(phone, new_phone) for _ in range(3))]
    for guest, name in zip(phones[1:], names[1:], strict=True):
        guest.tap(name, within="#who")
        expect(guest.page.locator("thead .clip").first).to_have_text(name)
    for row in range(8):
        if row == 3:
            phones[2].context.set_offline(True)
        for each, column in zip(phones, columns, strict=True):
            each.keys(str(column[row]))
            each.next()
    expect(phone.page.locator("thead .done")).to_have_count(3)
    phones[2].context.set_offline(False)
    expect(phone.page.locator("thead .done")).to_have_count(4)
    phone.tap("See who won")
    totals = sorted(((sum(c), name) for c, name in zip(columns, names, strict=True)), reverse=True)
    assert totals[0][0] > totals[1][0]
    for each in phones:
        expect(each.heading).to_have_text(f"{totals[0][1]} wins")
        expect(each.page.locator(".ranking .score")).to_have_text([str(t) for t, _ in totals])


@pytest.fixture
def winning(phone, new_phone):
    """The second phone has tapped Ana, and not yet the points."""
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.start("Ana")
    guest = guest_of(phone, new_phone)
    guest.pick(0)
    return phone, guest


def test_a_diner_entered_on_two_phones_counts_once_however_slow_the_second(winning):
    a, b = winning
    a.pick(0)
    a.tap("a diner worth 5")
    expect(b.page.locator("#undo")).to_contain_text("Ana won")
    b.tap("a diner worth 5")
    expect(b.notices).to_contain_text("counts once")
    b.tap("Enter it anyway")
    expect(a.page.locator(".seat .score")).to_have_text(["10", "0"])


def test_a_diner_entered_after_its_turn_counts_and_leaves_the_turn(winning):
    a, b = winning
    a.tap("End turn")
    expect(b.page.locator("#undo")).to_contain_text("Ana ended")
    b.tap("a diner worth 5")
    expect(a.page.locator(".seat .score")).to_have_text(["5", "0"])
    expect(a.heading).to_have_text("Luis’s turn")


def test_cells_land_even_if_the_table_has_gone_back_to_play(sheets):
    a, b = sheets
    b.context.set_offline(True)
    b.fill_in([12, 9])
    a.tap("Table menu", "We have not finished playing")
    b.context.set_offline(False)
    expect(a.page.locator("#undo")).to_contain_text("Triangle: 9")
    a.tap("Table menu", "Count the scores")
    expect(a.totals()).to_have_text(["21", "0"])


def test_a_waiting_move_follows_a_replaced_link(turns):
    a, b = turns
    b.tap("Ana", within="#who")
    b.context.set_offline(True)
    b.tap("Played a card")
    a.tap("Invite other phones", "Replace this link", "Yes, replace it")
    b.context.set_offline(False)
    expect(b.heading).to_have_text("This link leads nowhere")
    expect(b.notices).to_contain_text("open again: Played a card")
    expect(b.open(a.table).page.locator(".player .count").first).to_have_text("2 cards")


def test_a_clash_from_a_closed_tab_is_shown_on_the_home_page(sheets):
    a, b = sheets
    b.context.set_offline(True)
    b.fill_in([12])
    b.page.close()
    a.fill_in([5])
    b.context.set_offline(False)
    b.new_tab()
    b.open("/").tap("Use 12")
    expect(a.totals()).to_have_text(["12", "0"])
    expect(b.notices).to_have_count(0)
