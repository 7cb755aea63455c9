"""The one tip that a new table needs now."""

from typing import Literal

from assistant.games.carnuta.state import CarnutaState
from assistant.games.guidance import ROUNDS_OF_TEACHING

Tip = Literal["last_round", "bonus", "salt", "short_hand", "step_back", "first_card", "sickle"]


def tip(state: CarnutaState) -> Tip:
    if state.trigger:
        return "last_round"
    if state.bonus_at:
        return "bonus"
    # No tap says that a card is salt, so each player is told as they first could have played one.
    if state.druids[state.turn].cards == 2 and state.played_a_card:
        return "salt"
    if state.actions_left == 0:
        return "short_hand"
    if state.round == ROUNDS_OF_TEACHING + 1:
        return "step_back"
    return "first_card" if state.round == 1 else "sickle"
