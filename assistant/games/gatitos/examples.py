"""What the teach asks a table to try. The points are made up, and the rules give the answers."""

from functools import reduce

from assistant.games.base import Move
from assistant.games.gatitos.game import Gatitos
from assistant.games.gatitos.moves import StealDiner, WinDiner
from assistant.games.gatitos.state import GatitosOptions, GatitosState
from assistant.games.moves import Start
from assistant.games.standings import standings

ANA, LUIS = range(2)


class GatitosExamples:
    game = Gatitos()
    names = ("Ana", "Luis")

    win = WinDiner(ANA, points=5, side=2)
    steal = StealDiner(LUIS, victim=ANA, points=5)
    later_wins = (WinDiner(ANA, points=4, side=1), WinDiner(ANA, points=3))

    @property
    def keeps_the_side(self) -> int:
        state = self._played(self.win, self.steal)
        return next(seat for seat in state.order if state.cards(seat, "sides"))

    @property
    def at_the_end(self) -> GatitosState:
        return self._played(self.win, self.steal, *self.later_wins)

    @property
    def totals(self) -> tuple[int, ...]:
        return standings(self.game, self.at_the_end).totals

    def _played(self, *moves: Move) -> GatitosState:
        opening = self.game.new(self.names, GatitosOptions())
        return reduce(self.game.evolve, (Start(ANA), *moves), opening)
