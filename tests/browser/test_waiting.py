"""With the server away, what waits is listed, can be undone, and lands or is handed back."""

import json

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.tables import guest_of, moves
from tests.support import measures

CARD, END = "Played a card", "End turn"
SIGN_IN = {"status": 200, "content_type": "text/html", "body": "<h1>Welcome to Café Wi-Fi</h1>"}
BAD_GATEWAY = {"status": 502, "content_type": "text/html", "body": "<h1>502 Bad Gateway</h1>"}


def waiting(phone):
    return phone.page.get_by_role("list", name="Waiting to be sent").get_by_role("listitem")


def undo(phone):
    return phone.page.get_by_role("button", name="Undo")


def counts(phone):
    return phone.page.locator(".player .count")


def answer_all(phone, reply):
    phone.page.route("**/*", lambda route: route.fulfill(**reply))


@pytest.fixture
def frozen(server):
    """Stops the server without closing its socket, so that requests hang and arrive later."""
    process = psutil.Process(server.process.pid)
    yield process
    process.resume()


@pytest.fixture
def scorekeeper(turns):
    """The second phone has ended a whole round, which shows that it taps for everyone."""
    turns[1].tap(END, END, END)
    return turns


def test_three_turns_tapped_with_the_server_away_all_land_in_order(scorekeeper):
    a, b = scorekeeper
    taps = [CARD, END, CARD, CARD, END, CARD, END]
    b.context.set_offline(True)
    b.tap(*taps)
    expect(waiting(b)).to_have_text(taps)
    assert measures.axe_violations(b.page) == []
    b.context.set_offline(False)
    for phone in scorekeeper:
        expect(counts(phone)).to_have_text(["2 cards", "3 cards", "2 cards"])
        expect(phone.heading).to_have_text("Ana’s turn")
        expect(phone.notices).to_have_count(0)
    expect(waiting(b)).to_have_count(0)
    assert len(moves(a)) == 6 + len(taps)


@pytest.mark.parametrize("away", ["cut", "frozen"])
def test_undo_takes_back_the_last_waiting_tap_at_once(scorekeeper, frozen, away):
    a, b = scorekeeper
    b.context.set_offline(True) if away == "cut" else frozen.suspend()
    b.tap(END)
    expect(undo(b)).to_have_text("Undo: End turn")
    b.tap("Undo")
    expect(waiting(b)).to_have_count(0)
    expect(undo(b)).to_have_text("Undo: Marta ended the turn")
    b.tap(END, CARD)
    b.context.set_offline(False) if away == "cut" else frozen.resume()
    expect(counts(a)).to_have_text(["1 card", "2 cards", "1 card"])
    expect(a.heading).to_have_text("Luis’s turn")
    expect(b.notices).to_have_count(0)


def test_undo_on_a_waiting_sheet_erases_the_cell_that_it_names(sheet):
    sheet.fill_in([5])
    sheet.context.set_offline(True)
    sheet.fill_in([6, 7])
    expect(undo(sheet)).to_have_text("Undo: Ana · Square: 7")
    sheet.tap("Undo")
    expect(sheet.cell(0, "day3")).to_have_value("")
    expect(sheet.cell(0, "day3")).to_be_focused()
    sheet.tap("Undo")
    expect(undo(sheet)).to_have_text("Undo: Ana, Circle: 5")
    sheet.fill_in([20])
    sheet.context.set_offline(False)
    expect(sheet.totals()).to_have_text(["25", "0"])


def test_undo_of_a_waiting_number_takes_its_half_typed_start_too(sheet):
    sheet.keys("1")
    expect(sheet.totals()).to_have_text(["1", "0"])
    sheet.context.set_offline(True)
    sheet.keys("2")
    sheet.tap("Undo")
    sheet.context.set_offline(False)
    expect(sheet.totals()).to_have_text(["0", "0"])
    expect(sheet.cell(0, "day1")).to_have_value("")


