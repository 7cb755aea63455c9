"""Pockets in Chromium that keep in step with a loopback server."""

import json
import random
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import expect, sync_playwright
from werkzeug.test import Client

from assistant.formats.record import uid_from
from assistant.services.group import groups
from assistant.services.library import Library
from assistant.services.sync import link
from assistant.services.sync.parcels import HEADER, unpack, write_slip
from assistant.services.sync.phone import Answer, Phone
from assistant.services.transfer import imports
from assistant.stepwise import finish
from assistant.web.app import create_app
from assistant.web.settings import Settings
from scripts.benchmark import sync_taps
from scripts.benchmark.relay import Relay
from scripts.pocket_build.site import build
from tests.support.held import games_in
from tests.support.histories import backup
from tests.support.pocket import PATIENCE, PocketPhone, Profile, StaticHost
from tests.support.server import COMMAND, Server

GAMES, MANY, ARRIVALS, POLLS, CUTS = 1000, 10_000, 5, 200, 30
GAMES_A_CUT = 20

Phones = Callable[[str], PocketPhone]

_ASK = """async ([path, file]) => {
  const main = document.querySelector("script[src$='/pocket/main.js']").src;
  const body = new FormData();
  body.set("file", new File([file], "games.json"));
  const { request } = await import(new URL("python.js", main));
  return (await request(path, file ? { method: "POST", body } : {})).text();
}"""
_COUNT_THE_BAR = """() => {
  window.shown = new Set();
  new MutationObserver(() => shown.add(document.querySelector("#in-step progress")?.value))
    .observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def run(folder: Path) -> Iterator[str]:
    yield _nothing_new(folder)
    build(folder / "site")
    with sync_playwright() as playwright, StaticHost(folder / "site") as host:
        PocketPhone(Profile(playwright, folder / "installed"), host).launch().context.close()

        def phone(name: str) -> PocketPhone:
            if not (folder / name).exists():
                shutil.copytree(folder / "installed", folder / name)
            return PocketPhone(Profile(playwright, folder / name), host).launch()

        with Server(folder / "server") as server, Relay(server.port) as relay:
            yield from _a_new_phone(server, relay, phone)
            yield _arrivals(server, relay, phone)
        with Server(folder / "busy-server") as server, Relay(server.port) as relay:
            _fill(server, sync_taps.history())
            (playing := phone("playing")).scan(_link(server, relay))
            playing.agree()
            yield sync_taps.measure(playing)
        with Server(folder / "cut-server") as server, Relay(server.port) as relay:
            yield _cuts(server, relay, phone)


def _history(games: int, seed: int = 1) -> str:
    history = backup(games, seed)
    for number, game in enumerate(history["games"]):
        game["id"] = uid_from(seed, number)
    return json.dumps(history)


def _command(server: Server, *words: str) -> str:
    command = [*COMMAND, *words, "--data", str(server.data)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def _fill(server: Server, history: str) -> None:
    file = server.data.with_name("games.json")
    file.write_text(history, "utf-8")
    _command(server, "import", str(file))


def _link(server: Server, relay: Relay) -> str:
    return f"http://127.0.0.1:{relay.port}/g/{server.key}"


def _run_errand(phone: Phone, server: Client) -> bool:
    """Whether there was nothing new."""
    errand = finish(phone.next_errand())
    assert errand
    headers = {"Authorization": f"Bearer {errand.server.key}", HEADER: write_slip(errand.request)}
    reply = server.post("/sync", headers=headers, data=errand.body)
    finish(phone.answered(errand.id, Answer(reply.status_code, reply.headers[HEADER], reply.data)))
    phone.status()
    return not errand.body and reply.status_code == 204


def _nothing_new(folder: Path) -> str:
    """Both sides' work, in this Python and with no network. The sizes take turns."""
    pairs = []
    with ExitStack() as stores:
        for games in (GAMES, MANY):
            app = create_app(Settings(folder / f"server-{games}"))
            theirs, ours = app.extensions["library"], Library(folder / f"{games}", threads=False)
            for library in (theirs, ours):
                stores.callback(library.store.close)
            group, phone, server = groups.host(theirs), Phone(ours), Client(app)
            imports.take_in(theirs, group.id, unpack(_history(games).encode()))
            phone.consider(link.Server("https://localhost", group.key))
            _run_errand(phone, server)
            assert phone.offer
            phone.agree(phone.offer, {})
            while not _run_errand(phone, server):
                pass
            pairs.append((phone, server, list[float]()))
        for _ in range(POLLS):
            for phone, server, times in pairs:
                began = time.perf_counter()
                if not _run_errand(phone, server):
                    raise RuntimeError("There was something new")
                times.append((time.perf_counter() - began) * 1000)
    few, many = (median(times) for *_, times in pairs)
    return (
        f"A sync with nothing new, no body either way: {few:.2f} ms at {GAMES:,} games and "
        f"{many:.2f} ms at {MANY:,}, {many / few:.2f}x (goal 2)"
    )


