"""The rules engine: pure, typed, one folder for each game. This file is the registry."""

from assistant.games.carnuta import Carnuta
from assistant.games.game import AnyGame
from assistant.games.gatitos import Gatitos

GAMES: dict[str, AnyGame] = {game.id: game for game in (Carnuta(), Gatitos())}
