"""Where a game of Gatitos Glotones stands."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

from assistant.games.gatitos.moves import ON_TABLE, DinerTotal
from assistant.games.guidance import GuidedOptions
from assistant.games.state import State
from assistant.games.values import without


@dataclass(frozen=True)
class GatitosOptions(GuidedOptions):
    diners: DinerTotal | None = None
    follow_turns: bool = True
    by_cards: bool = False
    """The table counts by tapping its cards, rather than typing sums."""


@dataclass(frozen=True)
class Pile:
    """The points of one player's diners, or of their sides."""

    cards: tuple[int, ...] = ()
    text: str = ""
    """As it was typed on the sheet, until play changes the pile."""


_NO_CARDS = Pile()


class Plate(NamedTuple):
    """A diner with the side that it was won with, or either of them alone."""

    diner: int | None
    side: int | None


@dataclass(frozen=True, kw_only=True)
class GatitosState(State):
    table_size: ClassVar[int] = ON_TABLE

    options: GatitosOptions
    piles: dict[tuple[int, str], Pile] = field(default_factory=dict)
    served: dict[int, tuple[Plate, ...]] = field(default_factory=dict)
    """By seat, the diners that still lie with their own sides."""
    won: int = 0
    total: int | None = None
    """Diners in this game: the box's number, or what an empty deck has shown."""
    in_box: int | None = None
    wins_tapped: bool = False
    """Whether wins were tapped in play, so that an empty pile is a known 0."""
    cards_on_show: bool = False
    """Whether wins have been tapped since the table last chose to tap nothing."""
    jumps: int = 0
    """Wins that have moved the turn since End turn was last tapped."""
    steals: tuple[tuple[int, int], ...] = ()
    allowance: int = 1
    played: int = 0
    won_this_turn: int = 0

    def with_turn(self, seat: int, round: int) -> Self:
        # An unused Gato Empachado is lost (G10).
        return replace(self, turn=seat, round=round, allowance=1, played=0, won_this_turn=0)

    def turn_told(self) -> Self:
        return replace(self, turn_lost=False, jumps=0)

    def pile(self, seat: int, row: str) -> Pile:
        return self.piles.get((seat, row), _NO_CARDS)

    def cards(self, seat: int, row: str) -> tuple[int, ...]:
        return self.pile(seat, row).cards

    def plates(self, seat: int) -> list[Plate]:
        """All of a player's cards: each diner with its side, and then the sides that are alone."""
        served, sides = self.served.get(seat, ()), self.cards(seat, "sides")
        plates = []
        for diner in self.cards(seat, "diners"):
            plate = next((p for p in served if p.diner == diner and p.side in sides), None)
            if plate and plate.side is not None:
                served, sides = without(served, plate), without(sides, plate.side)
            plates.append(plate or Plate(diner, None))
        return plates + [Plate(None, side) for side in sides]

    def with_cards(self, seat: int, row: str, cards: tuple[int, ...], text: str = "") -> Self:
        state = replace(self, piles={**self.piles, (seat, row): Pile(cards, text)})
        if not self.served.get(seat):
            return state
        return state.with_served(seat, tuple(p for p in state.plates(seat) if None not in p))

    def with_card(self, seat: int, row: str, points: int) -> Self:
        pile = Pile((*self.cards(seat, row), points))
        return replace(self, piles={**self.piles, (seat, row): pile})

    def with_served(self, seat: int, plates: tuple[Plate, ...]) -> Self:
        return replace(self, served={**self.served, seat: plates})

    @property
    def ingredients_left(self) -> int:
        return max(0, self.allowance - self.played)

    @property
    def turn_doubtful(self) -> bool:
        """One win out of turn is a missed End turn. Two in a row, and the table has stopped."""
        return self.turn_lost or self.jumps >= 2

    @property
    def follows_cards(self) -> bool:
        return self.options.follow_turns or self.cards_on_show

    @property
    def turn_known(self) -> bool:
        return super().turn_known and self.options.follow_turns

    def with_count(self, left: int | None) -> Self:
        return replace(self, total=None if left is None else self.won + left)

    @property
    def diners_left(self) -> int | None:
        return None if self.total is None else max(0, self.total - self.won)

    @property
    def in_deck(self) -> int | None:
        return None if self.diners_left is None else max(0, self.diners_left - ON_TABLE)

    @property
    def total_to_remember(self) -> int | None:
        """What the box held, if this game was followed to its last diner."""
        return self.won if self.diners_left == 0 and self.won >= ON_TABLE else None
