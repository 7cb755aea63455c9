"""Who played a game of a sheet, and what each scored."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from assistant.codec import shown
from assistant.formats.past.by_player import row_columns
from assistant.formats.past.cells import Row
from assistant.formats.past.columns import Columns
from assistant.formats.past.doubts import Choice, Doubts, Reply, Undecided, key_of
from assistant.formats.past.headings import Role, is_part, name_in, role_of
from assistant.formats.past.plays import Origin, PastSeat
from assistant.formats.past.results import read_results
from assistant.formats.past.values import Scored, is_blank, plain_points, read_plain_score, words
from assistant.games import GAMES
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import MAX_SEATS, NAME, folded

LIST = re.compile(r"\s*(?:[,;/&+]|\s(?:y|e|and|vs\.?|-)\s)\s*")
_UNNAMED = re.compile(r"(Player|Persona) \d+")
# With rivals above this, a 0 is more likely to be someone who stayed at home.
_FAR_FROM_NOTHING = 20


class Entered(NamedTuple):
    """A player, as the sheet has them."""

    seat: PastSeat
    row: Row
    starred: bool
    rank: int | None


class Seating:
    def __init__(self, columns: Columns, doubts: Doubts) -> None:
        self._columns, self._doubts = columns, doubts
        self._headings = headings = columns.grid.headings
        self._players: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        for n in columns.having[Role.PLAYER]:
            self._players[name_in(headings[n]), 0 if is_part(headings[n]) else n].append(n)
        self.row_columns = {game.id: row_columns(headings, game) for game in GAMES.values()}
        self._wanted = {words(name) for name in doubts.answers.players}
        self._are_places = self._ask_places()
        self._own_points = self._ask_totals()

    def read(self, rows: list[Row], game: str, origin: Origin) -> list[Entered]:
        # More than this is too many for any game, which is said later.
        cells = [each for row in rows[: MAX_SEATS + 1] for each in self._cells(row)]
        cells = [each for each in cells[: MAX_SEATS + 1] if self._plays(each, cells, origin)]
        others = [points for _, _, cell, _ in cells if (points := plain_points(cell))]
        doubts_zero = bool(self._players) and len(others) > 1 and min(others) >= _FAR_FROM_NOTHING
        entered, is_open = [], False
        for row, name, cell, won in cells:
            try:
                scored = self._score(cell, name, origin, doubts_zero)
            except Undecided:
                is_open = True
                continue
            if scored:
                unnamed = not name or (
                    self._columns.text(row, Role.ID) and _UNNAMED.fullmatch(name)
                )
                by_row = self._by_row(row, game, scored.points)
                seat = PastSeat(
                    None if unnamed else NAME.clean(name), scored.points, won, rows=by_row
                )
                entered.append(Entered(seat, row, scored.starred, scored.rank))
        if is_open:
            raise Undecided
        return entered

    def _cells(self, row: Row) -> Iterator[tuple[Row, str, str, bool]]:
        """Each name with its score's cell, and whether its column is the winner's."""
        having = self._columns.having
        for (name, _), columns in self._players.items():
            # An empty cell under a name is someone who did not play.
            cells = (self._own_points.get((row, n), row.at(n)) for n in columns)
            if parts := [cell for cell in cells if not is_blank(cell)]:
                yield row, name, "+".join(parts).replace("+-", "-"), False
        for column in having[Role.RESULTS]:
            for name, score in read_results(row.at(column), self._doubts.answers.known).scores:
                yield row, name, score, False
        scores = iter(having[Role.SCORE])
        for column in having[Role.NAME]:
            name, score = row.at(column), row.at(next(scores, len(row.cells)))
            if listed := lists_in(name, score):
                yield from ((row, *each, False) for each in listed)
            elif not (is_blank(name) and is_blank(score)):
                won = role_of(self._headings[column]) is Role.WINNER
                yield row, "" if is_blank(name) else name, score, won

    def _plays(
        self,
        entry: tuple[Row, str, str, bool],
        all_: list[tuple[Row, str, str, bool]],
        origin: Origin,
    ) -> bool:
        """A name in a cell is doubted as a column is: as the others' sum, or for its looks."""
        row, name, cell, _ = entry
        if self._players or not name:
            return True
        if self._wanted:
            return words(name) in self._wanted
        others = [each for each in all_ if each is not entry]
        if len(others) < 2 or folded(name) in self._doubts.answers.known:
            return True
        points = [plain_points(each[2]) or 0 for each in others]
        is_sum = entry is all_[-1] and min(points) >= _FAR_FROM_NOTHING
        is_sum = (
            is_sum and plain_points(cell) == sum(points) and not self._columns.own(row, Role.ID)
        )
        is_odd = self._columns.having[Role.RESULTS] and name.islower()
        if not (is_sum or (is_odd and all(each[1].istitle() for each in others))):
            return True
        why = "sum" if is_sum else "heading"
        problem = Problem(Reason.WHICH_COLUMN, value=shown(name), why=why, origin=origin)
        replies = [Reply.PLAYER, Reply.NOT_A_PLAYER]
        return self._doubts.ask(key_of("name", folded(name)), problem, replies) == Reply.PLAYER

    def _score(self, cell: str, name: str, origin: Origin, doubts_zero: bool) -> Scored | None:
        """None for someone who did not play."""
        if _is_plain(cell) and not (doubts_zero and cell == "0"):
            scored = read_plain_score(cell)
            return Scored(None, rank=scored.points) if self._are_places else scored
        code = Reason.ZERO_OR_ABSENT if cell == "0" else Reason.ODD_SCORE
        problem = Problem(code, value=shown(cell), name=shown(name), origin=origin)
        numbers = dict.fromkeys(re.findall(r"(?<!\d)\d{1,3}(?!\d)", cell[:80])[:3])
        choices: list[Choice | str] = [
            *(Choice(n, n) for n in numbers),
            Reply.UNKNOWN,
            Reply.ABSENT,
            Reply.LEAVE_OUT,
        ]
        answer = self._doubts.ask(key_of("score", cell), problem, choices, typed=_is_plain)
        if answer is None:
            raise Undecided
        if answer == Reply.LEAVE_OUT:
            raise Malformed(Reason.LEFT_OUT)
        return None if is_blank(answer) else read_plain_score(answer)

    def _by_row(self, row: Row, game: str, total: int | None) -> tuple[int, ...]:
        """The points that our CSV has for each row. An edited total outranks them."""
        cells = [plain_points(row.at(n)) for n in self.row_columns[game]]
        points = tuple(cell for cell in cells if cell is not None)
        return points if len(points) == len(GAMES[game].rows) and sum(points) == total else ()

    def _ask_places(self) -> bool:
        """Some sheets keep only who came first, second and third."""
        players, rows = self._columns.having[Role.PLAYER], self._columns.rows
        games = ([cell for n in players if not is_blank(cell := row.at(n))] for row in rows)
        if len(rows) < 3 or not all(
            "1" in game and {*game} <= {*"12345678"[: len(game)]} for game in games
        ):
            return False
        replies = [Reply.POINTS, Reply.PLACES]
        return self._doubts.ask("places", Problem(Reason.POINTS_OR_PLACES), replies) == Reply.PLACES

    def _ask_totals(self) -> dict[tuple[Row, int], str]:
        """Some keep only how many points each has so far. Then, what each cell added."""
        added: dict[tuple[Row, int], str] = {}
        for n in self._columns.having[Role.PLAYER]:
            rows = [row for row in self._columns.rows if not is_blank(row.at(n))]
            totals = [
                int(cell) if re.fullmatch(r"[0-9]{1,6}", cell := row.at(n)) else 0 for row in rows
            ]
            steps = [after - before for before, after in pairwise([0, *totals])]
            if len(steps) < 3 or min(steps) < max(5, max(steps) / 4):
                return {}
            added |= {(row, n): str(step) for row, step in zip(rows, steps, strict=True)}
        if not added:
            return {}
        replies = [Reply.POINTS, Reply.TOTALS]
        answer = self._doubts.ask("totals", Problem(Reason.RUNNING_TOTALS), replies)
        return {} if answer == Reply.POINTS else added


def lists_in(names: str, scores: str) -> list[tuple[str, str]]:
    """Of "Ana, Luis" beside "62-59". Nothing unless they are lists of one length."""
    people = LIST.split(names[:400])
    points = re.split(r"\s*[,;/]\s*|(?<=\d)\s*[-–]\s*|\s+(?:a|y|to)\s+", scores[:400])
    return list(zip(people, points, strict=True)) if len(people) == len(points) > 1 else []


def _is_plain(cell: str) -> bool:
    try:
        read_plain_score(cell)
    except Malformed:
        return False
    return True
