"""Ingredients, card faces, and what the cards in front of a player are worth (C15 to C19)."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, get_args

from assistant.games.values import Between, Points

Ingredient = Literal["day1", "day2", "day3", "day4", "night1", "night2", "night3", "night4"]
INGREDIENTS: tuple[Ingredient, ...] = get_args(Ingredient)
Per = Annotated[tuple[Ingredient, ...], Between(0, 8)]

MAX_CARDS = 40


@dataclass(frozen=True, order=True)
class Face:
    """`points` for each complete set of `per`, or flat when `per` is empty."""

    ingredient: Ingredient
    points: Points
    per: Per = ()
    double: bool = False

    def __post_init__(self) -> None:
        # A set is the same set in any order.
        object.__setattr__(self, "per", tuple(sorted(self.per)))

    @property
    def needs(self) -> dict[Ingredient, int]:
        return Counter(self.per)

    @property
    def repeats(self) -> Per:
        """What its set asks for more than once, less the first of each."""
        return tuple(each for each, count in self.needs.items() for _ in range(count - 1))


@dataclass(frozen=True)
class Count:
    """Where a player's count of one ingredient comes from (C17)."""

    cards: int
    doubles: int
    salts: int
    tokens: int

    @property
    def total(self) -> int:
        return self.cards + 2 * self.doubles + self.salts + self.tokens


@dataclass(frozen=True)
class Potion:
    """Everything in front of one player that scores, or is counted for scoring."""

    faces: tuple[Face, ...] = ()
    salts: tuple[Ingredient, ...] = ()
    tokens: tuple[Ingredient, ...] = ()

    @property
    def size(self) -> int:
        """Cards as the counter counts them: a salt is one (C6)."""
        return len(self.faces) + len(self.salts)

    def has(self, ingredient: Ingredient) -> bool:
        return any(face.ingredient == ingredient for face in self.faces)

    @cached_property
    def counts(self) -> dict[Ingredient, Count]:
        kinds = Counter((face.ingredient, face.double) for face in self.faces)
        return {
            each: Count(
                kinds[each, False],
                kinds[each, True],
                self.salts.count(each),
                self.tokens.count(each),
            )
            for each in INGREDIENTS
        }

    def sets(self, face: Face) -> int:
        """How many times a face scores. Counts are not used up (C19)."""
        return min((self.counts[each].total // n for each, n in face.needs.items()), default=1)

    def worth(self, face: Face) -> int:
        return face.points * self.sets(face)

    def lacking(self, face: Face) -> list[Ingredient]:
        """What keeps a face from scoring even once."""
        return [each for each, n in face.needs.items() if self.counts[each].total < n]

    @property
    def best(self) -> Face | None:
        """The card that is worth most, if any is worth anything."""
        return max((f for f in self.faces if self.worth(f) > 0), key=self.worth, default=None)

    @cached_property
    def rows(self) -> dict[str, int]:
        """A card's points go in its own ingredient's row (C18)."""
        return {
            each: sum(self.worth(face) for face in self.faces if face.ingredient == each)
            for each in INGREDIENTS
        }
