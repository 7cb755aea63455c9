"""A sheet of plays, ours or hand-kept, in any shape. What it leaves in doubt is asked."""

import re
from collections.abc import Iterator
from dataclasses import replace

from assistant.codec import shown
from assistant.formats.past import shapes
from assistant.formats.past.by_player import Game, Grouping
from assistant.formats.past.cells import (
    MAX_COLUMNS,
    Fate,
    Row,
    find_separator,
    lines_of,
    read_csv,
    rows_of,
)
from assistant.formats.past.columns import Columns
from assistant.formats.past.dates import read_written
from assistant.formats.past.dating import Dating
from assistant.formats.past.doubts import Answers, Choice, Doubts, Reply, Undecided, key_of
from assistant.formats.past.grid import Grid, is_value, lay_out
from assistant.formats.past.headings import Role
from assistant.formats.past.lines import is_chat, read_lines
from assistant.formats.past.plays import Origin, PastPlay, PastPlays
from assistant.formats.past.results import read_results
from assistant.formats.past.roles import find_roles
from assistant.formats.past.seats import Seating, lists_in
from assistant.formats.past.titles import named_in, resembles_ours
from assistant.formats.past.values import NOT_AVAILABLE, plain_points, read_tick, words
from assistant.formats.past.winners import find_winners, marked, ranks
from assistant.formats.record import is_our_id
from assistant.games import GAMES
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason

_SPANISH_HEADINGS = {"fecha", "dia", "juego", "jugador", "puntos", "ganador", "cuando"}
_LISTED = 20


def read_text_sheet(text: str, answers: Answers) -> PastPlays:
    """With a separator between its cells, as lines of names and scores, or lined up with spaces."""
    separator = None if is_chat(text) else find_separator(text)
    grid = _grid(read_csv(text, separator)) if separator else None
    if grid is None or not any(is_value(cell) for row in grid.body for cell in row.cells[1:]):
        grid = _lined_up(text, r" {2,}") or read_lines(text, answers.known) or grid
    return _read(grid or _lined_up(text, r" +"), answers)


def _lined_up(text: str, gap: str) -> Grid | None:
    """Only if no cell is missing, since nothing would say which."""
    lines = (re.split(gap, line.rstrip(), maxsplit=MAX_COLUMNS - 1) for line in lines_of(text))
    grid = _grid(rows_of(enumerate(lines, 1)))
    if grid and grid.body and all(len(row.filled) == grid.first_width for row in grid.body):
        return grid if any(plain_points(cell) for cell in grid.body[0].cells) else None
    return None


def read_rows(rows: list[Row], answers: Answers) -> PastPlays:
    return _read(_grid(rows), answers)


def _grid(rows: list[Row]) -> Grid | None:
    grid = lay_out(shapes.turned(shapes.stacked(rows)))
    return grid and shapes.one_game_a_row(grid)


def _read(grid: Grid | None, answers: Answers) -> PastPlays:
    if grid is None:
        raise Malformed(Reason.NO_HEADINGS)
    if not grid.body:
        raise Malformed(Reason.NO_PLAYS)
    doubts = Doubts(answers)
    found = PastPlays(doubts=doubts, grid=grid, roles=find_roles(grid, doubts))
    _Reader(found, Columns(grid, found.roles)).read()
    return found


