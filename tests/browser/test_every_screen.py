"""What must hold on every screen of the tour."""

import pytest

from assistant.resources import TEMPLATES
from tests.support import measures
from tests.support.tour import tour

AWKWARD = ("W" * 40, "Íñigo", "李", "🐱 <b>", "=1+1", "100%", "María del Carmen", "Pau")
NOT_OF_A_GAME = ("empty", "history", "stats", "box", "data", "group")


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en-GB"), ("dark", "es-ES")])
def test_no_axe_violation_and_no_small_target(new_phone, scheme, locale):
    phone = new_phone(color_scheme=scheme, locale=locale, reduced_motion="reduce")
    faults = {
        screen: measures.axe_violations(phone.page) + measures.small_targets(phone.page)
        for screen in tour(phone)
    }
    assert {screen: found for screen, found in faults.items() if found} == {}
    panels = {path.stem for path in TEMPLATES.glob("**/panels/*.html")}
    assert panels <= {screen.partition("-")[2] for screen in faults}


def test_nothing_is_clipped_at_320_px_at_200_percent_text_or_on_its_side(new_phone):
    phone, faults = new_phone(locale="es-ES", reduced_motion="reduce"), {}
    for screen in tour(phone, AWKWARD):
        for width, height, text in (
            (844, 390, ""),
            (320, 640, ""),
            (320, 640, "200%"),
            (390, 844, ""),
        ):
            phone.page.set_viewport_size({"width": width, "height": height})
            phone.page.evaluate("size => document.documentElement.style.fontSize = size", text)
            faults[screen, width, text] = (
                measures.clipped(phone.page) + measures.small_targets(phone.page)
            )[-1:]
    assert {where: found for where, found in faults.items() if found} == {}


def test_a_cold_screen_is_50_kb_a_moves_reply_6_kb_and_all_from_our_host(new_phone, server):
    phone = new_phone(locale="es-ES")
    wire = measures.Wire(phone.page)
    cold = {
        screen: measures.cold_bytes(phone)
        for screen in tour(phone, ("Ana", "Luis", "Marta", "Íñigo"))
        if not screen.startswith(NOT_OF_A_GAME)
    }
    assert {screen: size for screen, size in cold.items() if not 20_000 < size <= 50_000} == {}
    replies = wire.sizes("POST")
    assert len(replies) > 50
    assert [reply for reply in replies if reply[0] > 6_000] == []
    ours = server.url, f"blob:{server.url}", "data:"
    assert [
        each["url"] for each in wire.requests.values() if not each["url"].startswith(ours)
    ] == []


def test_a_repeat_visit_fetches_only_the_html(phone):
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    url = phone.page.url
    wire = measures.Wire(phone.new_tab())
    phone.open(url).page.wait_for_timeout(300)
    assert [fetched for _, fetched in wire.sizes()] == [url]


def test_taps_from_the_home_page_to_the_winner(phone):
    first, again = measures.taps_to_the_winner(phone)
    assert (first <= 30, again <= 27) == (True, True), (first, again)
