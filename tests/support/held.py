"""What two copies of a group must have in common."""

import json
from typing import Any


def games_in(backup: str) -> list[Any]:
    """Without the players' ids: where two became one, each copy goes on using its own."""
    games = json.loads(backup)["games"]
    for game in games:
        game["people"] = [each and each["name"] for each in game.get("people", ())]
    return sorted(games, key=lambda game: game["id"])
