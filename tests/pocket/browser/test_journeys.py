"""The server edition's own journeys, and what differs here: addresses, files and restarts."""

from playwright.sync_api import expect

from tests.browser import test_whole_games
from tests.browser.test_one_phone import (
    test_a_result_is_shared_as_a_picture_and_as_text_and_prints_on_one_page,
)
from tests.browser.test_whole_games import (
    test_gatitos_in_spanish_from_the_box_to_the_winner_across_a_restart,
)

__all__ = [
    "test_a_result_is_shared_as_a_picture_and_as_text_and_prints_on_one_page",
    "test_gatitos_in_spanish_from_the_box_to_the_winner_across_a_restart",
]


def test_carnuta_from_the_box_to_the_winner_across_a_restart(phone):
    test_whole_games.test_carnuta_from_the_box_to_the_winner_across_a_restart(
        lambda **_: phone, True
    )


def test_the_address_follows_the_screen_and_back_closes_a_panel(playing):
    address = f"{playing.host.url}?at={playing.table}"
    playing.tap("Table menu")
    playing.page.go_back()
    expect(playing.heading).to_have_text("Ana’s turn")
    playing.tap("Table menu", "Back")
    expect(playing.page).to_have_url(address)
    playing.page.go_back()
    expect(playing.heading).to_have_text("Sobremesa")
