"""A walk through every screen, for the screenshots and for the checks that each must pass."""

from collections.abc import Iterator, Sequence

from tests.support.phone import Phone
from tests.support.tour import games, group, past

NAMES = ("Ana", "Luis", "Marta")


def tour(phone: Phone, names: Sequence[str] = NAMES) -> Iterator[str]:
    """Yields each screen's name while the phone shows it. It needs a browser with no group."""
    phone.open("/")
    yield "home-new"
    for path in ("/history", "/stats/carnuta", "/group", "/t/mistyped"):
        phone.open(path)
        yield "empty-" + path.split("/")[1]
    yield from games.carnuta(phone, names[:4])
    yield from games.gatitos(phone, names)
    yield from group.passing_a_box_on(phone)
    yield from past.pages(phone)
    yield from group.pages(phone)
