"""Phones that reach the server through nginx, over HTTPS."""

import json
import re

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from assistant.web.http.links import qr_code
from tests.operations.support import record
from tests.support.phone import Phone
from tests.support.tour.scoring import SUMS
from tests.support.tour.steps import act


@pytest.fixture
def new_phone(site, browser):
    phones = []

    def make():
        phones.append(Phone(browser, site.server, base_url=site.url, ignore_https_errors=True))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


def shown_link(phone):
    """The link on the screen, which its QR code must hold too."""
    link = phone.page.locator("input[readonly]").input_value()
    modules = LexborHTMLParser(str(qr_code(link))).css("path")[-1].attrs["d"]
    expect(phone.page.locator(".qr path").last).to_have_attribute("d", modules)
    return link


def test_two_phones_play_a_game_to_the_winner_over_https(site, new_phone):
    group_link = f"{site.url}/g/{site.server.key}"
    assert f"  {group_link}\n" in site.server.output
    host = new_phone().open(group_link)
    assert shown_link(host.open("/group")) == group_link
    host.open("/").seat("carnuta", ["Ana", "Luis"])
    table = host.table
    link = shown_link(host.open(f"{table}/invite"))
    assert link == site.url + table

    guest = new_phone().open(link)
    host.open(table).start("Ana")
    expect(guest.heading).to_contain_text("Ana")
    act(guest, "end_turn")
    expect(host.heading).to_contain_text("Luis")
    act(host.open(f"{table}/menu"), "to_scoring")
    host.cell(0, "day1").focus()
    host.fill_in(SUMS[:8])
    expect(guest.totals().first).to_have_text("62")
    guest.cell(1, "day1").focus()
    guest.fill_in([5] * 8)
    for phone in (host, guest):
        expect(phone.heading).to_have_text("Ana wins")
        (cookie,) = phone.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Lax")

    assert " POST 200 " in site.logs
    assert not re.search("[0-9a-f]{32}", site.logs)


def test_a_file_over_nginxs_default_limit_is_imported(new_phone):
    phone = new_phone().join_host().open("/data")
    content = json.dumps(record()).replace(" ", " " * 400_000, 5).encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    phone.page.set_input_files("[name=file]", file)
    phone.press(phone.page.locator("form.card button"))
    expect(phone.page.locator("main")).to_contain_text("Games added: 1.")
