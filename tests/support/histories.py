"""Made-up histories, for the benchmark and for checking the statistics."""

import random
from collections.abc import Iterator
from typing import Any

from assistant import clock
from assistant.formats.backup import write_backup
from assistant.formats.record import uid_from
from assistant.games.carnuta.cards import INGREDIENTS

PLAYERS = ("Ana", "Luis", "Marta", "Íñigo", "Abuela", "Pau")
_FIRST_EVENING = 1_500_000_000


def backup(games: int, seed: int = 1) -> dict[str, Any]:
    """Games of both kinds, with small scores so that ties happen. One in ten is unfinished."""
    chance = random.Random(seed)
    records = [_record(chance, number) for number in range(games)]
    return {"format": 1, "kind": "backup", "players": [], "boxes": {}, "games": records}


def long_backup(games: int, seed: int = 1) -> Iterator[str]:
    """The text of such a history as we export it, tapped turn by turn: 10 kB for each game."""
    chance = random.Random(seed)
    records = (
        _record(chance, number, turns=200) | {"id": uid_from(seed, number)}
        for number in range(games)
    )
    return write_backup("made-up", {}, records)


def _record(chance: random.Random, number: int, turns: int = 0) -> dict[str, Any]:
    names = chance.sample(PLAYERS, chance.randint(2, 4))
    game = chance.choice(["carnuta", "gatitos"])
    moves: list[dict[str, Any]] = [{"do": "start", "seat": chance.randrange(len(names))}]
    moves += [{"do": "end_turn"}] * turns
    moves += (_carnuta if game == "carnuta" else _gatitos)(chance, len(names))
    if chance.random() < 0.9:
        moves.append({"do": "finish"})
    began = _FIRST_EVENING + number * 20_000
    return {
        "format": 1,
        "game": game,
        "players": names,
        "created": clock.write_time(began),
        "zone": "Europe/Madrid",
        "moves": [move | {"at": clock.write_time(began + 45 * i)} for i, move in enumerate(moves)],
    }


def _carnuta(chance: random.Random, players: int) -> list[dict[str, Any]]:
    cells = [
        {"do": "score", "seat": seat, "ingredient": row, "points": chance.randint(-1, 6)}
        for seat in range(players)
        for row in INGREDIENTS
    ]
    return [{"do": "to_scoring"}, *cells]


def _gatitos(chance: random.Random, players: int) -> list[dict[str, Any]]:
    moves: list[dict[str, Any]] = []
    for _ in range(10):
        (winner, thief), points = chance.sample(range(players), 2), chance.randint(1, 4)
        side = {"side": chance.randint(1, 2)} if chance.random() < 0.3 else {}
        moves.append({"do": "win_diner", "seat": winner, "points": points, **side})
        if chance.random() < 0.2:
            moves.append({"do": "steal_diner", "seat": thief, "from": winner, "points": points})
    return [*moves, {"do": "to_scoring"}]


def as_released(backup: dict[str, Any]) -> dict[str, Any]:
    """What format 1 held of a backup."""
    added = ("people", "imports", "nth")
    games = [{k: v for k, v in game.items() if k not in added} for game in backup["games"]]
    seated = {each["id"] for game in backup["games"] for each in game.get("people", []) if each}
    players = [player for player in backup["players"] if player["id"] in seated]
    kept = {key: backup[key] for key in ("kind", "boxes")}
    return {"format": 1, **kept, "players": players, "games": games}
