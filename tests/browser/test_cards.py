"""Carnuta's cards, entered as they lie."""

import json
from itertools import groupby
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.tables import moves

CASES = Path(__file__).parents[1] / "cases" / "taps.jsonl"
EVENINGS = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
EXTRAS = {"add_salt": "add=salt", "take_token": "add=token"}


def face(card):
    return card["points"], sorted(card.get("per", [])), bool(card.get("double"))


def enter(phone, piece):
    """With one tap if the keypad shows its face."""
    if piece["do"] in EXTRAS:
        return phone.card_keys(EXTRAS[piece["do"]])
    known = phone.page.locator("#faces button")
    shown = known.evaluate_all("keys => keys.map((key) => JSON.parse(key.dataset.face))")
    if face(piece) in (faces := list(map(face, shown))):
        phone.taps += 1
        return known.nth(faces.index(face(piece))).tap()
    points, per, double = face(piece)
    return phone.card_keys(f"digit={points}", *(f"per={r}" for r in per), *["key=double"] * double)


def score(phone, evening):
    """From an empty sheet to the winner. The number of taps."""
    record, totals = evening["record"], evening["expect"]["totals"]
    phone.taps = 0
    if not phone.page.locator("#card-keys").count():
        phone.tap("From the cards")
    for seat, name in enumerate(record["players"]):
        expect(phone.heading).to_have_text(f"{name}’s cards")
        pieces = [move for move in record["moves"] if move.get("seat") == seat]
        pieces.sort(key=lambda piece: piece["ingredient"])
        for row, column in groupby(pieces, lambda piece: piece["ingredient"]):
            if row != "day1":
                phone.card_keys(f"column={row}")
            for piece in column:
                enter(phone, piece)
        phone.press(phone.page.locator(".dock .main:visible"))
    expect(phone.totals()).to_have_text(list(map(str, totals)))
    phone.tap("See who won")
    expect(phone.heading).to_have_text(f"{record['players'][totals.index(max(totals))]} wins")
    return phone.taps


def test_four_players_cards_take_140_taps_and_115_the_next_evening(phone):
    phone.seat("carnuta", EVENINGS[0]["record"]["players"], just_score=True)
    first = score(phone, EVENINGS[0])
    phone.tap("Play again")
    second = score(phone, EVENINGS[1])
    print("taps:", first, second)
    assert (first <= 140, second <= 115) == (True, True), (first, second)


def so_far(phone):
    return phone.page.locator(".so-far .score")


def piece(phone, saying):
    return phone.page.locator(".board .piece:visible", has_text=saying)


def test_a_card_is_edited_with_a_tap_and_a_typed_cell_overrides_it_until_cleared(sheet):
    sheet.tap("From the cards")
    sheet.card_keys("digit=2", "per=day2", "column=day2", "digit=3")
    expect(so_far(sheet)).to_have_text("5")
    piece(sheet, "Day 2, 3 points: worth 3").tap()
    sheet.card_keys("key=double")
    expect(so_far(sheet)).to_have_text("7")
    sheet.tap("Type the rows")
    sheet.cell(0, "day1").tap()
    sheet.keys("9")
    expect(sheet.totals()).to_have_text(["12", "0"])
    struck_out = "mark => getComputedStyle(mark, '::after').content"
    assert sheet.page.locator(".over").evaluate(struck_out) == '"4"'
    sheet.keys("⌫")
    expect(sheet.totals()).to_have_text(["7", "0"])
    sheet.tap("Ana’s cards")
    piece(sheet, "3 points").tap()
    sheet.card_keys("key=remove")
    expect(so_far(sheet)).to_have_text("0")


def test_points_over_ten_or_under_nought_and_a_set_that_repeats(sheet):
    sheet.tap("From the cards")
    sheet.card_keys("key=long", "digit=1", "digit=2")
    sheet.card_keys("key=long", "key=minus", "digit=3", "key=done")
    sheet.card_keys("digit=5", "per=day1", "per=day1", "add=salt")
    # Three cards and a salt are two pairs.
    expect(so_far(sheet)).to_have_text(str(12 - 3 + 2 * 5))


def test_no_key_waits_for_the_network_and_the_keypad_never_moves(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560}).join_host()
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    phone.tap("From the cards")
    keys = phone.page.locator("#card-keys")
    where = keys.bounding_box()
    phone.context.set_offline(True)
    phone.card_keys("digit=2", "per=day1", "digit=3", "add=salt")
    expect(phone.page.locator(".board .piece:visible")).to_have_count(3)
    phone.page.locator(".dock .main:visible").tap()
    expect(phone.heading).to_have_text("Luis’s cards")
    phone.card_keys("digit=7")
    expect(phone.page.locator("#net")).to_be_visible()
    assert keys.bounding_box() == where
    phone.context.set_offline(False)
    expect(so_far(phone)).to_have_text("7")
    phone.tap("Done: see the sheet")
    expect(phone.totals()).to_have_text(["9", "7"])
    assert moves(phone).count("add_card") == 3


def test_cards_are_entered_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False).join_host()
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    phone.tap("From the cards", "Day 1")
    phone.tap("2", "Day 1", within="main")
    phone.tap("Add the card", "Salt", "Day 1")
    expect(so_far(phone)).to_have_text("4")


def test_eight_pictures_name_the_ingredients_and_the_result_shows_a_players_cards(sheet):
    sheet.tap("From the cards", "Pick the ingredients’ pictures")
    for picture in sheet.page.locator("[data-picture]").all()[:8]:
        picture.tap()
    first = sheet.page.locator("[data-picture]").first.get_attribute("aria-label")
    sheet.tap("Save")
    sheet.card_keys("digit=4")
    sheet.tap("Done · Luis next")
    sheet.card_keys("digit=1")
    sheet.tap("Done: see the sheet", "See who won")
    sheet.tap("Ana", within=".ranking")
    expect(sheet.page.locator(".piece")).to_contain_text([f"{first}, 4 points"])


def test_a_reload_keeps_the_column_and_the_open_card(sheet):
    sheet.tap("Ana")
    sheet.card_keys("column=night2", "digit=3")
    sheet.settle()
    sheet.page.reload()
    expect(sheet.page.locator(".piece.open")).to_have_count(1)
    sheet.card_keys("per=night2", "key=long", "digit=1", "digit=2", "digit=4")
    # 3 for each of three cards, then 12 and 4.
    expect(sheet.page.locator(".so-far .score")).to_have_text("25")
