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
from assistant.games.values import MAX_SEATS, folded, repeated_name

_LONGEST = 1000
_DAY = r"\d{1,4}[-/.]\d\d?(?:[-/.]\d{1,4})?"
_HOUR = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_MESSAGE = re.compile(
    rf"(?:\[(?:{_HOUR},? )?(?P<a>{_DAY})(?:,? {_HOUR})?\]|(?P<b>{_DAY}),? {_HOUR} -)"
    r" (?:(?P<sender>[^:]{1,40}):)?",
    re.IGNORECASE,
)
_SENDER_ABOVE = re.compile(rf"^([^,:\n]{{1,40}}), \[({_DAY} {_HOUR})\]\r?\n", re.MULTILINE)
# "Luis: we did not count", of someone who played.
_UNCOUNTED = re.compile(
    r"(?:^|[.;,] )(?P<name>[^\W\d]{1,40})\b[^\d.;,]{0,60}?"
    r"\b(?:count|cont[aoó]|anot|apunt|unknown|sab[ei]|recuerd|remember|forgot)[^\d.;,]*"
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


def is_chat(text: str) -> bool:
    return any(map(_MESSAGE.match, lines_of(_one_line_a_message(text[:2000]))))


def _one_line_a_message(text: str) -> str:
    return _SENDER_ABOVE.sub(r"\n[\2] \1: ", text)


def read_lines(text: str, known: frozenset[str]) -> Grid | None:
    """None if no line holds a game."""
    check_size(max(text.count("\n"), text.count("\r")), 0, 0)
    text = _one_line_a_message(text)
    lines = [_line(n, tidy(line[:_LONGEST])) for n, line in enumerate(lines_of(text), 1)]
    # A line's first name may run into the words before it. The others show who plays.
    found = (read_results(line.said, known).scores for line in lines[:500])
    sure = (scores for scores in found if len(scores) > 1 or _is_one_players(scores))
    placed = (each for scores in sure for each in enumerate(scores))
    names = known | {folded(name) for n, (name, _score) in placed if n or " " not in name}
    rows = _rows([part for line in lines for part in _parts(line, names)], names)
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


def _is_one_players(scores: list[tuple[str, str]]) -> bool:
    return any(name.istitle() and len(score) < 3 and not month_in(name) for name, score in scores)


def _parts(line: _Line, names: Container[str]) -> list[_Line]:
    """A line may tell of two games, a sentence each, or of someone whose score is not known."""
    said = _UNCOUNTED.sub(
        lambda m: f"{m[0]}, {m['name']} ?" if _is_unscored(m, names) else m[0], line.said
    )
    sentences = re.split(r"(?<=\d)\. ", said)
    if len(sentences) > 1 and repeated_name(name for name, _ in read_results(said, names).scores):
        return [line._replace(said=each) for each in sentences]
    return [line._replace(said=said)]


def _is_unscored(match: re.Match[str], names: Container[str]) -> bool:
    scored = re.search(rf"{re.escape(match['name'])}\W+\d", match.string)
    return folded(match["name"]) in names and not scored


def _correct(row: Row, scores: list[tuple[str, str]], results: Results) -> None:
    """A later message gives a player another score. The cell gets both, and is asked about."""
    for name, score in results.scores:
        for old in (old for each, old in scores if folded(each) == folded(name) and old != score):
            row.cells[2] = row.cells[2].replace(f"{name} {old}", f"{name} {old}/{score}", 1)


def _rows(lines: list[_Line], names: Container[str]) -> list[Row]:
    rows: list[Row] = []
    games: dict[Row, list[tuple[str, str]]] = {}
    section = outer = Section()
    texts: dict[Row, str] = {}
    growing: Row | None = None
    last: Row | None = None
    for line in lines:
        if not line.text:
            growing = None
            continue
        results = read_results(line.said, names)
        if line.is_message:
            section = outer._replace(date=line.date)
        if growing and _adds_to(games[growing], growing, line, results):
            games[growing] += results.scores
            last = growing
            growing.cells[2] += f", {_written(results)}"
            continue
        row = Row(line.number, [line.text], fate=Fate.NO_GAME)
        texts[row] = line.text
        if last and line.is_message and len(results.scores) == 1 and last.cells[0] == line.date:
            _correct(last, games[last], results)
        if results.scores and not _is_a_title(line, results, names):
            title = results.lead if may_name_a_game(results.lead) else ""
            title = results.rest if named_in(results.rest) and not named_in(title) else title
            is_firm = len(title.split()) < 4 and title.istitle()
            row.cells = [line.date or section.date, title or section.title, _written(results)]
            row.section, row.fate = section._replace(is_firm=is_firm), Fate.READ
            games[row] = results.scores
            last = row if len(results.scores) > 1 else last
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
            row.cells, row.fate = [texts[row]], Fate.NO_GAME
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
    same_game = same_game or results.scores[0][1] == "?"
    return is_new and same_game and line.date in ("", row.cells[0])


def _written(results: Results) -> str:
    scores = ", ".join(f"{name} {score}" for name, score in results.scores)
    return f"{scores}; {results.rest}" if results.rest else scores
