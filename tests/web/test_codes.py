"""Scan or paste: the envelope, what is refused, and links."""

import base64
import zlib

import pytest

from assistant.formats import carried
from assistant.formats.backup import write_box
from assistant.games.gatitos.box import GatitosBox
from assistant.services.group import groups
from tests.support.visitor import Visitor


def envelope(content, version=1):
    return f"SOBREMESA{version}.{base64.b32encode(zlib.compress(content)).decode().strip('=')}.END"


def box_text(content):
    letters = base64.urlsafe_b64encode(zlib.compress(content)).decode().strip("=")
    return f"sobremesa-box.{letters}.end"


WHOLE = carried.pack("box", ["gatitos", {"total": 24}])


@pytest.mark.parametrize("change", [str, str.lower, lambda code: f"{code[:20]}\n {code[20:]}"])
def test_a_code_is_found_whatever_a_chat_did_to_it(change):
    body = {"names": ["Íñigo", '"[' * 30], "n": [1, None]}
    pasted = f"Look: https://x.test/scan#{change(carried.pack('cards', body))}. Enjoy!"
    assert carried.unpack(pasted) == carried.Carried("cards", body)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "not a code"),
        ("hello", "not a code"),
        (WHOLE[:-4], "cut short"),
        (WHOLE[:-12] + ".END", "cut short"),
        (WHOLE[:20] + WHOLE[28:], "cut short"),
        (box_text(b"{}")[:-6], "cut short"),
        (envelope(b"[" * 100_000), "damaged"),
        (envelope(b'["box", 1' + b"0" * 9000 + b"]"), "damaged"),
        (envelope(b"\xff"), "damaged"),
        (envelope(b"{}"), "damaged"),
        (envelope(b"[]", version=2), "newer Sobremesa"),
        (carried.pack("dessert", []), "newer Sobremesa"),
        (envelope(b" " * 10**7), "256 kB"),
        (box_text(b" " * 10**7), "256 kB"),
        (carried.pack("box", 7), "damaged"),
        (carried.pack("box", ["chess", {}]), "cannot be used"),
        (carried.pack("box", ["gatitos", {"total": "x"}]), "cannot be used"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_code_is_refused_with_its_cause_and_stays_pasted(app, pasted, cause):
    page = Visitor(app).post("/scan", {"code": pasted})
    assert (page.status, page.texts("textarea")) == (422, [pasted])
    assert cause in page.notices[0]


def test_a_paste_that_is_too_long_to_read_is_told_the_limit(host):
    page = host.post("/scan", {"code": "A" * 400_000})
    assert (page.status, "256 kB" in page.notices[0]) == (413, True)


def test_a_box_that_was_passed_on_as_text_still_comes_in(host):
    text = box_text(write_box("gatitos", GatitosBox(total=24)).encode())
    assert host.get("/box/gatitos/take").select("#scanned")
    assert "24" in host.post("/scan", {"code": f"Here: {text[:30]}\n{text[30:]} enjoy!"}).text
    host.post("/scan/box", {"code": text, "then": "/"})
    assert "24" in host.get("/box/gatitos").text


@pytest.mark.parametrize("path", ["/menu", "/g/" + "a" * 32, "/t/" + "a" * 32, "/<b>"])
def test_an_outside_address_is_shown_and_is_no_link(host, path):
    page = host.post("/scan", {"code": f"https://cafe.test{path}"}, follow=False)
    assert page.texts("#outside") == [f"https://cafe.test{path}".removesuffix("<b>")]
    assert not page.select('[href*="cafe.test"], [action*="cafe.test"]')


def test_a_groups_link_is_previewed_and_joins_only_by_a_tap(app, host, library):
    table, friend = host.finished_game({"Ana": 3, "Luis": 2}), Visitor(app)
    link = f"http://localhost/g/{groups.host(library).key}"
    (join,) = friend.post("/scan", {"code": link}).links("Join")
    assert friend.get("/history").tables == []
    friend.get(join)
    assert friend.get("/history").tables == [table]
    assert "already in that group" in friend.post("/scan", {"code": link}).text
    host.post("/group/relink")
    assert "no longer works" in friend.post("/scan", {"code": link}).notices[0]


def test_a_tables_link_opens_it_and_a_scanner_opened_there_leads_back(app, host):
    table, friend = host.playing("carnuta"), Visitor(app)
    assert friend.post("/scan", {"code": f"http://localhost{table}"}).url == table
    scanner = friend.get(f"/scan?table={table[3:]}")
    assert scanner.attributes(".bar > a", "href")[0] == table
    assert scanner.attributes("#scanned", "action") == [f"/scan?table={table[3:]}"]
