"""The pocket edition, against a stock Pyodide start and a loopback server in the same run."""

import json
import random
import shutil
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Playwright, sync_playwright

from scripts.benchmark.slow import SLOW
from scripts.pocket_build import pyodide
from scripts.pocket_build.site import build
from tests.support.browser import launch
from tests.support.histories import backup
from tests.support.phone import Phone
from tests.support.pocket import PATIENCE, PocketPhone, Profile, StaticHost
from tests.support.server import Server

GAMES, VISITS, STARTS, KILLS = 1000, 3, 7, 30
ROUNDS, MOVES = 10, 15

_STOCK_PAGE = """<!doctype html><script type="module">
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = () => (window.answered = performance.now());
</script>"""
_STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
  postMessage((await loadPyodide()).runPython("1"));"""

# Modules have all run by DOMContentLoaded, and a frame is on the screen by the task after it.
_TIME_THE_START = """
  addEventListener("DOMContentLoaded", () => {
    const painted = () => document.querySelector("#go") && (window.painted = performance.now());
    requestAnimationFrame(() => setTimeout(painted));
  });
  new MutationObserver(() => (window.answered = performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-started"] });
"""

_TIME_THE_TEACH = """
  addEventListener("DOMContentLoaded", () => document.querySelector("a[href*='/learn/']").click());
  new MutationObserver(() => {
    if (!document.querySelector(".lesson")) return;
    requestAnimationFrame(() => setTimeout(() => (window.taught ??= performance.now())));
  }).observe(document, { subtree: true, childList: true });
"""

# Turns that never end the game, sent as the outbox sends them, by either edition's transport.
_PLAY = """async (moves) => {
  const script = document.querySelector("script[src$='/js/live.js']").src;
  const { send } = await import(new URL("transport.js", script));
  const form = document.querySelector("#f");
  let fields = window.nextFields ?? new FormData(form);
  const headers = { "HX-Request": "true" };
  const times = [];
  for (let move = 0; move < moves; move++) {
    const body = new URLSearchParams(fields);
    body.set("act", "do=end_turn");
    body.set("sid", `benchmark.${Math.random()}`);
    const began = performance.now();
    const reply = await send(form.action, { method: "POST", headers, body });
    const html = await reply.text();
    times.push(performance.now() - began);
    if (reply.headers.get("X-Entry") !== "taken") throw new Error(html);
    const drawn = new DOMParser().parseFromString(html, "text/html");
    window.nextFields = fields = new FormData(drawn.querySelector("#f"));
    console.debug(`acknowledged ${fields.get("seen")}`);
  }
  return times;
}"""


class Kill(NamedTuple):
    acknowledged: int
    stored: int
    is_sound: bool


def run(folder: Path) -> Iterator[str]:
    build(folder / "site")
    (folder / "games.json").write_text(json.dumps(backup(GAMES)), "utf-8")
    with sync_playwright() as playwright:
        host = StaticHost(folder / "site")

        def open_browser() -> PocketPhone:
            return PocketPhone(Profile(playwright, folder / "phone"), host)

        with host:
            phone = open_browser().launch()
        yield f"Pocket download: {_bytes_served(host) / 1e6:.1f} MB (goal 12)"
        yield _weights(folder / "site")
        yield _first_visit(playwright, host)

        table = _fill(phone, folder / "games.json")
        phone.context.close()
        yield from _starts(playwright, folder, open_browser)
        phone = open_browser().open(table)
        yield _memory(phone, table)
        yield _moves(playwright, folder, phone)
        yield _kills(phone, open_browser)


def _bytes_served(host: StaticHost) -> int:
    """From a host that compresses nothing."""
    names = [path.removeprefix(host.path) or "index.html" for path in host.asked]
    return sum((host.site / name).stat().st_size for name in names if (host.site / name).exists())


def _weights(site: Path) -> str:
    sizes: Counter[str] = Counter()
    for file in json.loads((site / "build.json").read_text("utf-8"))["files"]:
        name = Path(file["path"]).name if file["path"].startswith("runtime/") else "the page"
        sizes[name] += sum(part["size"] for part in file["parts"])
    return "Its parts, in MB: " + ", ".join(f"{n} {s / 1e6:.2f}" for n, s in sizes.most_common(6))


def _first_visit(playwright: Playwright, host: StaticHost) -> str:
    """On the slow phone, with a tap on the teach as soon as the page takes one."""
    times = []
    with host, closing(launch(playwright)) as browser:
        for visit in range(VISITS):
            phone = PocketPhone(browser, host)
            with phone.context:
                session = phone.context.new_cdp_session(phone.page)
                session.send("Network.enable")
                session.send("Network.emulateNetworkConditions", SLOW)
                session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                phone.context.add_init_script(_TIME_THE_TEACH)
                phone.page.goto(host.url)
                times.append(phone.page.wait_for_function("() => window.taught").json_value())
                if visit == VISITS - 1:
                    phone.page.wait_for_selector("html[data-started]", timeout=3 * PATIENCE)
                    answered = phone.page.evaluate("performance.now()")
    return (
        f"First visit on the slow phone: the teach can be read in {median(times) / 1000:.1f} s "
        f"(goal 3), and Python answers in {answered / 1000:.0f} s"
    )


def _fill(phone: Phone, games: Path) -> str:
    """Import the games and start one more. Returns its path."""
    phone.open("/data").page.locator("[type=file]").set_input_files(games)
    phone.page.locator("form[enctype] button").click()
    phone.page.get_by_text(f"Games added: {GAMES}.").first.wait_for(timeout=5 * PATIENCE)
    return _new_game(phone)


def _new_game(phone: Phone) -> str:
    phone.open("/").seat("carnuta", ["Ana", "Luis", "Marta"])
    phone.start("Ana")
    return phone.table


def _starts(
    playwright: Playwright, folder: Path, open_browser: Callable[[], PocketPhone]
) -> Iterator[str]:
    """Each in a browser that has just been opened, and in turns, so that noise weighs on both."""
    site = shutil.copytree(pyodide.package(), folder / "stock")
    (site / "index.html").write_text(_STOCK_PAGE, "utf-8")
    (site / "worker.js").write_text(_STOCK_WORKER, "utf-8")
    times = []
    with StaticHost(site) as host:
        for _ in range(STARTS):
            with Profile(playwright, folder / "stock-phone").new_context() as context:
                page = context.new_page()
                page.goto(host.url)
                stock = page.wait_for_function("window.answered", timeout=PATIENCE).json_value()
            phone = open_browser()
            with phone.context:
                phone.context.add_init_script(_TIME_THE_START)
                times.append([stock, *phone.launch().page.evaluate("[painted, answered]")])
    stock, painted, answered = map(median, zip(*times, strict=True))
    yield f"Stock Pyodide start: {stock:.0f} ms"
    yield f"Offline start, screen painted: {painted:.0f} ms, {painted / stock:.2f}x (goal 0.25)"
    yield f"Offline start, Python answers: {answered:.0f} ms, {answered / stock:.2f}x (goal 0.8)"


def _moves(playwright: Playwright, folder: Path, pocket: PocketPhone) -> str:
    with Server(folder / "server") as server, closing(launch(playwright)) as browser:
        served = Phone(browser, server).join_host()
        _fill(served, folder / "games.json")
        times: dict[Phone, list[float]] = {pocket: [], served: []}
        for _ in range(ROUNDS):
            for phone, own in times.items():
                own += phone.page.evaluate(_PLAY, MOVES)
    here, there = map(median, times.values())
    return (
        f"A move with {GAMES:,} games: {here:.1f} ms, "
        f"{here / there:.1f}x the {there:.1f} ms on a loopback server (goal 3)"
    )


def _memory(phone: PocketPhone, table: str) -> str:
    phone.tap(*["End turn"] * 12, "Home", "History", "Home", "Statistics", "Home")
    phone.press(phone.page.locator(f'a[href$="{table}"]'))
    busy = _megabytes(phone)
    # As long as a short turn, in which the browser collects what the start has left behind.
    phone.page.wait_for_timeout(20_000)
    return (
        f"Memory of the tab: {_megabytes(phone):.0f} MB between turns, "
        f"{busy:.0f} MB just after a start and 18 taps (goal 258)"
    )


def _megabytes(phone: PocketPhone) -> float:
    """Of the process that holds the page and its worker, with its share of shared pages (PSS)."""
    assert isinstance(phone.browser, Profile)
    tabs = phone.browser.tabs()
    memory = max(map(psutil.Process.memory_full_info, tabs), key=lambda info: info.rss)
    return float(getattr(memory, "pss", memory.uss)) / 1e6


def _kills(phone: PocketPhone, open_browser: Callable[[], PocketPhone]) -> str:
    chance, kills = random.Random(1), []
    for _ in range(KILLS):
        phone, kill = kill_in_mid_play(phone, _new_game(phone), chance.random(), open_browser)
        kills.append(kill)
    phone.context.close()
    lost = sum(max(0, kill.acknowledged - kill.stored) for kill in kills)
    return (
        f"{KILLS} kills in mid-play: {lost} of {sum(kill.acknowledged for kill in kills)} "
        f"acknowledged entries lost; {sum(kill.is_sound for kill in kills)} integrity checks passed"
    )


def kill_in_mid_play(
    phone: PocketPhone, table: str, seconds: float, open_browser: Callable[[], PocketPhone]
) -> tuple[PocketPhone, Kill]:
    """Kill the browser after these seconds of moves. Returns it, opened again, and what it held."""
    assert isinstance(phone.browser, Profile)
    said: list[str] = []
    phone.page.on("console", lambda line: said.append(line.text))
    with phone.page.expect_console_message(lambda line: "acknowledged" in line.text):
        phone.page.evaluate(f"void ({_PLAY})(1000)")
    phone.page.wait_for_timeout(seconds * 1000)
    phone.browser.kill()
    phone = open_browser()
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(sqlite3.connect(phone.take_out_data(Path(scratch)))) as db,
    ):
        sql = "SELECT count(*) FROM entries JOIN tables ON id = table_id WHERE key = ?"
        stored = db.execute(sql, [table.removeprefix("/t/")]).fetchone()[0]
        is_sound = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    acknowledged = max(int(line.split()[1]) for line in said if line.startswith("acknowledged"))
    return phone, Kill(acknowledged, stored, is_sound)
