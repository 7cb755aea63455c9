"""What must hold on every screen of the tour."""

from assistant.resources import TEMPLATES
from tests.support import measures
from tests.support.tour import tour

AWKWARD = ("W" * 40, "Íñigo", "李", "🐱 <b>", "=1+1", "100%", "María del Carmen", "Pau")
SIZES = ((844, 390, ""), (320, 640, ""), (320, 640, "200%"), (360, 560, ""), (390, 844, ""))


def test_no_axe_violation_no_small_target_and_small_replies_from_our_host(new_phone, server):
    phone = new_phone()
    wire = measures.Wire(phone.page)
    faults = {
        screen: measures.axe_violations(phone.page) + measures.small_targets(phone.page)
        for screen in tour(phone, ("Ana", "Luis", "Marta", "Íñigo"))
    }
    assert {screen: found for screen, found in faults.items() if found} == {}
    panels = {path.stem for path in TEMPLATES.glob("**/panels/*.html")}
    assert panels <= {screen.partition("-")[2] for screen in faults}

    replies = wire.sizes("POST")
    assert len(replies) > 50
    # The largest brings the grid of pictures, which a group sees once.
    assert [reply for reply in sorted(replies)[:-1] if reply[0] > 6_000] == []
    ours = server.url, f"blob:{server.url}", "data:"
    addresses = (each["url"] for each in wire.requests.values())
    assert [url for url in addresses if not url.startswith(ours)] == []


def test_in_spanish_and_the_dark_no_axe_violation_and_nothing_clipped_at_any_size(new_phone):
    phone, faults = new_phone(locale="es-ES", color_scheme="dark"), {}
    page = phone.page
    for screen in tour(phone, AWKWARD):
        faults[screen] = measures.axe_violations(page)
        for width, height, text in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("size => document.documentElement.style.fontSize = size", text)
            found = measures.clipped(page) + measures.small_targets(page)
            faults[screen, width, text] = found[-1:]
    assert {where: found for where, found in faults.items() if found} == {}


def test_a_repeat_visit_fetches_only_the_html(phone):
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    url = phone.page.url
    wire = measures.Wire(phone.new_tab())
    phone.open(url).page.wait_for_timeout(300)
    assert [fetched for _, fetched in wire.sizes()] == [url]


def test_taps_from_the_home_page_to_the_winner(phone):
    first, again = measures.taps_to_the_winner(phone)
    assert (first <= 30, again <= 27) == (True, True), (first, again)
