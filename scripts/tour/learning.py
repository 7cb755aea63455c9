"""The setups and the teaches."""

from collections.abc import Iterator

from scripts.phone import Phone
from scripts.tour.steps import act


def carnuta_setup(phone: Phone) -> Iterator[str]:
    """From a new table to seat 0's first turn."""
    for step in range(1, 14):
        if step == 7:
            act(phone, "pick_starter&seat=0")
        if step in (1, 4, 6, 7, 9, 11):
            yield f"carnuta-setup-{step}"
        phone.press(phone.page.locator("#go"))
    yield "carnuta-ready"
    act(phone, "start")


def gatitos_setup(phone: Phone) -> Iterator[str]:
    for step in (1, 2):
        yield f"gatitos-setup-{step}"
        phone.press(phone.page.locator("#go"))
    yield "gatitos-youngest"
    act(phone, "start&seat=0")
