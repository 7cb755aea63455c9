"""The server edition's own tests, on the pocket edition's phones."""

from tests.browser import test_whole_games
from tests.browser.test_cards import (
    test_four_players_cards_take_135_taps_and_110_the_next_evening,
)
from tests.browser.test_keypad import test_after_undo_the_keys_write_in_the_cell_that_it_changed
from tests.browser.test_one_phone import (
    test_a_result_is_shared_as_a_picture_and_as_text_and_prints_on_one_page,
    test_back_closes_a_panel_and_used_panels_do_not_pile_up,
    test_late_correction,
    test_the_rules_are_one_tap_away_and_the_place_is_kept,
)
from tests.browser.test_whole_games import (
    test_gatitos_in_spanish_from_the_box_to_the_winner_across_a_restart,
)

__all__ = [
    "test_a_result_is_shared_as_a_picture_and_as_text_and_prints_on_one_page",
    "test_after_undo_the_keys_write_in_the_cell_that_it_changed",
    "test_back_closes_a_panel_and_used_panels_do_not_pile_up",
    "test_four_players_cards_take_135_taps_and_110_the_next_evening",
    "test_gatitos_in_spanish_from_the_box_to_the_winner_across_a_restart",
    "test_late_correction",
    "test_the_rules_are_one_tap_away_and_the_place_is_kept",
]


def test_carnuta_from_the_box_to_the_winner_across_a_restart(new_phone):
    test_whole_games.test_carnuta_from_the_box_to_the_winner_across_a_restart(new_phone, True)
