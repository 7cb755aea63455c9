"""Scan or paste, with Chromium's fake camera and with none."""

import pytest
from playwright.sync_api import expect

from assistant.web.http.links import DENSEST_CODE
from tests.support import camera
from tests.support.boxes import carnuta_box, code_of

KEEP_STREAMS = """
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.tracks = [];
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await ask(wanted);
    tracks.push(...stream.getTracks());
    return stream;
  };
"""
REFUSE = """navigator.mediaDevices.getUserMedia = async () => {
  throw new DOMException("", "NotAllowedError");
}"""


@pytest.fixture
def friend(new_phone, server):
    """On loopback, which has a camera as HTTPS does."""
    return new_phone(base_url=f"http://127.0.0.1:{server.port}")


def test_codes_are_read_in_turn_and_the_camera_stops_on_leaving(phone, friend):
    friend.page.add_init_script(KEEP_STREAMS)
    asked = []
    friend.page.on("request", lambda request: asked.append(request.url))
    friend.open("/")
    assert not [url for url in asked if "vendor/qr" in url]
    friend.tap("Scan or paste")

    with camera.pointed_at(phone.open("/group").page):
        expect(friend.heading).to_have_text("A group’s link")
    assert friend.page.evaluate("tracks.map((track) => track.readyState)") == ["ended"]

    friend.tap("Home")
    friend.tap("Scan or paste")
    phone.open("/").seat("carnuta", ["Ana", "Luis"], just_score=True)
    with camera.pointed_at(phone.open(f"{phone.table}/invite").page, fill=0.4, tilt=-20):
        expect(friend.page.locator("[data-table]")).to_be_visible()


def test_the_camera_goes_on_after_a_code_that_is_refused(phone, friend, new_phone):
    old = new_phone(base_url=f"http://127.0.0.1:{phone.server.port}").join_host().open("/group")
    phone.open("/group").tap("Replace this link", "Yes, replace it")
    friend.open("/scan")
    with camera.pointed_at(old.page):
        expect(friend.notices).to_contain_text("no longer works")
    with camera.pointed_at(phone.page):
        expect(friend.heading).to_have_text("A group’s link")


@pytest.mark.parametrize("lack", ["cannot use the camera", "not allowed"])
def test_without_a_camera_it_says_why_and_paste_works(lack, phone, friend, new_phone):
    phone.open("/group")
    if lack == "not allowed":
        friend.page.add_init_script(REFUSE)
    else:
        friend = new_phone()
    page = friend.open("/scan").page
    expect(page.locator("#finder p:visible")).to_contain_text(lack)
    page.get_by_label("paste a link").fill(phone.page.input_value("input[readonly]"))
    friend.tap("See what it holds")
    expect(friend.heading).to_have_text("A group’s link")


def test_the_printed_lid_of_a_whole_box_scans(new_phone, friend):
    phone = new_phone(viewport={"width": 794, "height": 1123}, device_scale_factor=2)
    phone.open(f"/scan#{code_of(carnuta_box())}").tap("Play")
    phone.open("/box/carnuta/lid").page.emulate_media(media="print")
    friend.open("/scan")
    with camera.pointed_at(phone.page):
        expect(friend.page.locator("#new-cards summary")).to_have_text("80 cards")
    friend.tap("Just score")
    expect(friend.page.locator("[name=name]").first).to_be_visible()
    expect(friend.open("/box/carnuta").control("Known cards")).to_contain_text("80 cards")


def test_the_densest_code_that_is_drawn_scans(phone, friend):
    phone.open(f"/scan#{code_of(carnuta_box(170))}").tap("Play")
    side = 17 + 4 * DENSEST_CODE + 2 * 4
    drawn = phone.open("/box/carnuta/give").page.locator(".qr svg")
    expect(drawn).to_have_attribute("viewBox", f"0 0 {side} {side}")
    friend.open("/scan")
    with camera.pointed_at(phone.page):
        expect(friend.page.locator("#new-cards summary")).to_have_text("170 cards")


def test_links_open_one_after_another_and_never_ask_for_the_camera(friend):
    friend.page.add_init_script(KEEP_STREAMS)
    for cards in (2, 3):
        friend.open(f"/scan#{code_of(carnuta_box(cards))}")
        expect(friend.page.locator("#new-cards summary")).to_have_text(f"{cards} cards")
    assert friend.page.evaluate("[tracks.length, location.hash]") == [0, ""]
