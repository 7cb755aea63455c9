import argparse
import random

from assistant.games import GAMES
from tests.support.slips import carnuta, gatitos
from tests.support.slips.companion import EngineCompanion

parser = argparse.ArgumentParser(prog="python -m tests.support.slips")
parser.add_argument("--games", type=int, default=2000, help="of each kind at each player count")
games = parser.parse_args().games

for game, play in ((GAMES["carnuta"], carnuta.play), (GAMES["gatitos"], gatitos.play)):
    for players in range(game.fewest, game.most + 1):
        slips = sum(play(random.Random(seed), players, EngineCompanion) for seed in range(games))
        print(f"{game.title}, {players} players: {games} games ended right, after {slips} slips")
