"""Counting a game of each kind, from the end of its play."""

from collections.abc import Iterator, Sequence

from tests.support.phone import Phone
from tests.support.tour.steps import act, follow, visit

SUMS = (
    *("12", "0", "9", "2x4+6", "6", "0", "18", "3"),
    *("8", "15", "0", "6", "4+8", "10", "4", "7"),
    *("4", "6", "0", "11", "8", "0", "10", "0"),
)


PICTURES = ("mushroom", "clover", "leaf", "feather", "egg", "skull", "droplet", "flame")


CARDS = (
    *("pile=day1", "key=2", "per=night1", "key=3", "pile=day3", "key=1", "double", "key=5"),
    *("per=day1", "per=night1", "add=salt", "pile=night1", "key=1", "double", "key=3"),
    *("per=day3", "key=6", "per=day4", "pile=night2", "add=token", "key=4"),
)
_HOLD_THE_REVEAL = """() => {
  for (let timer = setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
  for (const each of reveal.getAnimations({ subtree: true })) each.finish();
}"""


def carnuta(phone: Phone) -> Iterator[str]:
    yield "carnuta-sheet-blank"
    table = phone.table
    act(phone, "set_option&option=by_cards&on=1")
    for picture in PICTURES:
        phone.page.locator(f"[data-picture={picture}]").tap()
    yield "carnuta-ingredients"
    act(phone, "name_ingredients")
    yield "carnuta-cards-empty"
    phone.card_keys(*CARDS)
    act(phone, "cards_done")
    phone.card_keys(*CARDS[:-5])
    phone.settle()
    yield "carnuta-cards"
    yield from visit(phone, "carnuta", "salt/1", "card/1?i=day1")
    yield from _everyone(phone, "carnuta", ("pile=night4", "key=4"))
    phone.open(table + "/cards/1")
    act(phone, "set_option&option=by_cards&on=0")
    phone.cell(2, "day1").focus()
    phone.fill_in(SUMS[:3])
    phone.keys(SUMS[3])
    phone.settle()
    yield "carnuta-sheet"
    phone.next()
    phone.press(phone.page.locator("#result"))
    yield "carnuta-blanks"
    yield from _reveal(phone, "carnuta", "finish&repair")
    yield from visit(phone, "carnuta", "share", "print", "swap")


def gatitos(phone: Phone) -> Iterator[str]:
    table = phone.table
    phone.card_keys("key=4", "key=3")
    phone.settle()
    yield "gatitos-cards"
    yield from _everyone(phone, "gatitos", ("key=5", "key=2"))
    act(phone, "set_option&option=by_cards&on=0")
    yield "gatitos-sheet"
    act(phone, "set_option&option=by_cards&on=1")
    while phone.page.locator("#cat-keys").count():
        phone.press(phone.page.locator("#to-sides"))
        act(phone, "cards_done")
    yield "gatitos-ready"
    yield from _reveal(phone, "gatitos", "finish")
    yield from visit(phone, "gatitos", "fix", "recount/0")
    phone.open(table)


def _everyone(phone: Phone, game: str, keys: Sequence[str]) -> Iterator[str]:
    """The phone is its own friend. It leaves the table as it found it."""
    table = phone.table
    follow(phone, "/together")
    yield f"{game}-together"
    invitation = _code(phone)
    follow(phone, "/alone/1")
    yield f"{game}-alone"
    _open_code(phone, invitation, "#s-who-counts")
    yield f"{game}-who-counts"
    phone.press(phone.page.locator("[name=seat][value='1']"))
    phone.card_keys(*keys)
    phone.settle()
    yield f"{game}-own-count"
    for sides in phone.page.locator("#to-sides").all():
        phone.press(sides)
    act(phone, "cards_done")
    yield f"{game}-mine"
    cards = _code(phone)
    _open_code(phone, invitation, "#s-who-counts")
    phone.press(phone.page.locator("[name=seat][value='0']"))
    yield f"{game}-keep-cards"
    phone.open(table)
    phone.send("set_total", seat=1, points=20)
    phone.open(table + "/cards/1")
    yield f"{game}-total"
    _open_code(phone, cards, "#take")
    yield f"{game}-take-cards"
    phone.open(table)
    phone.press(phone.page.locator("#undo"))


def _code(phone: Phone) -> str:
    return (phone.page.locator("[data-code]").get_attribute("data-code") or "").partition("#")[2]


def _open_code(phone: Phone, code: str, leads_to: str) -> None:
    phone.open(f"/scan#{code}").page.wait_for_selector(leads_to)


def _reveal(phone: Phone, game: str, move: str) -> Iterator[str]:
    """The reveal is held at a step, for as long as it is looked at."""
    phone.page.emulate_media(reduced_motion="no-preference")
    act(phone, move)
    phone.page.wait_for_selector("#reveal .leads")
    phone.page.emulate_media(reduced_motion="reduce")
    phone.page.evaluate(_HOLD_THE_REVEAL)
    yield f"{game}-reveal"
    phone.page.reload()
    yield f"{game}-result"
