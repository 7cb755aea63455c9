"""What several of these tests do."""

import json
import time
from contextlib import suppress

from playwright.sync_api import Error

from tests.support.pocket import PATIENCE

# No worker is told to start Python until `release()`. After `hold()`, the next one waits too.
HOLD_THE_START = """{
  const post = Worker.prototype.postMessage;
  let released;
  window.hold = () => void (released = new Promise((resolve) => (window.release = resolve)));
  hold();
  Worker.prototype.postMessage = function (message, ...ports) {
    if (message.start) released.then(() => post.call(this, message, ...ports));
    else post.call(this, message, ...ports);
  };
}"""
_ASK = """async ([path, method]) => {
  const main = document.querySelector("script[src$='/pocket/main.js']").src;
  const reply = await (await import(new URL("python.js", main))).request(path, { method });
  return [reply.status, await reply.text()];
}"""


def begin(phone):
    """To Ana's turn, in a new game."""
    phone.open("/").seat("carnuta", ["Ana", "Luis", "Marta"])
    phone.start("Ana")
    return phone


def finish_a_game(phone):
    phone.open("/").open_sheet("gatitos", ["Ana", "Luis"])
    phone.fill_in([5, 0, 3, 1])


def take_in(phone, content, name="games.json", kind="application/json"):
    phone.open("/data")
    file = {"name": name, "mimeType": kind, "buffer": content}
    phone.page.locator("[type=file]").set_input_files(file)
    phone.press(phone.page.locator("form[enctype] button"))
    return phone.page.locator("[data-say]")


def download(phone, label, within=".screen"):
    with phone.page.expect_download() as started:
        phone.control(label, within).click()
    return started.value.path().read_bytes()


def ask(phone, path, method="GET"):
    """Python's status and text for this address, with no change of screen."""
    return phone.page.evaluate(_ASK, [path, method])


def moves_in(backup):
    """Of its only game."""
    [game] = json.loads(backup)["games"]
    return game["moves"]


def turns_in(backup):
    """The moves that tapping along has made."""
    return [move["do"] for move in moves_in(backup) if move["do"] in ("play_card", "end_turn")]


def start_with(phone, mock):
    """Open the app with this function run first in its worker."""
    phone.context.add_init_script(HOLD_THE_START)
    with phone.page.expect_worker() as worker:
        phone.page.goto(phone.host.url)
    worker.value.evaluate(mock)
    phone.page.evaluate("release()")
    return worker.value


def wait_until(happened):
    """The page may reload itself meanwhile."""
    give_up = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < give_up:
        with suppress(Error):
            if happened():
                return
        time.sleep(0.1)
    raise AssertionError("It never happened")
