"""Games that were played without the app."""

from collections.abc import Iterator

from tests.support.phone import Phone
from tests.support.tour.steps import choose, follow

SHEET = """Date;Location;Ana;Luis;Marta del Carmen;Winner
03/04/2026;Casa de Inés;51;44;?;Luis
05/06/2026;;38;57;12,5;
"""


def pages(phone: Phone) -> Iterator[str]:
    page = phone.page
    phone.open("/log")
    for row, (name, total) in enumerate((("Ana", "48"), ("Luis", "48"), ("Abuela", ""))):
        page.locator("[name=name]").nth(row).fill(name)
        page.locator("[name=total]").nth(row).fill(total)
    page.locator("[name=date]").fill("2026-03-14")
    yield "data-log"
    phone.press(page.locator(".dock .main"))
    follow(phone, "/details")
    yield "data-details"

    phone.open("/data")
    phone.press(page.locator("form summary"))
    page.locator("[name=pasted]").fill(SHEET)
    phone.press(page.locator("form .solid"))
    choose(phone, "answer-game", "carnuta")
    yield "data-doubts"
    choose(phone, "answer-dates", "dmy")
    phone.press(page.locator('.doubt [value="12"]'))
    page.locator("[name=confirm]").wait_for()
    yield "data-preview"
    phone.press(page.locator("[name=confirm]"))
    yield "data"
