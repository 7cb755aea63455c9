"""A full disk and a locked database: a clear message, and nothing typed is lost."""

from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.operations.support import linux_only, locked, stored, wait_for
from tests.support.crashes import Client

LOCKED = "The database is locked by another program."
CANNOT_WRITE = "the disk may be full or read-only"


@contextmanager
def lock(server):
    with locked(server.data):
        yield


@contextmanager
def full_disk(server):
    """No file of the server's takes a write past 8 kB, which leaves room only in its log."""
    wait_for(lambda: any(server.data.glob("backups/*.db")))
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (8192, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


troubles = pytest.mark.parametrize(
    ("trouble", "message"),
    [
        pytest.param(lock, LOCKED, id="locked"),
        pytest.param(full_disk, CANNOT_WRITE, id="full", marks=linux_only),
    ],
)


def points(data):
    return [move["points"] for move in stored(data, "score")]


@troubles
def test_without_scripts_the_error_page_holds_the_form_and_sends_it_once(
    new_phone, server, trouble, message
):
    phone = new_phone(java_script_enabled=False).join_host()
    phone.open(Client(server).join_host().open_sheet())
    phone.cell(0, "day1").fill("2x4+6")
    phone.cell(1, "night1").fill("7")
    with trouble(server):
        phone.tap("Save")
        expect(phone.heading).to_have_text("Not saved yet")
        expect(phone.page.locator("#cause")).to_contain_text(message)
        # Too soon: the page that answers must hold it all again.
        phone.tap("Send it again")
        expect(phone.page.locator('[name="c-0-day1"]')).to_have_value("2x4+6")
        assert points(server.data) == []
    phone.tap("Send it again")
    expect(phone.totals().first).to_have_text("14")
    assert points(server.data) == [14, 7]


@troubles
def test_a_typed_cell_waits_on_the_phone_and_lands_by_itself(phone, server, trouble, message):
    phone.open(Client(server).join_host().open_sheet())
    phone.cell(0, "day1").focus()
    with trouble(server):
        phone.keys("12")
        phone.next()
        expect(phone.page.locator("#net")).to_contain_text(message)
        expect(phone.page.locator("#net")).to_contain_text("Taps kept")
        expect(phone.cell(0, "day1")).to_have_value("12")
        assert points(server.data) == []
    expect(phone.totals().first).to_have_text("12")
    expect(phone.page.locator("#net")).to_be_empty()
    assert points(server.data).count(12) == 1
    assert points(server.data)[-1] == 12
