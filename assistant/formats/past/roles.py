"""What each column of a sheet holds: by its heading, by its cells, or because someone said so."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from assistant.codec import shown
from assistant.formats.past import suspects
from assistant.formats.past.cells import Row
from assistant.formats.past.dates import read_written
from assistant.formats.past.doubts import Choice, Doubts, Reply
from assistant.formats.past.grid import Grid, is_date, is_value
from assistant.formats.past.headings import (
    Role,
    is_figure,
    is_part,
    is_summary,
    name_in,
    numbered_role,
    role_among_words,
    role_of,
)
from assistant.formats.past.results import read_results
from assistant.formats.past.titles import game_called
from assistant.formats.past.values import is_blank, is_ditto, plain_points, read_tick, words
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.games.values import folded

_SAMPLE = 60
_MEANT_AS_A_SCORE = re.compile(r"\W*\d|[¿?]+$|#[¡¿A-Z]|[a-z]+\.? \d+$")
_SEVERAL = (Role.PLAYER, Role.NAME, Role.SCORE, Role.RESULTS, Role.NOTE, Role.UNUSED)
_BETWEEN = (Role.DATE, Role.GAME, Role.WINNER, Role.NOTE, Role.LOCATION)


def role_key(column: int) -> str:
    return f"role-{column}"


def find_roles(grid: Grid, doubts: Doubts) -> list[Role | None]:
    """None for a column that is in doubt."""
    return _Guess(grid, doubts).roles


class _Guess:
    def __init__(self, grid: Grid, doubts: Doubts) -> None:
        self.grid, self.doubts, self.headings = grid, doubts, grid.headings
        self.rows = [row for row in grid.body if not _sums_up(row)]
        self.columns = range(len(grid.headings))
        self.cells = [self._sample(column) for column in self.columns]
        self.found = dict(enumerate(grid.roles or ()))
        self.in_doubt: set[int] = set()
        for column in self.columns:
            with suppress(ValueError):
                self.found[column] = Role((doubts.answers.said.get(role_key(column)) or [""])[-1])
        self._find_named_players()
        self._find_dates()
        self._find_pairs()
        for column in self._left():
            role = self._by_heading(column)
            if role and (role in _SEVERAL or not self._having(role)):
                self.found[column] = role
            elif role:
                self.found[column] = Role.UNUSED
        self._find_games()
        if not self._find_names():
            self._find_players()
        self._find_winners()

    @property
    def roles(self) -> list[Role | None]:
        return [
            None if n in self.in_doubt else self.found.get(n, Role.UNUSED) for n in self.columns
        ]

    def _sample(self, column: int) -> list[str]:
        cells = (cell for row in self.rows if (cell := row.at(column)))
        return list(islice((c for c in cells if not (is_blank(c) or is_ditto(c))), _SAMPLE))

    def _left(self) -> list[int]:
        return [n for n in self.columns if n not in self.found and self.cells[n]]

    def _having(self, role: Role) -> list[int]:
        return sorted(n for n, found in self.found.items() if found is role)

    def _share(self, column: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells[column]) / (len(self.cells[column]) or 1)

    def _has_numbers(self, column: int) -> bool:
        """One odd score does not decide it."""
        return self._share(column, _MEANT_AS_A_SCORE.match) >= 1 / 3

    def _has_names(self, column: int) -> bool:
        is_words = self._share(column, re.compile(r"\D{2,40}").fullmatch) > 0.8
        return (
            is_words
            and not self._share(column, game_called)
            and self._share(column, _is_tick) < 0.5
        )

    def _find_named_players(self) -> None:
        answers = self.doubts.answers
        for name in answers.players:
            named = [n for n in self.columns if folded(self.headings[n]) == folded(name)]
            named = named or [n for n in self._left() if words(self._name(n)) == words(name)]
            if not named and not any(folded(name) in folded(str(row.cells)) for row in self.rows):
                raise Malformed(Reason.NO_SUCH_COLUMN, value=shown(name))
            whole = [n for n in named if not is_part(self.headings[n])]
            self.found |= dict.fromkeys(whole[:1] or named, Role.PLAYER)
        for column in () if answers.players else self._left():
            if folded(self.headings[column]) in answers.known and self._has_numbers(column):
                self.found[column] = Role.PLAYER

    def _find_dates(self) -> None:
        if self._having(Role.DATE):
            return
        headed = [n for n in self._left() if role_of(self.headings[n]) is Role.DATE]
        dates = [n for n in headed if self._share(n, is_date)]
        dates += [n for n in self._left() if self._share(n, is_date) > 0.5]
        dates += [n for n in headed if self._share(n, re.compile(r"\d").search)]
        if not dates:
            return
        self.found[dates[0]] = Role.DATE
        written = [each for cell in self.cells[dates[0]] if (each := read_written(cell))]
        missing = ["year", "ano"] * (not any(each.has_year for each in written))
        missing += ["month", "mes"] * (not written)
        self.found |= {n: Role.DATE for n in self._left() if words(self.headings[n]) in missing}

    def _find_pairs(self) -> None:
        """Names, each with its score in the next column, whatever the headings."""
        left = set(self._left())
        pairs = [
            n
            for n in left
            if n + 1 in left
            and self._has_names(n)
            and self._has_numbers(n + 1)
            and role_of(self.headings[n]) in (None, Role.NAME, Role.WINNER)
            and role_of(self.headings[n + 1]) in (None, Role.SCORE)
        ]
        if len(pairs) > 1 and any(is_figure(self.headings[n + 1]) for n in pairs):
            self.found |= dict.fromkeys(pairs, Role.NAME) | {n + 1: Role.SCORE for n in pairs}

    def _by_heading(self, column: int) -> Role | None:
        heading, has_numbers = self.headings[column], self._has_numbers(column)
        role = role_of(heading) or numbered_role(heading)
        role = role or (None if has_numbers else role_among_words(heading))
        if role in (None, Role.NAME, Role.SCORE, Role.RANK) and self._has_results(column):
            return Role.RESULTS
        match role:
            case Role.RANK if not self._share(column, re.compile(r"#?\d\d?\D{0,3}0*").fullmatch):
                return Role.LOCATION
            case Role.HOUR if not self._share(column, re.compile(":").search):
                return Role.MINUTES
            case Role.GAME if self._share(column, re.compile(r"#?\d+").fullmatch) == 1:
                return Role.NUMBER
            case Role.NUMBER if self._share(column, game_called):
                return Role.GAME
            # Victoria may be a player, and "Jugador 1" too.
            case Role.WINNER if self._share(column, lambda c: (plain_points(c) or 0) > 1) > 0.5:
                return None
            case Role.NAME if has_numbers:
                return Role.UNUSED if role_of(heading) else None
            case Role.DATE:
                return Role.UNUSED
        return role

    def _has_results(self, column: int) -> bool:
        return not self._has_numbers(column) and self._share(column, _is_results) > 0.5

    def _find_games(self) -> None:
        named = [n for n in self._left() if self._share(n, game_called) > 0.1]
        if named and not self._having(Role.GAME):
            self.found[named[0]] = Role.GAME

    def _find_names(self) -> bool:
        """Whether the players are named in the cells, and not in the headings."""
        numbers = [n for n in self._left() if self._has_numbers(n) and self.headings[n]]
        scores, players = self._having(Role.SCORE), self._having(Role.PLAYER)
        people = {words(self._name(n)) for n in (*numbers, *players)}
        for column in self._having(Role.NAME):
            if self._share(column, lambda cell: words(cell) in people) > 0.5:
                del self.found[column]
        if not self._having(Role.NAME) and not players and len([*scores, *numbers]) == 1:
            texts = [n for n in self._left() if self._has_names(n)]
            self.found |= dict.fromkeys(texts[:1], Role.NAME)
        names = self._having(Role.NAME)
        if players or (len(numbers) > 1 and not names):
            self._drop(*names, *scores, *self._having(Role.RESULTS), *self._having(Role.RANK))
            return False
        choices = scores or [n for n in numbers if not self.headings[n].count(":")]
        if len(names) == 1 and len(choices) > 1:
            offered = [Choice(str(n), self.headings[n]) for n in choices]
            answer = self.doubts.ask("score", Problem(Reason.WHICH_SCORE), offered)
            self.in_doubt |= set() if answer else set(choices)
            self._drop(*choices)
            self.found |= {int(answer): Role.SCORE} if answer else {}
        elif len(names) == len(choices):
            self.found |= dict.fromkeys(choices, Role.SCORE)
        return bool(names or self._having(Role.RESULTS))

    def _drop(self, *columns: int) -> None:
        said = self.doubts.answers.said
        self.found |= {n: Role.UNUSED for n in columns if not any(said.get(role_key(n), ()))}

    def _name(self, column: int) -> str:
        return name_in(self.headings[column])

    def _find_players(self) -> None:
        if self.doubts.answers.players:
            return
        numbers = [n for n in self._left() if self._has_numbers(n) and self.headings[n]]
        numbers = [n for n in numbers if not is_figure(self._name(n))]
        trusted = self._having(Role.PLAYER)
        numbers = [n for n in numbers if not self._is_about_another(n, [*trusted, *numbers])]
        known = [n for n in numbers if folded(self._name(n)) in self.doubts.answers.known]
        against = self._against(sorted([*trusted, *numbers]), {*trusted, *known})
        for column in numbers:
            answer: str | None = Reply.PLAYER
            if why := against.get(column):
                problem = Problem(Reason.WHICH_COLUMN, value=shown(self.headings[column]), why=why)
                replies = [Reply.PLAYER, Reply.NOT_A_PLAYER]
                answer = self.doubts.ask(f"column-{column}", problem, replies)
            self.found[column] = Role(answer or Role.UNUSED)
            self.in_doubt |= set() if answer else {column}

    def _is_about_another(self, column: int, players: list[int]) -> bool:
        """As "Total Ana" is beside "Ana", and "Ana: Night" beside "Ana: Total"."""
        heading, name = self.headings[column], words(self._name(column))
        same = [n for n in players if n != column and words(self._name(n)) == name]
        whole = [n for n in same if not is_part(self.headings[n])]
        if is_part(heading):
            return bool(whole)
        is_plain = self._name(column) == heading
        return not is_plain and any(self._name(n) == self.headings[n] or n < column for n in whole)

    def _against(self, players: list[int], trusted: set[int]) -> dict[int, str]:
        rows = self.rows[:_SAMPLE]
        whole = [n for n in players if not is_part(self.headings[n])]
        points = {n: [plain_points(row.at(n)) for row in rows] for n in whole}
        names = [self._name(n) for n in players]
        against = {
            n: "heading"
            for n, name in zip(players, names, strict=True)
            if suspects.is_unlike_a_name(self.headings[n], name, names)
        }
        against |= dict.fromkeys(self._apart(players), "apart")
        against |= {n: "unlike" for n in whole if self._share(n, _is_beyond_any_score) > 0.5}
        against |= suspects.by_numbers(points, trusted)
        return {n: why for n, why in against.items() if n not in trusted}

    def _apart(self, players: list[int]) -> list[int]:
        """Those that another kind of column keeps from where most of the players stand."""
        runs: list[list[int]] = [[]]
        for column in range(self.grid.first_width):
            if column in players:
                runs[-1].append(column)
            elif self.found.get(column) in _BETWEEN or not self.headings[column]:
                runs.append([])
        main = max(runs, key=len)
        return [n for run in runs if run is not main and len(main) > 1 for n in run]

    def _find_winners(self) -> None:
        """Under any heading, a column that always names someone with the best score."""
        players = self._having(Role.PLAYER)

        def names_the_best(row: Row, column: int) -> bool:
            points = {words(self._name(n)): plain_points(row.at(n)) or 0 for n in players}
            return points.get(words(row.at(column))) == max(points.values())

        for column in self._left() if players and not self._having(Role.WINNER) else ():
            rows = list(islice((row for row in self.rows if row.at(column)), _SAMPLE))
            if sum(names_the_best(row, column) for row in rows) >= 0.8 * len(rows):
                self.found[column] = Role.WINNER
                return


def _sums_up(row: Row) -> bool:
    label = next(iter(row.filled), "")
    return not is_value(label) and is_summary(label)


def _is_tick(cell: str) -> bool:
    return read_tick(cell) is not None and words(cell) != "victoria"


def _is_results(cell: str) -> bool:
    return bool(read_results(cell).scores)


def _is_beyond_any_score(cell: str) -> bool:
    return bool(re.match(r"\d{4}|\d+[.,]5$|\d+\.\d*[1-9]$|\d+ ?%|\d+:\d\d", cell))
