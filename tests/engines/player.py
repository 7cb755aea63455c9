"""Someone who opens one address, and from there goes only by the words on the screen."""

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.visitor import plain

PATIENCE = 30
"""Seconds. It only bounds a test that fails."""

# The screen is being redrawn, or is ignoring what might be the second half of a double tap.
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)

FIND_CONTROL = """
const [words, near] = arguments;
const plain = (text) => text.replace(/[\\u2066-\\u2069]/g, "").replace(/\\s+/g, " ").trim();
const says = (control) =>
  [control.getAttribute("aria-label") ?? "", ...control.innerText.split("\\n")]
    .some((line) => plain(line) === words);
function distance(element) {
  if (!element) return Infinity;
  return plain(element.textContent).includes(near) ? 0 : 1 + distance(element.parentElement);
}
const found = [...document.querySelectorAll("a, button, label, summary, input")]
  .filter((control) => control.checkVisibility() && says(control))
  .filter((control) => distance(control) < Infinity);
return found.sort((one, other) => distance(one) - distance(other))[0];
"""


def comparable(text):
    """A style may change the case."""
    return plain(text).casefold()


class Player:
    """`driver` is any WebDriver session. Each step waits until the screen allows it."""

    def __init__(self, driver, start_url):
        self.driver = driver
        driver.get(start_url)

    @property
    def screen(self):
        return self.driver.execute_script("return document.body?.innerText ?? ''")

    def until(self, happened, failure):
        try:
            wait = WebDriverWait(self.driver, PATIENCE, 0.05, NOT_YET)
            return wait.until(lambda _: happened())
        except TimeoutException:
            raise AssertionError(f"{failure}. The screen says:\n{self.screen}") from None

    def sees(self, *texts):
        for text in texts:
            self.until(lambda t=text: comparable(t) in comparable(self.screen), f"No “{text}”")

    def tap(self, words, near=""):
        """Of several controls that say or are labelled this, the closest to the text `near`."""

        def tapped():
            if control := self.driver.execute_script(FIND_CONTROL, words, near):
                control.click()
            return control

        return self.until(tapped, f"“{words}” cannot be tapped")

    def write(self, label, text):
        self.tap(label).send_keys(text)

    def key_in(self, typed):
        """On the app's own keypad."""
        for key in typed:
            self.tap(key, near="×")
