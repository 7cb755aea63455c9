"""What our games are called in other people's files."""

from assistant.formats.past.values import words
from assistant.games import GAMES

BGG_IDS = {"carnuta": 457386}
"""Their numbers at BoardGameGeek. We know of none for Gatitos Glotones."""
_TRANSLATED = {"karnuta": "carnuta"}
_SPANISH_ROWS = {"dia": "day", "noche": "night", "comensales": "diners", "complementos": "sides"}


def game_called(title: str, bgg_id: str = "") -> str | None:
    """Gatitos and Carnuta (2nd edition) are ours. Gatitos Explosivos is not."""
    said = " ".join(_TRANSLATED.get(word, word) for word in words(title).split())
    for game in GAMES.values():
        named = said == game.id or f" {words(game.title)} " in f" {said} "
        if named or (game.id in BGG_IDS and bgg_id == str(BGG_IDS[game.id])):
            return game.id
    return None


def row_called(heading: str) -> str:
    """The id of a sheet's row, if this is what our CSV calls it by default."""
    return "".join(_SPANISH_ROWS.get(word, word) for word in words(heading).split())
