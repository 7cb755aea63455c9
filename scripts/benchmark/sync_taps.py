"""Whether a pocket's taps wait for Python while long games arrive from its server."""

import json
import random
from contextlib import closing
from statistics import median

from assistant.games.carnuta.cards import INGREDIENTS
from tests.support.histories import long_backup
from tests.support.pocket import PocketPhone

TAPS, GAMES, CARDS_AN_INGREDIENT = 40, 1000, 8
FINGER_DOWN = 50
"""Milliseconds, for a brisk tap."""

_WATCH_THE_WORKER = """() => {
  const [post, Channel] = [Worker.prototype.postMessage, MessageChannel];
  let channel;
  window.asked = [];
  window.MessageChannel = function () { return (channel = new Channel()); };
  Worker.prototype.postMessage = function (message, ports) {
    const each = { url: message.url, method: message.method, began: performance.now() };
    const note = () => asked.push({ ...each, ended: performance.now() });
    channel.port1.addEventListener("message", note);
    post.call(this, message, ports);
  };
}"""


def history() -> str:
    made = json.loads("".join(long_backup(GAMES, seed=99)))
    points = range(1, CARDS_AN_INGREDIENT + 1)
    faces = [{"ingredient": row, "points": n} for row in INGREDIENTS for n in points]
    return json.dumps(made | {"boxes": {"carnuta": {"faces": faces}}})


def measure(phone: PocketPhone) -> str:
    """It has just been linked to a server that holds that history."""
    page, chance = phone.page, random.Random(1)
    with closing(phone.context):
        phone.open("/").seat("carnuta", ["Ana", "Luis"])
        phone.start("Ana")
        page.evaluate(_WATCH_THE_WORKER)
        for _ in range(TAPS):
            # Longer than sync waits after a touch.
            page.wait_for_timeout(1100 + 500 * chance.random())
            phone.control("End turn").click(delay=FINGER_DOWN)
            phone.settle()
        asked = page.evaluate("asked")
        if "still to come" not in phone.open("/").page.locator("#in-step").inner_text():
            raise RuntimeError("The games were all in before the last tap")
    slices = [each for each in asked if "/pocket/errand" in each["url"]]
    taps = [each for each in asked if each["method"] == "POST" and each not in slices]
    waits = [
        each["ended"] - tap["began"]
        for tap in taps
        for each in slices
        if each["began"] < tap["began"] < each["ended"]
    ]
    lengths = sorted(each["ended"] - each["began"] for each in slices)
    return (
        f"Taps while long games arrive: {len(waits)} of {len(taps)} waited for sync, "
        f"{max(waits, default=0):.0f} ms at worst. Of its {len(lengths):,} slices the median took "
        f"{median(lengths):.0f} ms, 99 in 100 at most {lengths[len(lengths) * 99 // 100]:.0f} ms, "
        f"and the longest {lengths[-1]:.0f} ms"
    )
