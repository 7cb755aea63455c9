"""The pages of a group that has played."""

from collections.abc import Iterator

from assistant.formats.carried import pack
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
    phone.open("/box/carnuta/lid")
    yield "box-lid"
    phone.open("/scan")
    yield "scan"
    _paste(phone, "https://cafe.example/menu")
    yield "scan-outside"
    names = ["Honey", "Trébol", "", "", "Wild strawberry", "", "", ""]
    faces = [{"ingredient": "day1", "points": 3, "per": ["day2"]}]
    _paste(
        phone, pack("box", ["carnuta", {"names": names, "faces": faces, "reserves": [8, 9, 10]}])
    )
    yield "box-which"
    for answer in phone.page.locator(".which label:last-child").all():
        phone.press(answer)
    phone.press(phone.page.locator(".dock .main"))
    yield "box-offer"
    phone.press(phone.page.locator(".dock a"))
    yield "box-ready"


def _paste(phone: Phone, text: str) -> None:
    phone.page.fill("[name=code]", text)
    phone.press(phone.page.locator(".dock .main"))
