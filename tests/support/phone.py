"""A phone in a player's hand: what the browser tests, the benchmark and the screenshots drive."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Browser, Locator, Page, expect

from tests.support.server import Server

KEYS = {"-": "−", "x": "×"}
_SEND = """(value) => {
  const button = Object.assign(document.createElement("button"), { name: "act", value });
  document.querySelector("#f").appendChild(button).click();
  button.remove();
}"""


class Phone:
    """It finds controls by what they say, and counts its taps."""

    def __init__(self, browser: Browser, server: Server, **options: Any) -> None:
        defaults = {
            "viewport": {"width": 390, "height": 844},
            "locale": "en-GB",
            "has_touch": True,
            "is_mobile": True,
            "reduced_motion": "reduce",
            "base_url": server.url,
        }
        settings: dict[str, Any] = defaults | options
        self.server = server
        self.scripted = settings.get("java_script_enabled", True)
        self.context = browser.new_context(**settings)
        self.context.set_default_timeout(15_000)
        self.errors: list[str] = []
        self.taps = 0
        self.page = self.new_tab()

    def new_tab(self) -> Page:
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: self._watch_policy(line.text))
        return self.page

    def _watch_policy(self, text: str) -> None:
        if "Content Security Policy" in text:
            self.errors.append(text)

    def open(self, path: str) -> "Phone":
        self.page.goto(path)
        return self

    def join_host(self) -> "Phone":
        return self.open(f"/g/{self.server.key}")

    @property
    def heading(self) -> Locator:
        return self.page.locator("h1")

    @property
    def notices(self) -> Locator:
        return self.page.locator(".notice")

    @property
    def table(self) -> str:
        """The path of the table on screen."""
        return (self.page.locator(".screen").get_attribute("data-url") or "")[:35]

    def control(self, text: str, within: str = ".screen") -> Locator:
        """The control that says exactly this, or else the first that says it among other things."""
        scope = self.page.locator(within)
        controls = scope.locator("a, button, label, summary").locator("visible=true")
        labelled = controls.and_(scope.get_by_label(text, exact=True))
        for found in (
            labelled,
            controls.and_(scope.get_by_text(text, exact=True)),
            controls.filter(has=self.page.get_by_text(text, exact=True)),
            controls.filter(has=self.page.get_by_label(text, exact=True)),
        ):
            if found.count():
                return found.first
        return controls.filter(has_text=text).first

    def tap(self, *texts: str, within: str = ".screen") -> None:
        for text in texts:
            self.press(self.control(text, within))

    def press(self, control: Locator) -> None:
        self.taps += 1
        control.click()
        self.settle()

    def settle(self) -> None:
        """Wait until the server has answered everything, or is known to be out of reach."""
        if self.scripted:
            busy = "body.unsaved:not(.offline), .htmx-request"
            expect(self.page.locator(busy)).to_have_count(0, timeout=15_000)
        self.page.wait_for_load_state()

    def seat(self, game: str, names: Sequence[str], *, just_score: bool = False) -> None:
        """From the home page to a new table."""
        self.press(self.page.locator(f".cover.{game} a").nth(int(just_score)))
        for index, name in enumerate(names):
            row = self.page.locator("[name=name]").nth(index)
            if not self.scripted or not row.evaluate("row => row === document.activeElement"):
                self.press(row)
            self.page.keyboard.insert_text(name)
        self.press(self.page.locator(".dock .main"))

    def open_sheet(self, game: str, names: Sequence[str]) -> None:
        """From the home page to the typed sheet of a game that is only scored."""
        self.seat(game, names, just_score=True)
        self.to_sheet()

    def to_sheet(self) -> None:
        for typing in self.page.locator('[value*="option=by_cards&on=0"]').all():
            self.press(typing)

    def start(self, name: str) -> None:
        """From the setup to this player's first turn, at a table that follows its turns."""
        self.begin(name)
        for follow in self.page.locator('main [value="do=guide&level=follow"]').all():
            self.press(follow)

    def begin(self, name: str) -> None:
        """From the setup to play, as closely followed as the group has chosen."""
        for skip in self.page.locator("#skip").all():
            self.press(skip)
        self.tap(name, within=".dock")

    def send(self, do: str, **fields: object) -> None:
        """Make a move with no button, to set a scene."""
        self.page.evaluate(_SEND, urlencode({"do": do, **fields}, doseq=True))
        self.settle()

    def cell(self, seat: int, row: str) -> Locator:
        return self.page.locator(f"#c-{seat}-{row}")

    def keys(self, text: str) -> None:
        for key in text:
            self.page.locator(f'[data-key="{KEYS.get(key, key)}"]').tap()

    def next(self) -> None:
        self.taps += 1
        self.page.locator("#next").tap()

    def fill_in(self, sums: Sequence[object]) -> None:
        """Type each on the keypad, and go on to the next cell."""
        for typed in sums:
            self.keys(str(typed))
            self.next()
        self.settle()

    def card_keys(self, *keys: str) -> None:
        """Each is a counting key's attribute, such as `key=5`, `per=day1` or `double`."""
        for key in keys:
            name, _, value = key.partition("=")
            self.taps += 1
            self.page.locator(f'[data-keys] [data-{name}="{value}"]').tap()

    def pick(self, seat: int) -> None:
        """Tap a player of Gatitos."""
        self.press(self.page.locator(f"#seat{seat} > label"))

    def totals(self) -> Locator:
        return self.page.locator(".total")
