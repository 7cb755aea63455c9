"""The rules and their search."""

from collections.abc import Iterator

from tests.support.phone import Phone
from tests.support.tour.steps import back


def from_a_table(phone: Phone) -> Iterator[str]:
    phone.press(phone.page.locator('.bar a[href^="/rules"]'))
    yield "rules"
    phone.page.fill("#q", "sal")
    phone.page.wait_for_selector("h2.unseen", state="attached")
    yield "rules-search"
    back(phone)