class _Reader:
    def __init__(self, found: PastPlays, columns: Columns) -> None:
        self.found, self.columns, self.doubts = found, columns, found.doubts
        self.seating = Seating(columns, self.doubts)
        titles = {self._title([row]) for row in columns.rows}
        self.names_ours = any(map(named_in, titles))
        self.has_sections = len(titles) > 1
        in_spanish = not _SPANISH_HEADINGS.isdisjoint(map(words, columns.grid.headings))
        dates = [columns.text(row, Role.DATE) for row in columns.rows]
        self.dating = Dating(dates, self.doubts, in_spanish=in_spanish)
        self.last_date = ""
        self.seen: set[object] = set()

    def read(self) -> None:
        if self._is_something_else():
            raise Malformed(Reason.NOT_SCORES)
        for rows, doubt in self._games():
            date = self.columns.first(rows, Role.DATE)
            origin = Origin(rows[0].unit, rows[0].number, shown(date))
            fate, skipped = Fate.IN_DOUBT, len(self.found.skipped)
            with self.found.reading(origin):
                fate = self._take(rows, doubt, origin)
            for row in rows:
                row.fate = Fate.SKIPPED if len(self.found.skipped) > skipped else fate
            self.last_date = date or self.last_date
        self.found.remarks += self._remarks()

    def _is_something_else(self) -> bool:
        """With no date and no game of ours, only plain scores can show that these are games."""
        columns = self.columns
        if self.names_ours or columns.first(columns.rows, Role.DATE):
            return False
        scores = [n for role in (Role.PLAYER, Role.SCORE, None) for n in columns.having[role]]
        cells = [cell for row in columns.rows[:_LISTED] for n in scores if (cell := row.at(n))]
        return sum(plain_points(cell) is not None for cell in cells) < 0.75 * len(cells)

    def _games(self) -> Iterator[Game]:
        columns = self.columns
        if len(columns.having[Role.NAME]) == 1 and not any(
            lists_in(columns.own(row, Role.NAME), columns.own(row, Role.SCORE))
            for row in columns.rows[:3]
        ):
            return Grouping(columns).games()
        return (([row], None) for row in columns.rows)

    def _take(self, rows: list[Row], doubt: Reason | None, origin: Origin) -> Fate:
        game = self._game(rows, origin)
        if game == Reply.OTHER_GAME:
            self.found.count_other(self._title(rows))
            return Fate.OTHER_GAME
        if doubt is Reason.UNCLEAR_ROWS:
            raise Malformed(doubt, count=len(rows))
        # Its other doubts are asked along with that of its game.
        play = self._play(rows, game or next(iter(GAMES)), origin, doubt)
        if not game or None in self.found.roles:
            raise Undecided
        self._check_repeat(play)
        self.found.plays.append(play)
        return Fate.READ

    def _title(self, rows: list[Row]) -> str:
        note = self.columns.first(rows, Role.NOTE)
        title = self.columns.first(rows, Role.GAME) or rows[0].section.title
        return title or (note if named_in(note) else "")

    def _game(self, rows: list[Row], origin: Origin) -> str | None:
        title = self._title(rows)
        in_a_column = self.columns.grid.roles is None and self.columns.first(rows, Role.GAME)
        if game := named_in(title):
            return game
        ours = [Choice(game.id, game.title) for game in GAMES.values()]
        if not title or not (in_a_column or self.has_sections):
            return self.doubts.ask("game", Problem(Reason.WHICH_GAME, origin=origin), ours)
        is_a_game = in_a_column or (self.names_ours and rows[0].section.is_firm)
        if is_a_game and not resembles_ours(title) and not _names_both(title):
            return Reply.OTHER_GAME
        by_flag = not (in_a_column or self.names_ours)
        problem = Problem(Reason.WHICH_TITLE, value=shown(title), origin=origin, by_flag=by_flag)
        key, flag = key_of("game", words(title)), "game" * by_flag
        return self.doubts.ask(key, problem, [*ours, Reply.OTHER_GAME], flag=flag)

    def _play(self, rows: list[Row], game: str, origin: Origin, doubt: Reason | None) -> PastPlay:
        columns = self.columns
        try:
            date, year = columns.first(rows, Role.DATE), rows[0].section.year
            when = self.dating.when(date, origin, year, self.last_date)
        except Undecided:
            when = None
        entered = self.seating.read(rows, game, origin)
        results = [read_results(rows[0].at(n)) for n in columns.having[Role.RESULTS]]
        notes = [*(columns.own(row, Role.NOTE) for row in rows), *(each.rest for each in results)]
        note = " · ".join(dict.fromkeys(filter(None, notes)))
        winners = find_winners(columns, entered, note, self.doubts, origin)
        starters, _unread = marked(columns, entered, Role.STARTED)
        seats = tuple(
            each.seat._replace(won=n in winners, started=n in starters)
            for n, each in enumerate(entered)
        )
        if any(row.overflows for row in rows) or any(each.has_strays for each in results):
            doubt = Reason.STRAY_CELLS
        if doubt:
            self._confirm(Problem(doubt, origin=origin, seats=seats))
        if when is None:
            raise Undecided
        counts = columns.first(rows, Role.COUNTS)
        play = PastPlay(game, when, seats, origin, left_out=read_tick(counts or "1") is False)
        if is_our_id(uid := columns.first(rows, Role.ID).lower()):
            play.id = uid
        elif _contradict(ranks(columns, entered), play):
            play.remark(Reason.PLACES_DIFFER)
        location, minutes = (columns.first(rows, role) for role in (Role.LOCATION, Role.MINUTES))
        play.describe(location=location, note=note, minutes=minutes)
        return _at(play, columns.first(rows, Role.HOUR))

    def _check_repeat(self, play: PastPlay) -> None:
        """Two games may end alike, but not at one moment: that is a form which was sent twice."""
        content = (play.game, play.when, play.seats)
        if content in self.seen and not play.id:
            if play.when.hour:
                self._confirm(Problem(Reason.SENT_TWICE, origin=play.origin, seats=play.seats))
            else:
                play.remark(Reason.SAME_AGAIN)
        self.seen.add(content)

    def _confirm(self, problem: Problem) -> None:
        key = key_of("check", problem.params)
        answer = self.doubts.ask(key, problem, [Reply.AS_READ, Reply.LEAVE_OUT])
        if answer != Reply.AS_READ:
            raise Malformed(Reason.LEFT_OUT) if answer else Undecided

    def _remarks(self) -> Iterator[Problem]:
        columns, headings = self.columns, self.columns.grid.headings
        ours = {n for each in self.seating.row_columns.values() for n in each}
        unused = [n for n in columns.having[Role.UNUSED] if n not in ours]
        if unused := [n for n in unused if any(row.at(n) for row in columns.rows)]:
            called = (shown(headings[n]) or f"#{n + 1}" for n in unused[:_LISTED])
            yield Problem(Reason.COLUMNS_LEFT_OUT, value=", ".join(called))
        if aside := [str(row.number) for row in columns.grid.rows if row.fate is Fate.NO_GAME]:
            value = ", ".join(aside[:_LISTED]) + "…" * (len(aside) > _LISTED)
            yield Problem(Reason.ROWS_LEFT_OUT, value=value)
        cells = (row.at(n) for row in columns.rows for n in columns.having[Role.PLAYER])
        if unclear := next(filter(NOT_AVAILABLE.fullmatch, cells), None):
            yield Problem(Reason.TAKEN_AS_ABSENT, value=unclear)


def _names_both(title: str) -> bool:
    return sum(game in words(title).split() for game in GAMES) > 1


def _contradict(ranks: list[int | None], play: PastPlay) -> bool:
    """Whether the file puts one player ahead of another who will not be so here."""
    merits = [(seat.won, seat.score or 0) for seat in play.seats]
    ranked = [(rank, merit) for rank, merit in zip(ranks, merits, strict=True) if rank]
    return any(a < b and ours <= theirs for a, ours in ranked for b, theirs in ranked)


def _at(play: PastPlay, hour: str) -> PastPlay:
    if not hour:
        return play
    if written := read_written(f"{play.when.day} {hour}"):
        return replace(play, when=play.when._replace(hour=written.hour))
    play.remark(Reason.VALUE_LEFT_OUT, value=shown(hour))
    return play
