"""Screenshots of the real app. Run: python -m scripts.screenshots [--all DIR]"""

import argparse
import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import launch
from tests.support.phone import Phone
from tests.support.server import Server
from tests.support.tour import tour

PICTURE = Path(__file__).parents[1] / "docs" / "screens.png"
SHOWN = {
    "gatitos-cards": "light",
    "carnuta-cards": "light",
    "carnuta-reveal": "dark",
    "carnuta-result": "light",
}


def side_by_side(browser: Browser, shots: list[bytes]) -> None:
    images = (f'<img src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in shots)
    style = "body{display:flex;gap:20px;margin:20px;background:#d9d2c3}img{border-radius:24px}"
    page = browser.new_page(viewport={"width": 410 * len(shots) + 20, "height": 884})
    page.set_content(f"<style>{style}</style>{''.join(images)}")
    page.screenshot(path=PICTURE)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.screenshots")
    parser.add_argument("--all", type=Path, metavar="DIR", help="save every screen here instead")
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        browser, shots = launch(playwright), {}
        phone = Phone(browser, server, locale=arguments.language, reduced_motion="reduce")
        for screen in tour(phone):
            for scheme in ("dark", "light"):
                phone.page.emulate_media(color_scheme=scheme)
                if arguments.all:
                    phone.page.screenshot(path=arguments.all / f"{screen}-{scheme}.png")
                elif SHOWN.get(screen) == scheme:
                    shots[screen] = phone.page.screenshot()
        if not arguments.all:
            side_by_side(browser, [shots[screen] for screen in SHOWN])


if __name__ == "__main__":
    main()
