"""Phones with no server and no network count a game, and see each other only through a camera."""

import json

from playwright.sync_api import expect

from tests.pocket.browser.steps import ask
from tests.support import camera
from tests.support.counting import EVENINGS, count_potion
from tests.support.tour.scoring import PICTURES


def sit_down(friend, keeper, name):
    friend.open("/").tap("Scan or paste")
    with camera.pointed_at(keeper.page):
        expect(friend.heading).to_have_text("Which player are you?")
    friend.tap(name)
    expect(friend.heading).to_have_text(f"{name}’s cards")


def hand_in(friend, keeper):
    keeper.tap("Scan a friend’s cards")
    with camera.pointed_at(friend.page):
        expect(keeper.page.locator("#take")).to_be_visible()
    keeper.tap("Add these cards")


def version_shown(phone):
    """Of the QR code as it is drawn, with its border of four modules."""
    width = int(phone.page.locator(".qr svg").get_attribute("viewBox").split()[-1])
    return (width - 8 - 17) // 4


def test_four_phones_count_the_first_evening_in_50_taps_of_the_scorekeepers(phone, new_phone):
    record, totals = EVENINGS[0]["record"], EVENINGS[0]["expect"]["totals"]
    names, versions = record["players"], []
    phone.seat("carnuta", names, just_score=True)
    phone.tap("Tap the cards")
    for picture in PICTURES:
        phone.page.locator(f"[data-picture={picture}]").tap()
    phone.tap("Save")

    phone.taps = 0
    phone.tap("Everyone counts their own", names[0])
    count_potion(phone, record, 0)
    phone.tap("Done")
    for seat in (1, 2, 3):
        friend = new_phone()
        sit_down(friend, phone, names[seat])
        expect(friend.page.locator("#piles small").first).to_have_text("Mushroom")
        count_potion(friend, record, seat)
        friend.tap("Done")
        expect(friend.page.locator(".own-total")).to_have_text(f"{totals[seat]} points")
        versions.append(version_shown(friend))
        hand_in(friend, phone)
        friend.context.close()
    assert not set(map(str, totals)) & set(phone.page.inner_text("main").split())
    phone.tap("See who won")
    expect(phone.page.locator(".ranking .score")).to_have_text(list(map(str, sorted(totals)[::-1])))
    print("taps:", phone.taps, "versions:", versions)
    assert phone.taps <= 50
    assert max(versions) <= 12


def test_a_count_of_cats_outlasts_its_tab_and_leaves_no_game_behind(phone, new_phone):
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.start("Ana")
    phone.send("win_diner", seat=1, points=4)
    phone.tap("Count the scores", "Everyone counts their own")
    friend = new_phone()
    sit_down(friend, phone, "Luis")
    friend.card_keys("key=5")
    friend.settle()
    friend.page.reload()
    expect(friend.started().page.locator(".board .piece")).to_have_text(["4", "5"])

    friend.lose_the_tab()
    expect(friend.launch().page.locator(".resume")).to_have_count(0)
    kept = json.loads(ask(friend, "data/backup.json")[1])
    assert kept["games"] == []
    assert "Luis" not in json.dumps(kept)
    sit_down(friend, phone, "Luis")
    friend.tap("Next: sides", "Done")
    hand_in(friend, phone)

    phone.tap("Ana", "I know my total")
    phone.page.keyboard.type("7\n")
    expect(phone.page.locator("#result")).to_be_visible()
    phone.tap("See who won")
    expect(phone.page.locator(".ranking .score")).to_have_text(["9", "7"])
