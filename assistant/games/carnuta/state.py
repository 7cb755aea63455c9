"""Where a game of Carnuta stands, and when it ends (C12 to C14)."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self

from assistant.games.base import Phase
from assistant.games.carnuta.cards import Ingredient, Potion
from assistant.games.carnuta.moves import NameIngredients, OwnIngredients
from assistant.games.game import Cell
from assistant.games.guidance import GuidedOptions
from assistant.games.state import State
from assistant.games.values import put

ACTIONS = 2
LAST_SPACE = 11
TOKENS = 8
RUNES_EACH = 4
ROUNDS_WITHOUT_A_CARD = 3
STEPS_WITHOUT_A_TURN = 5

Ending = Literal["finish_round", "last_round", "last_turn"]
Bonus = Literal["lock", "token"]
BONUSES: dict[int, Bonus] = {4: "lock", 6: "token", 8: "lock", 10: "token"}
RUNES_IN_BOX = 22
"""As a secondary source reports it, so it warns and never refuses."""


@dataclass(frozen=True)
class CarnutaOptions(GuidedOptions):
    final_round: bool = True
    follow_turns: bool = True
    by_cards: bool = False
    """The table works its scores out from the cards, rather than typing the pad's rows."""


@dataclass(frozen=True)
class Druid:
    cards: int = 1
    counted: bool = True
    """False once the table has skipped taps, so that `cards` is no longer a fact."""
    eleventh_in: int | None = None
    """The round in which the counter reached its last space."""
    sickles: int = 2
    locks: int = 2
    potion: Potion = field(default_factory=Potion)
    typed: dict[str, Cell] = field(default_factory=dict)


class Trigger(NamedTuple):
    round: int
    position: int
    seat: int


class LastTurn(NamedTuple):
    seat: int
    round: int
    turns_left: int
    """While it is being played."""


