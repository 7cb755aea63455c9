"""Games that were played without the app."""

from collections.abc import Iterator

from scripts.phone import Phone


def pages(phone: Phone) -> Iterator[str]:
    phone.open("/data")
    yield "data"
