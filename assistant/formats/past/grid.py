"""A sheet's cells and what its columns hold, whatever the separator, and under any title."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from typing import NamedTuple

from assistant.codec import shown
from assistant.formats.past.plays import MAX_PLAYS
from assistant.formats.past.values import is_blank, tidy, words
from assistant.formats.spreadsheet import as_typed
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import folded

_SEPARATORS = "\t;,|"
_HEADINGS_WITHIN = 30
_MOST_COLUMNS = 500
_MOST_CELLS = 100 * MAX_PLAYS
_MOST_ROWS = 8 * MAX_PLAYS

_HEADINGS = {
    "date": "date|day|when|played|played on|date played|play date|game date|timestamp|date time"
    "|fecha|dia|cuando|fecha de la partida|fecha de partida|fecha y hora",
    "hour": "time of day|start time|hora",
    "game": "game|game name|title|board game|juego|juego de mesa|titulo",
    "id": "game id|play id|id de la partida",
    "number": "no|n|num|number|play|match|game no|game number|id|nr|numero|partida"
    "|n de partida|no de partida|partida n|partida no|numero de partida",
    "player": "player|name|player name|who|persona|jugador|jugadora|jugador a|nombre|quien",
    "score": "score|points|pts|total|total score|total points|final score|result"
    "|puntos|puntuacion|puntaje|resultado|puntos totales",
    "winner": "won|win|winner|winners|who won"
    "|gano|gana|ganador|ganadora|ganador a|ganadores|quien gano|victoria",
    "rank": "rank|position|ranking|puesto|posicion",
    "location": "location|where|venue|ubicacion|sitio|donde|localizacion",
    "place": "place|lugar",
    "started": "started|starter|start player|first player|empezo|empieza",
    "minutes": "minutes|mins|duration|length|duration min|minutos|duracion|duracion min",
    "time": "time|tiempo",
    "counts": "in statistics|en estadisticas",
    "note": "note|notes|comment|comments|nota|notas|comentario|comentarios|observaciones",
    "other": "players|rounds|round|turns|sum|average|margin|difference|year|month|week|season"
    "|rating|index|row|jugadores|personas|rondas|ronda|turnos|suma|media|promedio|diferencia"
    "|ano|mes|semana|temporada|valoracion|fila",
}
_ROLES = {heading: role for role, all_ in _HEADINGS.items() for heading in all_.split("|")}


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts them."""
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    headings: list[str]
    rows: list[Row]
    """Those under the headings that have something in them."""
    columns: dict[str, int]
    """By what they hold: a key of `_HEADINGS`."""

    def cell(self, row: Row, role: str) -> str:
        return self.at(row, self.columns[role]) if role in self.columns else ""

    def text(self, row: Row, role: str) -> str:
        """Nothing for a dash, or for whatever else says that there is nothing."""
        return "" if is_blank(cell := self.cell(row, role)) else cell

    def at(self, row: Row, column: int) -> str:
        return row.cells[column] if column < len(row.cells) else ""

    @property
    def unexplained(self) -> list[int]:
        """The columns whose headings mean nothing to us, as a player's name does."""
        return [n for n, heading in enumerate(self.headings) if not role_of(heading)]


def role_of(heading: str) -> str | None:
    return "number" if heading == "#" else _ROLES.get(words(re.sub(r"\(.*", "", heading)))


def find_separator(text: str) -> str | None:
    """The one that gives the widest row of headings. None if the text is no sheet of ours."""
    widths = {}
    for separator in _SEPARATORS:
        try:
            headings = _headings(_rows(text[:65_536], separator, strict=False))
        except Malformed:
            continue
        widths[separator] = sum(map(bool, headings))
    return max(widths, key=widths.__getitem__, default=None)


