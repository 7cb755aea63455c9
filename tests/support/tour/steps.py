"""What the tour is made of. It finds controls by their moves and links, in either language."""

from collections.abc import Iterator

from tests.support.phone import Phone


def act(phone: Phone, *moves: str) -> None:
    for move in moves:
        phone.press(phone.page.locator(f'[name=act][value*="do={move}"]:visible').last)


def follow(phone: Phone, *endings: str) -> None:
    for ending in endings:
        phone.press(phone.page.locator(f'a[href$="{ending}"]:visible').first)


def choose(phone: Phone, field: str, value: object) -> None:
    phone.press(phone.page.locator(f'input[name={field}][value="{value}"]').first)


def back(phone: Phone) -> None:
    phone.press(phone.page.locator(".bar a").first)


def visit(phone: Phone, prefix: str, *panels: str) -> Iterator[str]:
    table = phone.table
    for panel in panels:
        phone.open(f"{table}/{panel}")
        yield f"{prefix}-{panel.partition('/')[0].partition('?')[0]}"
    phone.open(table)
