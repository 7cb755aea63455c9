"""Render the home-screen icons from `static/app/icon.svg`. Run: python -m scripts.icons"""

from playwright.sync_api import sync_playwright

from assistant.resources import STATIC
from tests.support.browser import launch


def main() -> None:
    # Phones round the corners themselves.
    drawing = (STATIC / "app" / "icon.svg").read_text().replace(' rx="12"', "")
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for size in (192, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<style>*{{margin:0}}svg{{display:block}}</style>{drawing}")
            page.screenshot(path=STATIC / "app" / f"icon-{size}.png")


if __name__ == "__main__":
    main()