def read_grid(text: str, separator: str) -> Grid:
    lines = _rows(text, separator, strict=True)
    headings, rows = _joined(_headings(lines), lines)
    # A spreadsheet writes out every column that was ever formatted.
    width = max(column for column, heading in enumerate(headings, 1) if heading)
    if width > _MOST_COLUMNS:
        raise Malformed(Reason.TOO_MANY_VALUES)
    if len(rows) * width > _MOST_CELLS:
        raise Malformed(Reason.TOO_MANY_CELLS, most=_MOST_ROWS, cells=_MOST_CELLS)
    headings = headings[:_MOST_COLUMNS]
    columns: dict[str, int] = {}
    for column, heading in enumerate(headings[:width]):
        role = _settled(role_of(heading), (row.cells[column : column + 1] for row in rows))
        if role in columns and role in ("player", "game", "winner"):
            raise Malformed(Reason.REPEATED_HEADING, value=shown(heading))
        if role and role not in columns:
            columns[role] = column
    return Grid(headings, rows, columns)


def _joined(first: list[str], lines: Iterator[Row]) -> tuple[list[str], list[Row]]:
    """Headings come again where two sheets were joined, maybe with other players or in another
    order. Every row is lined up under one set of them."""
    headings = list(first)
    rows: list[Row] = []
    date = folded(next(heading for heading in first if role_of(heading) == "date"))
    columns = {key: column for column, key in enumerate(_keys(first))}
    moved: list[int] = []
    for number, cells in lines:
        if all(map(_is_rule, cells)):
            continue
        if not any(cell[:1].isdigit() for cell in cells) and date in map(folded, cells):
            for key, heading in zip(_keys(cells), cells, strict=True):
                if columns.setdefault(key, len(headings)) == len(headings):
                    headings.append(heading)
            moved = [columns[key] for key in _keys(cells)]
        elif moved:
            if len(headings) * len(rows) > _MOST_CELLS:
                raise Malformed(Reason.TOO_MANY_CELLS, most=_MOST_ROWS, cells=_MOST_CELLS)
            found = dict(zip(moved, cells, strict=False))
            lined_up = [found.get(column, "") for column in range(len(headings))]
            rows.append(Row(number, lined_up + cells[len(moved) :]))
        else:
            rows.append(Row(number, cells))
    return headings, rows


def _keys(headings: list[str]) -> Iterator[tuple[str, int]]:
    """Headings that are alike are told apart by their order."""
    seen: Counter[str] = Counter()
    for heading in map(folded, headings):
        seen[heading] += 1
        yield heading, seen[heading]


def _settled(role: str | None, column: Iterator[list[str]]) -> str | None:
    """Some headings mean one thing over numbers, and another over words."""
    if role not in ("place", "time", "game", "date"):
        return role
    cells = [cell for found in column for cell in found if not is_blank(cell)]
    numbers = all(re.fullmatch(r"#?\d+([.,]0*)?(º|°|st|nd|rd|th)?", cell) for cell in cells)
    if role == "place":
        return "rank" if numbers else "location"
    if role == "time":
        return "minutes" if numbers else "hour"
    if role == "game" and cells and numbers:
        return "number"
    # Beside a date, "Day" may hold the day of the week.
    return None if role == "date" and cells and not re.search(r"\d", "".join(cells)) else role


def _headings(rows: Iterator[Row]) -> list[str]:
    for row in islice(rows, _HEADINGS_WITHIN):
        if sum(map(bool, row.cells)) > 2 and "date" in map(role_of, row.cells):
            return row.cells
    raise Malformed(Reason.NO_HEADINGS)


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    lines = StringIO(text.lstrip("\ufeff"), newline=None)
    number = size = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number, size = number + 1, size + len(cells)
            if size > _MOST_CELLS or number > _MOST_ROWS:
                raise Malformed(Reason.TOO_MANY_CELLS, most=_MOST_ROWS, cells=_MOST_CELLS)
            # A quote that is never closed would take the rows after it into one cell.
            if strict and any(_swallows_rows(cell, separator) for cell in cells if "\n" in cell):
                raise csv.Error
            yield Row(number, [as_typed(tidy(cell)) for cell in cells])
    except csv.Error:
        raise Malformed(Reason.BROKEN_ROW, number=max(number, 1)) from None


def _swallows_rows(cell: str, separator: str) -> bool:
    lines = cell.split("\n")[1:]
    return any(
        line.count(separator) > 1 and re.search(r"\d[-/.]\d+[-/.]\d", line) for line in lines
    )


def _is_rule(cell: str) -> bool:
    """Empty, or part of a line drawn across the sheet."""
    return not cell.strip("-=:+_` ")
