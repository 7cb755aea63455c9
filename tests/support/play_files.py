"""The same made-up plays in every format that we import, for the benchmark and the tests."""

import csv
import io
import json
import random
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from assistant.games import GAMES
from tests.support.histories import PLAYERS


class Play(NamedTuple):
    day: date
    title: str
    location: str
    scores: dict[str, int | None]
    winner: str


def made_up(count: int, seed: int = 1) -> list[Play]:
    """One a day up to 2025. Now and then a score is unknown."""
    chance, plays = random.Random(seed), []
    for number in range(count):
        names = chance.sample(PLAYERS, chance.randint(2, 4))
        points = dict(zip(names, chance.sample(range(10, 70), len(names)), strict=True))
        last = min(points, key=points.__getitem__)
        plays.append(
            Play(
                date(2025, 12, 31) - timedelta(days=count - number),
                chance.choice([game.title for game in GAMES.values()]),
                chance.choice(["Casa de Inés", "Bar", ""]),
                {**points, last: None} if chance.random() < 0.1 else {**points},
                max(points, key=points.__getitem__),
            )
        )
    return plays


def by_player(plays: Sequence[Play]) -> str:
    rows = (
        (play.day, play.title, name, score, "yes" * (name == play.winner), play.location)
        for play in plays
        for name, score in play.scores.items()
    )
    return _sheet([("Date", "Game", "Player", "Score", "Winner", "Location"), *rows], ",")


def by_game(plays: Sequence[Play]) -> str:
    rows = (
        (
            *(f"{play.day:%d/%m/%Y}", play.title, play.location, play.winner),
            *("?" if (score := play.scores.get(name, "")) is None else score for name in PLAYERS),
        )
        for play in plays
    )
    return _sheet([("Fecha", "Juego", "Lugar", "Ganó", *PLAYERS), *rows], ";")


def bgstats(plays: Sequence[Play]) -> str:
    players, titles = list(PLAYERS), sorted({play.title for play in plays})
    locations = sorted({play.location for play in plays})
    lists = {"players": players, "games": titles, "locations": locations}
    export: dict[str, object] = {
        kind: [{"id": index, "name": name} for index, name in enumerate(names)]
        for kind, names in lists.items()
    }
    export["plays"] = [
        {
            "uuid": f"made-up-{number}",
            "playDate": f"{play.day} 12:00:00",
            "gameRefId": titles.index(play.title),
            "locationRefId": locations.index(play.location),
            "playerScores": [
                {
                    "playerRefId": players.index(name),
                    "score": _text(score),
                    "winner": name == play.winner,
                }
                for name, score in play.scores.items()
            ],
        }
        for number, play in enumerate(plays)
    ]
    return json.dumps(export, ensure_ascii=False, indent=1)


def bgg(plays: Sequence[Play]) -> str:
    root = Element("plays", total=str(len(plays)))
    for number, play in enumerate(plays, 1):
        element = SubElement(
            root, "play", id=str(number), date=str(play.day), location=play.location
        )
        SubElement(element, "item", name=play.title)
        players = SubElement(element, "players")
        for name, score in play.scores.items():
            win = str(int(name == play.winner))
            SubElement(players, "player", name=name, score=_text(score), win=win)
    return tostring(root, encoding="unicode")


FORMATS: dict[str, Callable[[Sequence[Play]], str]] = {
    "a row for each player": by_player,
    "a row for each game": by_game,
    "BG Stats": bgstats,
    "BoardGameGeek": bgg,
}


def _text(score: int | None) -> str:
    return "" if score is None else str(score)


def _sheet(rows: Iterable[Sequence[object]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()
