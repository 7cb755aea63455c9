"""Where a game of Gatitos Glotones stands."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from assistant.games.gatitos.moves import ON_TABLE, DinerTotal
from assistant.games.guidance import GuidedOptions
from assistant.games.state import State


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


@dataclass(frozen=True, kw_only=True)
class GatitosState(State):
    table_size: ClassVar[int] = ON_TABLE

    options: GatitosOptions
    piles: dict[tuple[int, str], Pile] = field(default_factory=dict)
    won: int = 0
    total: int | None = None
    """Diners in this game: the box's number, or what an empty deck has shown."""
    in_box: int | None = None
    counted: bool = False
    """Whether `total` comes from the players' count of the table, which outranks the taps."""
    wins_tapped: bool = False
    """Whether wins were tapped in play, so that an empty pile is a known 0."""
    jumps: int = 0
    """Wins that have moved the turn since End turn was last tapped."""
    steals: tuple[tuple[int, int], ...] = ()
    allowance: int = 1
    played: int = 0
    won_this_turn: int = 0

    def with_turn(self, seat: int, round: int) -> Self:
        # An unused Gato Empachado is lost (G10).
        return replace(self, turn=seat, round=round, allowance=1, played=0, won_this_turn=0)

    def pile(self, seat: int, row: str) -> Pile:
        return self.piles.get((seat, row), _NO_CARDS)

    def cards(self, seat: int, row: str) -> tuple[int, ...]:
        return self.pile(seat, row).cards

    def with_cards(self, seat: int, row: str, cards: tuple[int, ...], text: str = "") -> Self:
        return replace(self, piles={**self.piles, (seat, row): Pile(cards, text)})

    def with_card(self, seat: int, row: str, points: int) -> Self:
        return self.with_cards(seat, row, (*self.cards(seat, row), points))

    @property
    def ingredients_left(self) -> int:
        return max(0, self.allowance - self.played)

    @property
    def follows_turns(self) -> bool:
        """One win out of turn is a missed End turn. Two in a row, and the table has stopped."""
        return self.options.follow_turns and self.jumps < 2

    @property
    def turn_known(self) -> bool:
        return super().turn_known and self.options.follow_turns

    def with_count(self, left: int) -> Self:
        return replace(self, total=self.won + left, counted=True)

    @property
    def diners_left(self) -> int | None:
        return None if self.total is None else max(0, self.total - self.won)

    @property
    def in_deck(self) -> int | None:
        return None if self.diners_left is None else max(0, self.diners_left - ON_TABLE)

    @property
    def on_table(self) -> int | None:
        return None if self.diners_left is None else min(self.diners_left, ON_TABLE)

    @property
    def total_to_remember(self) -> int | None:
        """What the box held, if this game was followed to its last diner."""
        return self.won if self.diners_left == 0 and self.won >= ON_TABLE else None
