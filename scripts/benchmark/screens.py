"""What a phone sees: taps, bytes, a cold start, the keypad, and how soon other phones know."""

import math
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from tests.support import measures
from tests.support.browser import launch
from tests.support.phone import Phone
from tests.support.server import Server
from tests.support.tour import tour

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}

# From the moment the finger lifts until after the frame that shows its digit, or rings the
# next cell. The priority stops the clock before the work that the page has left for after it.
_TIME_TAPS = """() => {
  window.painted = [];
  const lifted = [];
  addEventListener("touchend", ({ timeStamp }) => lifted.push(timeStamp), true);
  const shown = () => {
    const since = lifted.shift();
    const stop = () => painted.push(performance.now() - since);
    if (since) requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
  };
  addEventListener("input", shown);
  addEventListener("focusin", shown);
  // Chromium's own Event Timing, as a check. It reports nothing under 16 ms.
  window.presented = [];
  new PerformanceObserver((entries) => {
    presented.push(...entries.getEntriesByName("pointerup").map(({ duration }) => duration));
  }).observe({ type: "event", durationThreshold: 16 });
}"""
_BARE_KEYPAD = """<meta name=viewport content="width=device-width"><input id=cell><p id=keypad>
  <button data-key=1 style="width:90px;height:56px" ontouchend="cell.value = Date.now();
    cell.dispatchEvent(new Event('input', { bubbles: true })); return false">1</button>"""
_TIMINGS = """() => ({
  usable: performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
  visible: performance.getEntriesByName("first-contentful-paint")[0].startTime,
  files: performance.getEntriesByType("resource").filter(({ name }) => /[.](js|css)$/.test(name))
    .map(({ startTime, responseEnd }) => [startTime, responseEnd]),
})"""


def run(folder: Path) -> Iterator[str]:
    with Server(folder / "ours") as server, sync_playwright() as playwright:
        browser = launch(playwright)
        yield f"Chromium {browser.version}"
        phone = Phone(browser, server).join_host()
        yield "Taps to the winner: {}, and {} with Play again".format(
            *measures.taps_to_the_winner(phone)
        )
        phone.tap("Play again")
        yield _cold_start(phone)
        yield from _keypad(phone)
        yield _live(phone, Phone(browser, server))
        yield from _counts(Phone(browser, server, locale="es", reduced_motion="reduce"))


def _slowed(phone: Phone) -> measures.Wire:
    phone.page.close()
    wire = measures.Wire(phone.new_tab())
    wire.session.send("Network.emulateNetworkConditions", SLOW)
    wire.session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return wire


def _cold_start(phone: Phone) -> str:
    url, runs = phone.page.url, []
    for _ in range(5):
        _slowed(phone).session.send("Network.clearBrowserCache")
        runs.append(_timings(phone, url))
    visible, usable = (median(run[moment] for run in runs) for moment in ("visible", "usable"))
    trips = max(_round_trips(run["files"]) for run in runs)
    wire = _slowed(phone)
    again = _timings(phone, url)["usable"]
    return (
        f"Cold start of the sheet: visible in {visible:.0f} ms, usable in {usable:.0f} ms, "
        f"{trips} round trips; a repeat visit {again:.0f} ms, {len(wire.sizes())} request"
    )


def _timings(phone: Phone, url: str) -> Any:
    phone.open(url).page.wait_for_function("performance.getEntriesByType('paint').length > 1")
    return phone.page.evaluate(_TIMINGS)


def _round_trips(files: list[tuple[float, float]]) -> int:
    """The page's, and one for each six files that are asked for together, as HTTP/1.1 allows."""
    first_end = min(end for _, end in files)
    together = sum(start < first_end for start, _ in files)
    return 1 + math.ceil(together / 6) + math.ceil((len(files) - together) / 6)


def _tap_fast(phone: Phone, keys: str) -> str:
    """Real touches at 8 a second. A space is Next."""
    spots = phone.page.evaluate("""() => Object.fromEntries([...keypad.children].map((key) => {
      const { x, y } = key.getBoundingClientRect();
      return [key.dataset.key ?? " ", { x: x + 20, y: y + 20 }];
    }))""")
    phone.page.evaluate(_TIME_TAPS)
    session, start = phone.context.new_cdp_session(phone.page), time.monotonic()
    for index, key in enumerate(keys):
        time.sleep(max(0, start + index / 8 - time.monotonic()))
        for kind, points in (("touchStart", [spots[key]]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.page.wait_for_timeout(500)
    painted, presented = phone.page.evaluate("[painted, presented]")
    presented += [16] * (len(keys) - len(presented))
    return (
        f"{len(painted)} of {len(keys)} taps painted, {sum(ms > 50 for ms in painted)} over 50 ms; "
        f"{_spread(painted)}; by Event Timing {_spread(presented)}"
    )


def _spread(times: list[float]) -> str:
    return (
        f"median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f}, "
        f"worst {max(times):.0f}"
    )


def _keypad(phone: Phone) -> Iterator[str]:
    """Two digits and Next for each of 23 cells; then a page with one key and nothing else."""
    numbers = [str(10 + 3 * cell) for cell in range(23)]
    figures = _tap_fast(phone, " ".join([*numbers, ""]))
    phone.settle()
    right = sum(map(int, phone.totals().all_inner_texts())) == sum(map(int, numbers))
    yield f"Keypad: {figures}; totals {'right' if right else 'WRONG'}"
    _slowed(phone)
    phone.page.set_content(_BARE_KEYPAD)
    yield f"Bare keypad: {_tap_fast(phone, '1' * 69)}"


def _live(host: Phone, guest: Phone) -> str:
    host.page.close()
    host.new_tab()
    host.open("/").seat("gatitos", ["Ana", "Luis"])
    host.start("Ana")
    _slowed(guest)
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
