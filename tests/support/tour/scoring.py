"""Counting a game of each kind, from the end of its play."""

from collections.abc import Iterator

from tests.support.phone import Phone
from tests.support.tour.steps import act, visit

SUMS = (
    *("12", "0", "9", "2x4+6", "6", "0", "18", "3"),
    *("8", "15", "0", "6", "4+8", "10", "4", "7"),
    *("4", "6", "0", "11", "8", "0", "10", "0"),
)


PICTURES = ("mushroom", "clover", "leaf", "feather", "egg", "skull", "droplet", "flame")


CARDS = (
    *("digit=2", "per=night1", "digit=3", "column=day3", "digit=1", "key=double", "digit=5"),
    *("per=day1", "per=night1", "add=salt", "column=night1", "digit=1", "key=double", "digit=3"),
    *("per=day3", "digit=6", "per=day1", "column=night2", "add=token", "digit=4"),
)


def carnuta(phone: Phone) -> Iterator[str]:
    yield "carnuta-sheet-blank"
    table = phone.table
    act(phone, "set_option&option=by_cards&on=1")
    yield "carnuta-cards-empty"
    phone.press(phone.page.locator('a[href*="/ingredients"]'))
    for picture in PICTURES:
        phone.page.locator(f"[data-picture={picture}]").tap()
    yield "carnuta-ingredients"
    act(phone, "name_ingredients")
    phone.card_keys(*CARDS)
    act(phone, "cards_done")
    phone.card_keys(*CARDS[:-4])
    phone.settle()
    yield "carnuta-cards"
    yield from visit(phone, "carnuta", "salt/1", "card/1?n=0")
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
    act(phone, "finish&repair")
    yield "carnuta-result"
    yield from visit(phone, "carnuta", "shown/0", "share", "print")


def gatitos(phone: Phone) -> Iterator[str]:
    yield "gatitos-sheet"
    act(phone, "finish")
    yield "gatitos-result"
    yield from visit(phone, "gatitos", "shown/0")
