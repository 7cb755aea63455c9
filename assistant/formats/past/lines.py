"""Games kept as lines of text, in a notes app or a chat, made into a sheet."""

import re
from collections.abc import Container
from typing import NamedTuple

from assistant.formats.past.cells import Fate, Row, check_size, lines_of
from assistant.formats.past.dates import month_in
from assistant.formats.past.grid import Grid
from assistant.formats.past.headings import Role
from assistant.formats.past.results import Results, read_results
from assistant.formats.past.titles import Section, cut_date, may_name_a_game, named_in
from assistant.formats.past.values import tidy
from assistant.games.values import MAX_SEATS, folded

_LONGEST = 1000
_DAY = r"\d{1,4}[-/.]\d\d?(?:[-/.]\d{1,4})?"
_HOUR = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_MESSAGE = re.compile(
    rf"(?:\[(?:{_HOUR},? )?(?P<a>{_DAY})(?:,? {_HOUR})?\]|(?P<b>{_DAY}),? {_HOUR} -)"
    r" (?:(?P<sender>[^:]{1,40}):)?",
    re.IGNORECASE,
)
_ONESELF = re.compile(r"\b(?:[Yy]o|[Mm]e|I)\b(?=:? (?:\w+ )?\d)")
_ANOTHER_DAY = re.compile(r"\b(?:ayer|anoche|anteayer|otro d[ií]a|yesterday|last \w+|other day)\b")


class _Line(NamedTuple):
    number: int
    text: str
    date: str
    said: str
    """Without its date, and without what a chat puts before it."""
    is_message: bool


def read_lines(text: str, known: frozenset[str]) -> Grid | None:
    """None if no line holds a game."""
    check_size(max(text.count("\n"), text.count("\r")), 0, 0)
    lines = [_line(n, tidy(line[:_LONGEST])) for n, line in enumerate(lines_of(text), 1)]
    # A line's first name may run into the words before it. The others show who plays.
    found = (read_results(line.said, known).scores for line in lines[:500])
    placed = (each for scores in found if len(scores) > 1 for each in enumerate(scores))
    names = known | {folded(name) for n, (name, _score) in placed if n or " " not in name}
    rows = _rows(lines, names)
    if all(row.fate is not Fate.READ for row in rows):
        return None
    return Grid(["", "", ""], rows, roles=[Role.DATE, Role.GAME, Role.RESULTS])


def _line(number: int, text: str) -> _Line:
    said, sent = re.sub(r"^(?:[-*•·] |\d{1,3}[.)] (?=\D|\d+[-/]))", "", text), ""
    if message := _MESSAGE.match(said):
        sent, sender = message["a"] or message["b"], message["sender"] or ""
        said = said[message.start("sender") if named_in(sender) else message.end() :]
        if other_day := _ANOTHER_DAY.search(said.lower()):
            sent = f"{other_day[0]} ({sent})"
        said = _ONESELF.sub(sender.replace("\\", ""), said) if sender else said
    date, said = cut_date(said)
    return _Line(number, text, date or sent, said, bool(message))


def _rows(lines: list[_Line], names: Container[str]) -> list[Row]:
    rows: list[Row] = []
    games: dict[Row, list[tuple[str, str]]] = {}
    section = outer = Section()
    growing: Row | None = None
    for line in lines:
        if not line.text:
            growing = None
            continue
        results = read_results(line.said, names)
        if line.is_message:
            section = outer._replace(date=line.date)
        if growing and _adds_to(games[growing], growing, line, results):
            games[growing] += results.scores
            growing.cells[2] += f", {_written(results)}"
            continue
        row = Row(line.number, [line.text], fate=Fate.NO_GAME)
        if results.scores and not _is_a_title(line, results, names):
            title = results.lead if may_name_a_game(results.lead) else ""
            title = results.rest if named_in(results.rest) and not named_in(title) else title
            is_firm = len(title.split()) < 4 and title.istitle()
            row.cells = [line.date or section.date, title or section.title, _written(results)]
            row.section, row.fate = section._replace(is_firm=is_firm), Fate.READ
            games[row] = results.scores
        else:
            stacked = bool(rows) and rows[-1].fate is Fate.TITLE
            date = line.date or section.date
            section = section.under(line.said.strip(": "), stacked=stacked)._replace(date=date)
            row.fate = Fate.NO_GAME if line.is_message else Fate.TITLE
            outer = outer if line.date else section._replace(date="")
        growing = row if row in games and len(results.scores) == 1 else None
        rows.append(row)
    for row, scores in games.items():
        if len(scores) < 2:
            row.cells, row.fate = [lines[row.number - 1].text], Fate.NO_GAME
    return rows


def _is_a_title(line: _Line, results: Results, names: Container[str]) -> bool:
    """As "Marzo 2026" is, although it looks like a name and a score."""
    (name, score), *others = results.scores
    is_period = re.match(r"(19|20)\d\d", score) or (month_in(name) and line.date)
    return not others and bool(is_period) and folded(name) not in names


def _adds_to(scores: list[tuple[str, str]], row: Row, line: _Line, results: Results) -> bool:
    """A game may take a line for each player."""
    if len(results.scores) != 1 or line.is_message or len(scores) > MAX_SEATS:
        return False
    is_new = folded(results.scores[0][0]) not in (folded(name) for name, _score in scores)
    same_game = results.lead == row.cells[1] or not may_name_a_game(results.lead)
    return is_new and same_game and line.date in ("", row.cells[0])


def _written(results: Results) -> str:
    scores = ", ".join(f"{name} {score}" for name, score in results.scores)
    return f"{scores}; {results.rest}" if results.rest else scores
