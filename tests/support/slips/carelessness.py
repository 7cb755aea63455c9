"""How the scorer slips, until they pull themselves together."""

import random


class Carelessness:
    def __init__(self, chance: random.Random, turns: int) -> None:
        self.chance = chance
        self.last_look = max(chance.randrange(turns) for _ in range(3))
        """The turn, mostly a late one, in which they check the phone and slip no more."""
        self.slips = 0
        self.careful = False
        self.away_for = 0

    def next_turn(self) -> None:
        """Now and then the table forgets the phone for a while."""
        forgets = not self.away_for and self.chance.random() < 0.03
        self.away_for = self.chance.randint(1, 12) if forgets else max(0, self.away_for - 1)

    def slips_up(self, how_often: float) -> bool:
        slipped = not self.careful and self.chance.random() < how_often
        self.slips += slipped
        return slipped

    def taps(self) -> int:
        """How many times they tap something that happened once."""
        if self.slips_up(1 if self.away_for else 0.1):
            return 0
        return 2 if self.slips_up(0.07) else 1

    def looks(self, turn: int) -> bool:
        if turn == self.last_look and not self.careful:
            self.careful = True
            return True
        return not (self.careful or self.away_for) and self.chance.random() < 0.1
