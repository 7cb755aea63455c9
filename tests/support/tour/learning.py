"""The setups and the teaches."""

from collections.abc import Iterator

from tests.support.phone import Phone
from tests.support.tour.steps import act, back, choose


def carnuta_setup(phone: Phone) -> Iterator[str]:
    """From a new table to seat 0's first turn."""
    act(phone, "tick&item=1&through=13")
    yield "carnuta-ready"
    act(phone, "tick&item=1&through=13&done=0")
    _go_on(phone, 2)
    act(phone, "pick_starter&seat=0")
    yield "carnuta-steps"
    _go_on(phone, 2)
    yield "carnuta-setup-reserve"
    _go_on(phone, 2)
    yield from _teach(phone, "carnuta", page=3)
    act(phone, "start")


def gatitos_setup(phone: Phone) -> Iterator[str]:
    _go_on(phone, 2)
    yield from _teach(phone, "gatitos", page=5)
    act(phone, "start&seat=0")


def _teach(phone: Phone, game: str, page: int) -> Iterator[str]:
    """A page with a question, and then back to the table."""
    phone.press(phone.page.locator(".to-teach"))
    _go_on(phone, page - 1)
    choose(phone, "answer", "wrong")
    yield f"{game}-teach"
    back(phone)


def _go_on(phone: Phone, taps: int) -> None:
    for _ in range(taps):
        phone.press(phone.page.locator("#go"))
