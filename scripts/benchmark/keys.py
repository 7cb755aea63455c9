"""How soon a key is painted on the slow phone, on each of the three keypads."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from scripts.benchmark.slow import slowed
from tests.support.browser import launch
from tests.support.phone import Phone
from tests.support.server import Server

# Every key draws as the finger lifts. The clock runs from then until after the next frame, and the
# priority stops it before the work that the page has left for later.
_TIME_TAPS = """() => {
  window.painted = [];
  addEventListener("touchend", ({ timeStamp }) => {
    const stop = () => painted.push(performance.now() - timeStamp);
    requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
  }, true);
}"""
_BARE_KEYPAD = """<meta name=viewport content="width=device-width"><input id=cell><p>
  <button data-key=1 style="width:90px;height:56px" ontouchend="cell.value = Date.now()">1"""
_PLAYERS = ("Ana", "Luis", "Marta")


def run(folder: Path) -> Iterator[str]:
    with Server(folder / "ours") as server, sync_playwright() as playwright:
        phone = Phone(launch(playwright), server).join_host()

        _open_slowly(phone, "carnuta")
        numbers = [str(10 + 3 * cell) for cell in range(23)]
        keys = [key for number in numbers for key in (*map(_key, number), "#next")]
        figures = _tap(phone, keys, a_second=8)
        right = sum(map(int, phone.totals().all_inner_texts())) == sum(map(int, numbers))
        yield f"Typed sheet: {figures}; totals {'right' if right else 'WRONG'}"

        phone.tap("Tap the cards", "Skip")
        phone.open("/").seat("carnuta", _PLAYERS, just_score=True)
        rows = [f"{sky}{number}" for sky in ("day", "night") for number in range(1, 5)]
        keys = [k for r in rows for k in (f"[data-pile={r}]", _key(2), f"[data-per={r}]", _key(3))]
        figures = _tap(phone, keys, a_second=3)
        right = phone.page.inner_text(".so-far b") == f"{8 * (2 * 2 + 3)} points"
        yield f"Carnuta's cards: {figures}; total {'right' if right else 'WRONG'}"

        _open_slowly(phone, "gatitos")
        cats = [1 + card % 9 for card in range(15)]
        figures = _tap(phone, list(map(_key, cats)), a_second=3)
        right = phone.page.inner_text(".so-far .score") == str(sum(cats))
        yield f"Gatitos' cats: {figures}; total {'right' if right else 'WRONG'}"

        slowed(phone)
        phone.page.set_content(_BARE_KEYPAD)
        yield f"A page with one key: {_tap(phone, [_key(1)] * 40, a_second=8)}"


def _key(number: object) -> str:
    return f'[data-key="{number}"]'


def _open_slowly(phone: Phone, game: str) -> None:
    slowed(phone)
    phone.open("/").seat(game, _PLAYERS, just_score=True)


def _tap(phone: Phone, keys: Sequence[str], *, a_second: int) -> str:
    """Real touches, at a steady rate."""
    boxes = {key: phone.page.locator(key).bounding_box() for key in set(keys)}
    spots = {key: {"x": box["x"] + 20, "y": box["y"] + 20} for key, box in boxes.items() if box}
    phone.page.evaluate(_TIME_TAPS)
    session, start = phone.context.new_cdp_session(phone.page), time.monotonic()
    for index, key in enumerate(keys):
        time.sleep(max(0, start + index / a_second - time.monotonic()))
        for kind, points in (("touchStart", [spots[key]]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.settle()
    times = phone.page.evaluate("painted")
    phone.page.reload()
    return (
        f"{len(times)} of {len(keys)} taps painted; median {median(times):.0f} ms, "
        f"p95 {quantiles(times, n=20)[-1]:.0f}"
    )
