"""What the words over a column suggest. Its cells have the last word: see `roles`."""

import re
from enum import StrEnum, auto

from assistant.formats.past.values import words


class Role(StrEnum):
    """What a column holds."""

    DATE = auto()
    GAME = auto()
    PLAYER = auto()
    """The scores of the player whom its heading names."""
    WINNER = auto()
    NOTE = auto()
    UNUSED = auto()
    NAME = auto()
    SCORE = auto()
    RESULTS = auto()
    """Names and scores together, such as "Ana 62, Luis 59"."""
    RANK = auto()
    LOCATION = auto()
    MINUTES = auto()
    HOUR = auto()
    STARTED = auto()
    NUMBER = auto()
    COUNTS = auto()
    ID = auto()


_HEADINGS = {
    Role.DATE: "date|day|when|played|played on|date played|play date|game date|timestamp|date time"
    "|fecha|dia|cuando|fecha de la partida|fecha de partida|fecha y hora",
    Role.HOUR: "time of day|start time|hora|time",
    Role.GAME: "game|game name|title|board game|juego|juego de mesa|titulo",
    Role.ID: "game id|play id|id de la partida",
    Role.NUMBER: "no|n|num|number|play|match|game no|game number|id|nr|numero|partida"
    "|n de partida|no de partida|partida n|partida no|numero de partida",
    Role.NAME: "player|name|player name|who|persona|jugador|jugadora|jugador a|nombre|quien"
    "|players|jugadores|personas|names|nombres",
    Role.SCORE: "score|points|pts|total|total score|total points|final score|result|scores|results"
    "|puntos|puntuacion|puntaje|resultado|puntos totales|resultados|puntuaciones|marcador",
    Role.WINNER: "won|win|winner|winners|who won"
    "|gano|gana|ganador|ganadora|ganador a|ganadores|quien gano|quien gana|victoria",
    Role.RANK: "rank|position|ranking|pos|puesto|posicion|place|lugar",
    Role.LOCATION: "location|where|venue|ubicacion|sitio|donde|localizacion",
    Role.STARTED: "started|starter|start player|first player|empezo|empieza",
    Role.MINUTES: "minutes|mins|min|duration|length|duration min|minutos|duracion|duracion min"
    "|tiempo|dur",
    Role.COUNTS: "in statistics|en estadisticas",
    Role.NOTE: "note|notes|comment|comments|nota|notas|comentario|comentarios|observaciones|obs",
}
_ROLES = {heading: role for role, all_ in _HEADINGS.items() for heading in all_.split("|")}

_POINTS = "score|scores|points|pts|total|final|puntos|ptos|puntuaci[oó]n|puntaje"
_PARTS = "day|night|diners|sides|d[ií]a|noche|comensales|complementos"
_SUMMARIES = (
    "total|totals|subtotal|sum|average|avg|mean|wins|best|worst|record|standings|summary|overall"
    "|totales|suma|media|promedio|victorias|ganadas|mejor|peor|maximo|minimo|acumulado|resumen"
    "|clasificacion|cumulative|running|highest|lowest|maximum|minimum"
)
_FIGURES = (
    "players|rounds|round|turns|margin|difference|diff|gap|lead|year|month|week|season|rating"
    "|index|row|winning|winner|loser|losing|high|low|top|streak|games|game|minutes|mins|duration"
    "|time|rank|place|position|count|number|cards|bonus"
    "|jugadores|personas|rondas|ronda|turnos|diferencia|dif|margen|ventaja|ano|mes|semana|acum"
    "|temporada|valoracion|fila|ganador|ganadora|perdedor|racha|partidas|partida|minutos|duracion"
    "|tiempo|puesto|posicion|numero|jornada|cartas"
)
_AROUND_A_NAME = re.compile(
    rf"\b(?:{_POINTS})\b(?: (?:de|of|for)\b)?|['’]s\b|\b(?P<part>(?:{_PARTS})\b(?: ?\d)?)",
    re.IGNORECASE,
)


def role_of(heading: str) -> Role | None:
    return Role.NUMBER if heading == "#" else _ROLES.get(words(re.sub(r"\(.*", "", heading[:80])))


def numbered_role(heading: str) -> Role | None:
    """Of Player 1, Score 2, P1 or Player 2 score."""
    match = re.fullmatch(r"(\D+?) ?\d(?: (\D+))?", words(heading))
    called = (match[2] or match[1]) if match else ""
    return Role.NAME if called in ("p", "j") else role_of(called)


def role_among_words(heading: str) -> Role | None:
    """Of a longer heading over text, such as "Any comments?"."""
    roles = {role_of(word) for word in words(heading).split()}
    return next((role for role in (Role.NOTE, Role.LOCATION) if role in roles), None)


def is_row_of_a_pad(label: str) -> bool:
    """Whether it names a part of one game's points, and not a game."""
    return bool(re.fullmatch(rf"(?:{_PARTS}|ronda|round)(?: ?\d+)?", words(label)))


def is_summary(label: str) -> bool:
    """Whether it stands beside totals or the like."""
    return bool(re.search(rf"\b(?:{_SUMMARIES})\b", words(label)))


def is_figure(name: str) -> bool:
    """Whether it has a word that nobody is called."""
    return bool(re.search(rf"\b(?:{_SUMMARIES}|{_FIGURES}|{_POINTS})\b", words(name)))


def name_in(heading: str) -> str:
    """Ana, of "Puntos de Ana", "Ana's score" or "Ana: Night"."""
    plain, found = _AROUND_A_NAME.subn("", heading[:80].replace("_", " "))
    if not found and ":" not in heading:
        return heading
    return re.sub(r"\(\W*\)", "", plain).strip(" :-.").partition(":")[0] or heading


def is_part(heading: str) -> bool:
    """Whether it holds only some of a player's points."""
    named = any(match["part"] for match in _AROUND_A_NAME.finditer(heading[:80]))
    return (named and name_in(heading) != heading) or is_unknown_part(heading)


def is_unknown_part(heading: str) -> bool:
    return ": " in heading and not _AROUND_A_NAME.search(heading[:80])
