"""The rules engine: pure, typed, one folder for each game. This file is the registry."""

from assistant.games.carnuta import Carnuta
from assistant.games.carnuta.examples import CarnutaExamples
from assistant.games.game import AnyGame
from assistant.games.gatitos import Gatitos
from assistant.games.gatitos.examples import GatitosExamples

GAMES: dict[str, AnyGame] = {game.id: game for game in (Carnuta(), Gatitos())}

EXAMPLES: dict[str, object] = {Carnuta.id: CarnutaExamples(), Gatitos.id: GatitosExamples()}
"""What each game's teach asks the table to try."""