def test_what_cannot_be_placed_is_handed_back_by_name_and_is_one_tap_to_enter(turns):
    a, b = turns
    b.context.set_offline(True)
    a.tap(END)
    b.tap(CARD, END)
    b.context.set_offline(False)
    handed_back = b.notices.locator("b")
    expect(handed_back).to_have_text([f"Not entered: {CARD}", f"Not entered: {END}"])
    expect(b.heading).to_have_text("Luis’s turn")
    assert moves(a) == ["tick", "start", "guide", "end_turn"]
    b.page.reload()
    expect(handed_back).to_have_count(2)
    assert measures.axe_violations(b.page) + measures.small_targets(b.page) == []
    expect(b.notices).to_contain_text(["Who did that?", "Whose turn is it now?"])
    b.tap("Ana", "Marta", within="#notices")
    expect(a.heading).to_have_text("Marta’s turn")
    expect(counts(a)).to_have_text(["2 cards", "1 card", "1 card"])
    expect(b.notices).to_have_count(0)


def test_diners_are_won_and_stolen_with_the_server_away(phone):
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.start("Ana")
    phone.tap("Ana", "a diner worth 4")
    phone.context.set_offline(True)
    phone.tap(END, "Luis", "a diner worth 5", "a side worth 2")
    phone.tap("Ana’s diner worth 4", "Stolen by Luis", "Luis’s diner worth 5", "Stolen by Ana")
    steals = ["Ana’s diner worth 4, Stolen by Luis", "Luis’s diner worth 5, Stolen by Ana"]
    expect(waiting(phone)).to_have_text([END, "Luis, a diner worth 5", "a side worth 2", *steals])
    expect(phone.page.locator("label.diner:visible")).to_have_text(["5", "4"])
    phone.context.set_offline(False)
    expect(phone.page.locator(".seat .score")).to_have_text(["5", "6"])
    expect(phone.page.locator("label.diner:visible")).to_have_text(["5", "4"])
    expect(phone.heading).to_have_text("Luis’s turn")


@pytest.mark.parametrize("reply", [SIGN_IN, BAD_GATEWAY], ids=["sign-in", "502"])
def test_only_a_reply_of_ours_acknowledges_a_cell(sheet, reply):
    answer_all(sheet, reply)
    sheet.fill_in([1, 2, 3])
    expect(waiting(sheet)).to_have_count(3)
    expect(sheet.page.get_by_text("saved")).to_be_hidden()
    expect(sheet.cell(0, "day2")).to_have_value("2")
    sheet.page.unroute_all()
    expect(sheet.totals()).to_have_text(["6", "0"])
    expect(sheet.page.get_by_text("saved")).to_be_visible()


def test_our_own_server_error_keeps_an_entry_waiting_and_says_why(sheet):
    ours = {"X-Sobremesa": sheet.page.locator("body").get_attribute("data-build")}
    page = "<h1>Something went wrong</h1><p id=cause>Try again.</p>"
    answer_all(sheet, {"status": 500, "headers": ours, "body": page})
    sheet.fill_in([4])
    expect(sheet.page.locator("#net")).to_contain_text("Something went wrong. Try again. Taps kept")
    sheet.page.unroute_all()
    expect(sheet.totals()).to_have_text(["4", "0"])


@pytest.mark.parametrize("away", ["frozen", "502"])
def test_a_panel_closes_without_the_server_and_the_warning_stays(turns, frozen, away):
    a, _ = turns
    a.tap("Table menu")
    frozen.suspend() if away == "frozen" else answer_all(a, BAD_GATEWAY)
    a.tap("Back")
    expect(a.heading).to_have_text("Ana’s turn")
    expect(a.page.locator("#net")).to_have_text("No connection to the server.")


def test_entries_for_a_deleted_game_wait_visibly_and_hold_up_no_other_game(phone, new_phone):
    phone.seat("carnuta", ["Ana", "Luis"])
    phone.start("Ana")
    guest = guest_of(phone, new_phone)
    guest.context.set_offline(True)
    guest.tap(CARD)
    phone.tap("Table menu", "More", "Delete this game")
    guest.context.set_offline(False)
    expect(guest.notices).to_contain_text(CARD)
    guest.open("/").seat("gatitos", ["Zoe", "Pau"])
    guest.start("Zoe")
    guest.tap(END)
    expect(guest.heading).to_have_text("Pau’s turn")
    guest.open("/").tap("Discard them")
    expect(guest.open("/").notices).to_have_count(0)


