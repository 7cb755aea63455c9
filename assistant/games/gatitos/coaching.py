"""The one tip that a new table needs now."""

from typing import Literal

from assistant.games.gatitos.state import GatitosState
from assistant.games.guidance import ROUNDS_OF_TEACHING

Tip = Literal["refill", "draw", "last_diners", "short_hand", "step_back", "steal", "first_win"]


def tip(state: GatitosState) -> Tip:
    if state.won_this_turn and state.in_deck != 0:
        return "refill"
    if state.played:
        return "draw"
    if state.in_deck == 0:
        return "last_diners"
    if state.round == ROUNDS_OF_TEACHING + 1:
        return "step_back"
    if state.round == ROUNDS_OF_TEACHING:
        return "short_hand"
    return "steal" if state.won else "first_win"