def _a_new_phone(server: Server, relay: Relay, phone: Phones) -> Iterator[str]:
    _fill(server, _history(GAMES))
    file = server.data.with_name("backup.json")
    file.write_text(_command(server, "export"), "utf-8")
    with closing((importing := phone("importing")).context):
        importing.open("/data").page.locator("[type=file]").set_input_files(file)
        began = time.perf_counter()
        importing.page.locator("form[enctype] button").click()
        importing.page.get_by_text(f"added: {GAMES}.").first.wait_for(timeout=10 * PATIENCE)
        imported = time.perf_counter() - began
    with closing((new := phone("first")).context):
        new.scan(_link(server, relay))
        new.page.evaluate(_COUNT_THE_BAR)
        began = time.perf_counter()
        new.agree()
        new.in_step(10 * PATIENCE)
        synced = time.perf_counter() - began
        steps = new.page.evaluate("shown.delete(undefined), shown.size")
        if len(_held(new)) != GAMES:
            raise RuntimeError("Games are missing")
        yield (
            f"A new phone takes in {GAMES:,} games: {synced:.1f} s, {synced / imported:.2f}x the "
            f"{imported:.1f} s of importing their backup (goal 2); its bar moved {steps} times"
        )
        each = median(_bytes_of_an_errand(relay) for _ in range(3))
        yield f"A sync with nothing new, from Chromium, with headers: {each:.0f} bytes (goal 2,000)"


def _bytes_of_an_errand(relay: Relay) -> int:
    """From one pause between errands to the next."""
    carried = []
    for _ in range(2):
        relay.await_a_post()
        time.sleep(1)
        carried.append(relay.carried)
    return carried[1] - carried[0]


def _arrivals(server: Server, relay: Relay, phone: Phones) -> str:
    """From the tap that finishes a game until its winner is on the other's home screen."""
    chance, times = random.Random(1), []
    scorer, reader = phone("first"), phone("importing")
    with closing(scorer.context), closing(reader.context):
        reader.scan(_link(server, relay))
        reader.agree()
        reader.in_step(10 * PATIENCE)
        reader.open("/")
        for number in range(ARRIVALS):
            scorer.open("/").open_sheet("gatitos", [f"Winner {number}", "Luis"])
            scorer.fill_in([5, 0, 3])
            scorer.keys("1")
            # So that the tap falls anywhere between two errands.
            scorer.page.wait_for_timeout(3000 * chance.random())
            began = time.perf_counter()
            scorer.next()
            result = reader.page.locator('a[href*="/t/"]:not(.resume)', has_text=f"Winner {number}")
            result.wait_for(timeout=PATIENCE)
            times.append(time.perf_counter() - began)
    return (
        f"A finished game reaches another open phone: {median(times):.1f} s, "
        f"and {max(times):.1f} s at worst, of {ARRIVALS} (goal 10)"
    )


def _held(phone: PocketPhone) -> list[Any]:
    return games_in(phone.page.evaluate(_ASK, ["data/backup.json", ""]))


def _cuts(server: Server, relay: Relay, open_phone: Phones) -> str:
    """Both sides gain games. Soon after an errand leaves, the line, server or browser dies."""
    chance, made = random.Random(1), dict[str, int]()
    phone = open_phone("cut")
    phone.scan(_link(server, relay))
    phone.agree()
    for cut in range(CUTS):
        theirs, ours = (_history(GAMES_A_CUT, seed) for seed in (2 * cut, 2 * cut + 1))
        made |= {game["id"]: len(game["moves"]) for game in games_in(theirs) + games_in(ours)}
        # A finger on the screen holds sync back until both sides have something to send.
        phone.open("/group").page.evaluate("dispatchEvent(new Event('pointerdown'))")
        _fill(server, theirs)
        phone.page.evaluate(_ASK, ["data", ours])
        phone.page.evaluate("for (const n of ['pointerup', 'online']) dispatchEvent(new Event(n))")
        for _ in range(chance.randint(1, 5)):
            relay.await_a_post()
        time.sleep(chance.random() ** 2 / 10)
        if cut % 3 == 0:
            relay.cut()
        elif cut % 3 == 1:
            server.kill()
            server.start()
        else:
            assert isinstance(phone.browser, Profile)
            phone.browser.kill()
            phone = open_phone("cut")
    with closing(phone.context):
        phone.open("/pocket/server").in_step(10 * PATIENCE)
        expect(phone.page.locator("#trouble")).to_have_count(0, timeout=PATIENCE)
        sides = [_held(phone), games_in(_command(server, "export"))]
    lost = doubled = 0
    for side in sides:
        lengths = {game["id"]: len(game["moves"]) for game in side}
        lost += sum(lengths.get(uid, 0) < length for uid, length in made.items())
        doubled += sum(length > made.get(uid, 0) for uid, length in lengths.items())
    return (
        f"{CUTS} kills or cuts in mid-sync: of {len(made):,} games, {lost} lost and {doubled} "
        f"doubled; the two sides {'are equal' if sides[0] == sides[1] else 'DIFFER'}"
    )
