"""Games that were played without the app."""

import json
from collections.abc import Iterator
from pathlib import Path

from assistant.games.carnuta.cards import INGREDIENTS
from tests.support.phone import Phone
from tests.support.tour.steps import choose, follow

DRIFTED = Path(__file__).parents[2] / "fixtures" / "drifted" / "whole-record"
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
    yield from _copies(phone)


def _copies(phone: Phone) -> Iterator[str]:
    """A backup from a copy that has drifted: its own fix, and another Ana."""
    page = phone.page
    for n, (side, total) in enumerate((("one", 20), ("other", 24))):
        phone.open("/data")
        backup = json.loads((DRIFTED / side / "backup.json").read_bytes())
        backup |= {"format": 2, "group": side, "facts": [], "deleted": []}
        backup["boxes"]["gatitos"]["total"] = total
        backup["boxes"]["carnuta"]["order"] = INGREDIENTS[n + 1 :] + INGREDIENTS[: n + 1]
        (ana,) = (player for player in backup["players"] if player["name"] == "Ana")
        look = {"versions": [{"stamp": f"0001{n}", "value": f"{n} cat"}]}
        ana |= {"colour": n, "icon": "cat", "edits": {"look": look}}
        file = {
            "name": "copia.json",
            "mimeType": "text/plain",
            "buffer": json.dumps(backup).encode(),
        }
        page.locator("[name=file]").set_input_files(file)  # type: ignore[arg-type]
        phone.press(page.locator("form .solid"))
        if page.locator("#strangers").count():
            yield "data-strangers"
            phone.press(page.locator("[name=confirm]"))
    phone.press(page.locator(".offer"))
    yield "data-offers"
    phone.press(page.locator("main a").first)
    yield "data-versions"
    phone.press(page.locator("[name=use]"))
    follow(phone, "/share", "/send")
    yield "data-send"
    phone.open("/scan#" + page.locator(".sending input").input_value().partition("#")[2])
    page.locator("#sent").wait_for(state="attached")
    yield "data-sent"