def test_what_the_release_left_on_a_phone_still_lands(sheet):
    """A cell on its way, a move held for a new link, a draft, and a draft that was refused."""
    url, table = sheet.table, sheet.page.locator(".screen").get_attribute("data-table")
    token = ["csrf_token", sheet.page.locator("[name=csrf_token]").first.input_value()]
    cell = f"cell:{table}:c-0-day"

    def entry(at, **rest):
        return {"key": f"out:{at}:x1", "at": at, "sid": f"x1.{at}.1", "table": table, **rest}

    left = {
        "out:1:x1": entry(
            1, url=url, fields=[token, ["c-0-day1", "5"], ["was-0-day1", ""]], cell=f"{cell}1"
        ),
        f"{cell}1": {"text": "5", "was": ["", "5"], "dirty": False},
        f"held:{table}:2": entry(
            2, url="/t/" + "0" * 32, fields=[token, ["act", "do=annotate&note=Kept"]]
        ),
        f"{cell}2": {"text": "2x4", "was": [""], "dirty": True},
        f"{cell}3": {"text": "4 8", "was": ["", "4 8"], "dirty": False, "problem": "<p>Old</p>"},
    }
    texts = {key: json.dumps(value) for key, value in left.items()}
    sheet.open("/static/none").page.evaluate("left => Object.assign(localStorage, left)", texts)
    sheet.open(url)
    expect(sheet.totals()).to_have_text(["13", "0"])
    expect(sheet.cell(0, "day3")).to_have_value("4 8")
    expect(sheet.notices).to_contain_text("Two numbers need a sign")
    assert sorted(moves(sheet)) == ["annotate", "score", "score", "to_scoring"]


def test_a_cell_for_a_replaced_link_is_never_shown_as_saved(sheets):
    a, b = sheets
    b.context.set_offline(True)
    b.fill_in([6])
    a.tap("Invite other phones", "Replace this link", "Yes, replace it")
    b.page.evaluate("const now = Date.now(); Date.now = () => now")
    b.context.set_offline(False)
    expect(b.notices).to_contain_text("Ana · Circle: 6")


def test_undo_names_an_entry_that_has_landed_behind_another_screen(phone):
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.start("Ana")
    phone.context.set_offline(True)
    phone.tap("Ana", "a diner worth 5", "Say how many")
    phone.page.route("**/left", lambda route: None)
    phone.context.set_offline(False)
    expect(waiting(phone)).to_have_count(0)
    expect(undo(phone)).to_have_text("Undo: Ana, a diner worth 5")
    phone.page.unroute_all(behavior="ignoreErrors")


def test_taps_in_two_tabs_follow_one_another(scorekeeper):
    a, b = scorekeeper
    first, url = b.page, b.page.url
    second = b.new_tab()
    second.goto(url)
    b.context.set_offline(True)
    for b.page in (first, second):
        b.tap(CARD, END)
    b.context.set_offline(False)
    expect(counts(a)).to_have_text(["2 cards", "2 cards", "1 card"])
    expect(a.heading).to_have_text("Marta’s turn")


def test_many_handed_back_leave_the_main_button_in_view_on_a_small_phone(turns):
    a, b = turns
    b.page.set_viewport_size({"width": 360, "height": 560})
    b.context.set_offline(True)
    a.tap(END)
    b.tap(*[CARD, END] * 3)
    b.context.set_offline(False)
    expect(b.page.get_by_text("6 taps were not entered.")).to_be_in_viewport()
    expect(b.control(END)).to_be_in_viewport(ratio=1)
    b.tap("Discard them")
    expect(b.notices).to_have_count(0)


def test_a_form_that_gets_no_reply_says_that_it_may_not_be_saved(phone):
    phone.open("/box/gatitos/total").page.get_by_label("Diners in the box").fill("30")
    answer_all(phone, SIGN_IN)
    phone.tap("Save")
    phone.page.unroute_all()
    expect(phone.page.locator("#net")).to_be_empty()
    expect(phone.notices).to_contain_text("may not be saved")
