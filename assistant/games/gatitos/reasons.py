"""Why Gatitos refuses a move. `templates/games/gatitos/words.html` words them."""

from enum import StrEnum, auto


class GatitosReason(StrEnum):
    INGREDIENT_LIMIT = auto()
    NO_SUCH_DINER = auto()
    ROBS_THEMSELVES = auto()
    BOX_TOO_SMALL = auto()
    TOO_MANY_USUAL = auto()
