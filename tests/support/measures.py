"""What can be counted on a screen. The tests hold these counts, and the benchmark reports them."""

from typing import Any

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page

from tests.support.phone import Phone

_CONTROLS = "a, button, input:not([type=hidden]), select, summary"

_SMALL_TARGETS = f"""() => [...document.querySelectorAll("{_CONTROLS}")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {{
    const {{ width, height }} = control.getBoundingClientRect();
    // Eight keys to a row are 44 px wide only on a screen of 390.
    const narrower = innerWidth < 390 && control.closest(".eight");
    return Math.min(narrower ? height : width, height) < 43.9;
  }})
  .map((control) => control.outerHTML.slice(0, 120))"""

# The sheet shortens a long name with an ellipsis; its cells and its link still say all of it.
_CLIPPED = """() => [document.documentElement, ...document.querySelectorAll(".screen, .screen *")]
  .filter((part) => part instanceof HTMLElement && part.checkVisibility())
  .filter((part) => !part.closest(".unseen, .scroll, .cup, input, select"))
  .filter((part) => getComputedStyle(part).textOverflow !== "ellipsis")
  .filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    const spills = part.clientWidth && part.scrollWidth > part.clientWidth + 1;
    return (spills && !part.querySelector(".cup")) || left < -1 || right > innerWidth + 1
      || (part.matches("html, .screen") && part.scrollHeight > part.clientHeight + 1);
  })
  .map((part) => part.outerHTML.slice(0, 120))"""


def small_targets(page: Page) -> list[str]:
    found: list[str] = page.evaluate(_SMALL_TARGETS)
    return found


def clipped(page: Page) -> list[str]:
    """Whatever is cut off or scrolls sideways."""
    found: list[str] = page.evaluate(_CLIPPED)
    return found


def axe_violations(page: Page) -> list[str]:
    violations = Axe().run(page).response["violations"]
    return [f"{found['id']}: {found['nodes'][0]['html'][:120]}" for found in violations]


class Wire:
    """The bytes that a page receives, headers included."""

    def __init__(self, page: Page) -> None:
        self.requests: dict[str, dict[str, Any]] = {}
        self.session = page.context.new_cdp_session(page)
        self.session.send("Network.enable")
        self.session.on("Network.requestWillBeSent", self._sent)
        self.session.on("Network.loadingFinished", self._finished)

    def _sent(self, event: dict[str, Any]) -> None:
        if "X-Seen" not in event["request"]["headers"]:
            self.requests[event["requestId"]] = event["request"] | {"bytes": 0}

    def _finished(self, event: dict[str, Any]) -> None:
        self.requests.get(event["requestId"], {})["bytes"] = event["encodedDataLength"]

    def sizes(self, method: str = "GET") -> list[tuple[int, str]]:
        """Of what really crossed the wire, so not of what the cache answered."""
        found = (each for each in self.requests.values() if each["method"] == method)
        return [(each["bytes"], each["url"]) for each in found if each["bytes"]]


def taps_to_the_winner(phone: Phone) -> tuple[int, int]:
    """Three new players and eight rows from the home page, then the same with "Play again"."""
    counts = []
    for again in (False, True):
        phone.taps = 0
        if again:
            phone.tap("Play again")
        else:
            phone.seat("carnuta", ("Ana", "Luis", "Marta"), just_score=True)
        phone.fill_in(range(24))
        phone.page.get_by_role("heading", name="Marta wins").wait_for()
        counts.append(phone.taps)
    return counts[0], counts[1]
