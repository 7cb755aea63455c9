"""The pages of a group that has played."""

from collections.abc import Iterator

from tests.support.phone import Phone

_PIECES = (
    "carnuta/ingredients",
    "carnuta/ingredient",
    "carnuta/cards",
    "carnuta/card",
    "gatitos/values",
)


def pages(phone: Phone) -> Iterator[str]:
    for path in ("history", "stats/carnuta", "stats/gatitos", "box/carnuta", "box/gatitos"):
        phone.open("/" + path)
        yield path.replace("/", "-")
    for piece in _PIECES:
        phone.open("/box/" + piece)
        yield "box-" + piece.partition("/")[2]
    phone.open("/stats")
    yield "stats-both"
    phone.open("/stats/carnuta")
    phone.press(phone.page.locator("#fair summary"))
    phone.press(phone.page.locator("#more summary"))
    yield "stats-more"
    phone.press(phone.page.locator('a[href^="/standings"]'))
    yield "stats-share"
    phone.open("/group/erase")
    yield "group-erase"
    phone.open("/group")
    yield "group"
    phone.press(phone.page.locator('a[href^="/players/"]').first)
    yield "group-player"
    phone.join_host()
    yield "group-join"


def passing_a_box_on(phone: Phone) -> Iterator[str]:
    phone.open("/box/carnuta/give")
    yield "box-give"
    code = phone.page.input_value(".sending input").partition("#")[2]
    phone.open("/scan")
    yield "scan"
    phone.open(f"/scan#{code}").page.wait_for_selector("#s-offer")
    yield "box-offer"
