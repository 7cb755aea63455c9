"""What the teach asks a table to try. The cards are made up, and the rules give the answers."""

from functools import reduce

from assistant.games.base import Move
from assistant.games.carnuta.cards import Face, Potion
from assistant.games.carnuta.game import Carnuta
from assistant.games.carnuta.moves import EleventhCard, Score
from assistant.games.carnuta.runes import Cost, Rune, paid
from assistant.games.carnuta.state import CarnutaOptions, CarnutaState
from assistant.games.moves import Start, ToScoring
from assistant.games.standings import Standings, standings

ANA, LUIS, MARTA = range(3)


class CarnutaExamples:
    game = Carnuta()
    names = ("Ana", "Luis", "Marta")

    board: tuple[Rune, ...] = ("sun", "sun", "moon", "moon")
    cost = Cost(flipped=("sun",), returned=("moon",))

    card = Face("day1", 2, per=("night1",))
    potion = Potion(
        faces=(card, Face("night1", 0), Face("night1", 0, double=True)),
        salts=("night1",),
        tokens=("night1",),
    )

    sheet = ((9, 7, 4), (12, 5, 3))
    """Ana's and Luis's first three rows, which are level."""

    @property
    def board_after_paying(self) -> tuple[Rune, ...]:
        return paid(self.board, self.cost)

    @property
    def ending(self) -> CarnutaState:
        """Ana has the ancestor, and Luis has just played the first 11th card."""
        return self._played(Start(ANA), EleventhCard(LUIS))

    @property
    def tie(self) -> Standings:
        cells = (
            Score(seat, row, points)
            for seat, column in enumerate(self.sheet)
            for row, points in zip(self.game.rows, column, strict=False)
        )
        return standings(self.game, self._played(ToScoring(), *cells))

    def _played(self, *moves: Move) -> CarnutaState:
        return reduce(self.game.evolve, moves, self.game.new(self.names, CarnutaOptions()))
