"""Why Carnuta refuses a move. `templates/games/carnuta/words.html` words them."""

from enum import StrEnum, auto


class CarnutaReason(StrEnum):
    THIRD_ACTION = auto()
    NO_SICKLES_LEFT = auto()
    NO_LOCKS_LEFT = auto()
    NO_TOKENS_LEFT = auto()
    TOO_MANY_TOKENS = auto()
    TOKEN_AGAIN = auto()
    ALREADY_TRIGGERED = auto()
    TOO_MANY_FACES = auto()
    TOO_MANY_CARDS = auto()
    SALT_NEEDS_A_CARD = auto()
    SALT_LEFT_ALONE = auto()
    SAME_INGREDIENT_NAME = auto()
