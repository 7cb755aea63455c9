"""A box that goes to a friend as a text or a link."""

import base64
import zlib

import pytest

from assistant.services.group import groups
from tests.support.visitor import Visitor
from tests.web.test_box import NAMES, faces

TAKE = "/box/carnuta/take"


@pytest.fixture
def text(host):
    host.move("/box/carnuta", "name_ingredients", **NAMES)
    host.move("/box/carnuta", "add_face", ingredient="day1", points=2, per="day2")
    return host.get("/box/carnuta/give").texts("#box-text")[0]


def packed(content):
    return (
        f"sobremesa-box.{base64.urlsafe_b64encode(zlib.compress(content)).decode().strip('=')}.end"
    )


def test_it_is_previewed_and_then_taken_whatever_a_chat_put_around_it(app, text):
    friend, pasted = Visitor(app), f"Here: {text[:30]}\n{text[30:]} enjoy!"
    assert "1 new card" in friend.post(TAKE, {"text": pasted}).text
    assert faces(friend) == []
    friend.post(TAKE, {"text": pasted, "take": 1})
    assert faces(friend) == ["Seta, 2 for each Huevo"]
    assert "nothing to add" in friend.post(TAKE, {"text": pasted}).text


def test_it_holds_no_key(library, text):
    unpacked = zlib.decompress(base64.urlsafe_b64decode(text.split(".")[1] + "==")).decode()
    assert ("Huevo" in unpacked, groups.host(library).key in unpacked) == (True, False)


def test_only_an_https_address_gives_a_link_and_the_box_is_in_its_fragment(host):
    assert not host.get("/box/carnuta/give").select("#box-link, .qr")
    page = host.get("/box/carnuta/give", base_url="https://sobremesa.test")
    (link,), (shown,) = page.attributes("#box-link", "value"), page.select("textarea")
    assert link == f"https://sobremesa.test{TAKE}#{shown.text().strip()}"
    assert page.select(".qr svg")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: text[:20] + text[24:], "cut short"),
        (lambda _: "hello", "sobremesa-box"),
        (lambda _: packed(b" " * 10**7), "64 kB"),
    ],
)
def test_a_bad_text_is_refused_with_its_cause_and_stays_pasted(app, text, spoil, cause):
    page = Visitor(app).post(TAKE, {"text": spoil(text), "take": 1})
    assert (page.status, page.texts("#box-text")) == (422, [spoil(text)])
    assert cause in page.notices[0]
