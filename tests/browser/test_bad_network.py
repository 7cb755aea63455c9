"""Random taps from two phones, through every way that we know a network to fail.

Each tap is an End turn, or a diner of a value that no other has, so that the stored game can be
held against a plain list of what was tapped.
"""

import random
from collections import Counter
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.tables import guest_of, record

WEATHERS = ("fine", "cut", "hang", "lost reply", "502", "sign-in")
NAMES = ("Ana", "Luis", "Marta")
STEPS = 45
PLAYED = ("end_turn", "win_diner", "won_earlier")


class Line:
    """One phone's way to the server."""

    def __init__(self, phone):
        self.phone, self.weather, self.hanging, self.hit = phone, "fine", [], set()
        phone.page.route("**/t/**", self.carry)

    def carry(self, route):
        if route.request.method == "POST":
            self.hit.add(self.weather)
        match self.weather:
            case "fine":
                route.continue_()
            case "hang":
                self.hanging.append((route, route.request.all_headers()))
            case "502" | "sign-in":
                status = 502 if self.weather == "502" else 200
                route.fulfill(status=status, content_type="text/html", body="<h1>Not us</h1>")
            case "lost reply":
                self.deliver(route.request, route.request.all_headers())
                route.abort()
            case "cut":
                route.abort()

    def deliver(self, request, headers):
        server = self.phone.server
        url = request.url.replace(server.url, f"http://127.0.0.1:{server.port}")
        self.phone.context.request.fetch(
            url, method=request.method, headers=headers, data=request.post_data
        )

    def turn(self, weather):
        """What was hanging reaches the server now, long after the phone has given up on it."""
        self.weather = weather
        hanging, self.hanging = self.hanging, []
        for route, headers in hanging:
            with suppress(Error):
                route.abort()
            self.deliver(route.request, headers)

    def make_noticed(self):
        """Wait until the warning has come, or gone."""
        warning = expect(self.phone.page.locator("#net"))
        warning.to_be_empty() if self.weather == "fine" else warning.not_to_be_empty()


def win(phone, points):
    """For whoever has the turn by the screen, and the End turns that it lists as waiting."""
    shown = NAMES.index(phone.heading.inner_text().removesuffix("’s turn"))
    passed = phone.page.locator("#waiting li", has_text="End turn").count()
    phone.pick((shown + passed) % len(NAMES))
    phone.tap("Another number", within=".for-diner")
    phone.page.locator(".for-diner [name=points]").fill(str(points))
    phone.tap("Save", within=".for-diner")
    expect(phone.page.locator("#go")).to_be_visible()


def test_each_tap_lands_once_or_is_handed_back_and_none_vanishes(phone, new_phone):
    chance = random.Random(1)
    phone.seat("gatitos", NAMES)
    phone.start("Ana")
    lines = [Line(each) for each in (phone, guest_of(phone, new_phone))]
    weathers = [weather for _ in range(4) for weather in chance.sample(WEATHERS, len(WEATHERS))]
    tapped, waiting = Counter(), {line: [] for line in lines}
    for step in range(STEPS):
        line = chance.choice(lines)
        if step % 3 == 0:
            line.turn(weathers.pop())
            line.make_noticed()
        if line.weather == "fine":
            line.phone.settle()
            waiting[line].clear()
            # Two live phones that end one turn in the same second count once, on purpose.
            latest = str(len(record(line.phone)))
            expect(line.phone.page.locator("#f [name=seen]")).to_have_value(latest)
        # Only taps that cannot have landed are undone: others may have been built on.
        if waiting[line] and line.weather == "cut" and chance.random() < 0.5:
            line.phone.tap("Undo")
            tapped[waiting[line].pop()] -= 1
            continue
        tap = chance.choice(["End turn", 100 + step])
        line.phone.tap(tap) if tap == "End turn" else win(line.phone, tap)
        tapped[tap] += 1
        if line.weather == "cut":
            waiting[line].append(tap)
        else:
            waiting[line].clear()

    handed_back = []
    for line in lines:
        line.turn("fine")
        line.make_noticed()
        line.phone.settle()
        handed_back += line.phone.notices.locator("b").all_inner_texts()
    landed = [move for move in standing(record(phone)) if move["do"] in PLAYED]
    accounted = Counter(move.get("points", "End turn") for move in landed)
    for name in handed_back:
        digits = "".join(filter(str.isdigit, name))
        accounted[int(digits) if digits else name.removeprefix("Not entered: ")] += 1
    assert accounted == +tapped
    assert (len(landed) > 15, len(handed_back) > 0) == (True, True)
    assert lines[0].hit | lines[1].hit == set(WEATHERS)


@pytest.mark.parametrize("seated", [NAMES, (), ("Luis",)], ids=["seated", "seatless", "mixed"])
def test_phones_that_reconnect_in_any_order_end_with_each_players_true_count(
    phone, new_phone, seated
):
    """Each outage is a round, and the phones come back in another order each time."""
    chance, true = random.Random(3), [1, 1, 1]
    phone.seat("carnuta", NAMES)
    phone.start("Ana")
    phones = [phone, *(guest_of(phone, new_phone) for _ in NAMES[1:])]
    for each, name in zip(phones, NAMES, strict=True):
        each.tap(name if name in seated else "Do not ask again", within="#who")
    lines = [Line(each) for each in phones]
    for order in ((1, 0, 2), (2, 1, 0), (0, 2, 1)):
        for seat, line in enumerate(lines):
            line.turn(chance.choice(("cut", "502", "sign-in")))
            played = chance.choice((1, 1, 2))
            true[seat] += played
            line.phone.tap(*["Played a card"] * played, "End turn")
        for seat in order:
            lines[seat].turn("fine")
            lines[seat].make_noticed()
            phones[seat].settle()
        for seat in order:
            while (asked := phones[seat].page.locator(".notice.whose")).count():
                is_card = "Who did that?" in asked.first.inner_text()
                phones[seat].tap(NAMES[seat] if is_card else "Ana", within=".notice.whose >> nth=0")
        for each in phones:
            expect(each.page.locator(".player .count b")).to_have_text(list(map(str, true)))
            expect(each.heading).to_have_text("Ana’s turn")


def standing(moves):
    undone = {move["target"] for move in moves if move["do"] == "undo"}
    return [m for n, m in enumerate(moves, 1) if n not in undone and m["do"] != "undo"]
