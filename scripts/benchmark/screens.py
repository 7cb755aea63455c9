"""What a phone sees: taps, replies, accessibility, and how soon other phones know."""

import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from scripts.benchmark.slow import slowed
from tests.support import measures
from tests.support.browser import launch
from tests.support.phone import Phone
from tests.support.server import Server
from tests.support.tour import tour


def run(folder: Path) -> Iterator[str]:
    with Server(folder / "ours") as server, sync_playwright() as playwright:
        browser = launch(playwright)
        yield f"Chromium {browser.version}"
        phone = Phone(browser, server).join_host()
        yield "Taps to the winner: {}, and {} with Play again".format(
            *measures.taps_to_the_winner(phone)
        )
        yield _live(phone, Phone(browser, server))
        yield from _counts(Phone(browser, server, locale="es", reduced_motion="reduce"))


def _live(host: Phone, guest: Phone) -> str:
    host.page.close()
    host.new_tab()
    host.open("/").seat("gatitos", ["Ana", "Luis"])
    host.start("Ana")
    slowed(guest)
    guest.open(host.table)
    delays = []
    for turn in range(10):
        time.sleep(0.5 + turn / 10)
        start = time.perf_counter()
        host.tap("End turn")
        name = ("Luis", "Ana")[turn % 2]
        while name not in guest.heading.inner_text() and time.perf_counter() - start < 5:
            time.sleep(0.01)
        delays.append(time.perf_counter() - start)
    process = psutil.Process(host.server.process.pid)
    process.suspend()
    start = time.perf_counter()
    while guest.page.locator("#net").is_hidden() and time.perf_counter() - start < 10:
        time.sleep(0.01)
    silent = time.perf_counter() - start
    process.resume()
    for phone in (host, guest):
        phone.context.close()
    return f"Others see a move in {max(delays):.2f} s at worst, and a hung server in {silent:.1f} s"


def _counts(phone: Phone) -> Iterator[str]:
    wire, screens, violations, small = measures.Wire(phone.page), set(), 0, 0
    for screen in tour(phone, ("Ana", "Luis", "Marta", "Íñigo")):
        screens.add(screen)
        small += len(measures.small_targets(phone.page))
        violations += len(measures.axe_violations(phone.page))
    yield f"A move's reply: at most {max(wire.sizes('POST'))[0]} bytes"
    yield f"On {len(screens)} screens: {violations} axe violations, {small} targets under 44 px"