@dataclass(frozen=True, kw_only=True)
class CarnutaState(State):
    last_space: ClassVar[int] = LAST_SPACE
    bonuses: ClassVar[dict[int, Bonus]] = BONUSES

    options: CarnutaOptions
    druids: tuple[Druid, ...]
    actions_left: int = ACTIONS
    bonus_at: int | None = None
    """The bonus space that the player to move has reached and not yet used."""
    skipped: bool = False
    """Whether turns have gone untapped, so that the round's number is not known."""
    round_lost: bool = False
    """Whether the turn was put right, with no telling how many rounds it had been wrong for."""
    naming: NameIngredients | None = None
    actions_tapped: bool = False
    played_a_card: bool = False
    """In this turn."""
    turns_since_a_card: int = 0
    steps_since_a_turn: int = 0
    """Counts put right for other players, with no turn ended between them."""

    def turn_told(self) -> Self:
        return replace(self, turn_lost=False, steps_since_a_turn=0)

    def with_turn(self, seat: int, round: int) -> Self:
        fresh = replace(self, actions_left=ACTIONS, bonus_at=None, played_a_card=False)
        return replace(fresh, turn=seat, round=round)

    def with_seat(self, name: str, after: int) -> Self:
        return replace(super().with_seat(name, after), druids=(*self.druids, Druid()))

    def latest_round_of(self, seat: int) -> int:
        """The round of this player's latest turn, which is the present one if it is theirs."""
        return self.round - (self.position(seat) > self.position(self.turn))

    def with_druid(self, seat: int, **changes: Any) -> Self:
        return replace(self, druids=put(self.druids, seat, replace(self.druids[seat], **changes)))

    @property
    def has_own_rows(self) -> bool:
        return isinstance(self.naming, OwnIngredients)

    @property
    def waiting(self) -> bool:
        """The table follows only the ending, and it has not come yet."""
        return not self.options.follow_turns and self.trigger is None

    @property
    def turn_known(self) -> bool:
        return self.phase is Phase.PLAYING and not self.waiting

    @property
    def round_known(self) -> bool:
        return self.turn_known and not (self.skipped or self.round_lost)

    @property
    def is_first_turn(self) -> bool:
        return self.round_known and self.round == 1 and self.turn == self.starter

    @property
    def turn_doubtful(self) -> bool:
        return self.turn_lost or self.steps_since_a_turn >= STEPS_WITHOUT_A_TURN

    @property
    def counts_doubtful(self) -> bool:
        """The table ends its turns, and has stopped tapping its cards."""
        return self.turns_since_a_card >= ROUNDS_WITHOUT_A_CARD * len(self.order)

    @property
    def may_miss_the_eleventh(self) -> bool:
        """Whether the counts cannot be trusted to bring the end by themselves."""
        unknown = any(self.known_cards(seat) is None for seat in self.order)
        return self.trigger is None and (unknown or self.counts_doubtful)

    @property
    def runes_dealt(self) -> int:
        return RUNES_EACH * len(self.order)

    @property
    def spare_runes(self) -> int:
        """What the box still holds for the reserve, once the boards have theirs."""
        return RUNES_IN_BOX - self.runes_dealt

    @property
    def sickles_dealt(self) -> int:
        return Druid.sickles * len(self.order)

    def known_cards(self, seat: int) -> int | None:
        """The player's count, unless the table has not been tapping its cards."""
        # Two whole rounds without one action is a table that taps only "End turn".
        silent = all(druid.cards == 1 for druid in self.druids) and (
            (self.round > 2 and not self.actions_tapped) or self.phase is not Phase.PLAYING
        )
        druid = self.druids[seat]
        return druid.cards if druid.counted and not silent and not self.waiting else None

    @property
    def tokens_taken(self) -> list[Ingredient]:
        return [token for druid in self.druids for token in druid.potion.tokens]

    @property
    def repeated_tokens(self) -> set[Ingredient]:
        """Unusual, though not known to be impossible."""
        return {token for token, times in Counter(self.tokens_taken).items() if times > 1}

    @property
    def bonus(self) -> Bonus | None:
        """The bonus to offer first: the reported one, unless there is no lock left (C10)."""
        if self.bonus_at is None:
            return None
        return BONUSES[self.bonus_at] if self.druids[self.turn].locks else "token"

    def bonuses_owed(self, seat: int) -> int:
        """Bonus spaces that the player has reached, less the locks opened and the tokens taken."""
        druid = self.druids[seat]
        reached = sum(space <= druid.cards for space in BONUSES)
        used = Druid.locks - druid.locks + len(druid.potion.tokens)
        return 0 if self.skipped else max(0, reached - used)

    @cached_property
    def trigger(self) -> Trigger | None:
        """The first 11th card. It is derived, so that it follows any correction."""
        return min(
            (
                Trigger(druid.eleventh_in, self.position(seat), seat)
                for seat, druid in enumerate(self.druids)
                if druid.eleventh_in is not None and seat in self.order
            ),
            default=None,
        )

    @property
    def last_round(self) -> int | None:
        return None if self.trigger is None else self.trigger.round + self.options.final_round

    def turns_for(self, seat: int) -> int | None:
        """Turns that this player still has, the present one included."""
        if self.last_round is None or self.phase is not Phase.PLAYING:
            return None
        # A round that has begun is always finished, so that everyone has had equal turns.
        whole_rounds = max(0, self.last_round - self.round)
        return whole_rounds + (self.position(seat) >= self.position(self.turn))

    @property
    def ending(self) -> Ending | None:
        """How far the end has come, once it is triggered."""
        if self.last_round is None:
            return None
        if self.turns_left == 1:
            return "last_turn"
        return "finish_round" if self.round < self.last_round else "last_round"

    @property
    def turns_left(self) -> int | None:
        return sum(self.turns_for(seat) or 0 for seat in self.order) or None

    @property
    def last_turns(self) -> list[LastTurn]:
        """Every turn of the ending, played or to come, from that of the first 11th card (C13)."""
        if self.trigger is None or self.last_round is None:
            return []
        first = min(self.trigger[:2], (self.round, self.position(self.turn)))
        if self.round > self.last_round:
            first = (self.round, 0)
        turns = [
            (seat, round)
            for round in range(first[0], max(self.round, self.last_round) + 1)
            for seat in sorted(self.order, key=self.position)
            if (round, self.position(seat)) >= first
        ]
        return [LastTurn(*turn, len(turns) - index) for index, turn in enumerate(turns)]
