"""A sheet's cells by their role, with what merged cells and ditto marks leave unsaid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from assistant.formats.past.cells import Fate, Row
from assistant.formats.past.grid import Grid, is_date, is_value
from assistant.formats.past.headings import Role, is_row_of_a_pad, is_summary
from assistant.formats.past.titles import game_called
from assistant.formats.past.values import is_blank, is_ditto, plain_points

_SCORES = (Role.PLAYER, Role.SCORE, Role.RESULTS)
_OF_THE_DAY = (Role.ID, Role.NUMBER, Role.HOUR, Role.LOCATION)


class Columns:
    def __init__(self, grid: Grid, roles: Sequence[Role | None]) -> None:
        self.grid = grid
        self.having: defaultdict[Role | None, list[int]] = defaultdict(list)
        for column, role in enumerate(roles):
            self.having[role].append(column)
        self._carried: dict[Row, dict[Role, str]] = {}
        self._set_aside()
        self.rows = grid.body
        self._carry_down()

    def own(self, row: Row, role: Role) -> str:
        """As it is written. Nothing for a dash, or for whatever else says that there is nothing."""
        if not (columns := self.having[role]):
            return ""
        return " ".join([cell for n in columns if (cell := row.at(n)) and not is_blank(cell)])

    def text(self, row: Row, role: Role) -> str:
        carried = self._carried.get(row, {})
        return carried[role] if role in carried else self.own(row, role)

    def first(self, rows: Sequence[Row], role: Role) -> str:
        return next(filter(None, (self.text(row, role) for row in rows)), "")

    def _set_aside(self) -> None:
        """Totals, the tables that sum a sheet up, and days on which nobody played."""
        rows = self.grid.body
        dated = {row.section.number for row in rows if self._is_dated(row) or row.section.date}
        above: list[Row] = []
        for row in self._without_pads(rows):
            label = self.own(row, Role.NAME) if len(self.having[Role.NAME]) == 1 else ""
            is_beside = not self._is_dated(row) and (
                (bool(dated) and row.section.number not in dated and row.section.is_firm)
                or is_summary(row.section.title)
                or any(is_summary(cell) for cell in row.filled[:2] if len(cell.split()) < 4)
                or self._adds_up(row, above)
            )
            if is_beside or is_summary(label) or not self._has_scores(row):
                row.fate = Fate.NO_GAME
            else:
                above.append(row)

    def _without_pads(self, rows: list[Row]) -> Iterator[Row]:
        """Of one game's own pad, with a row for each ingredient, the total alone is read."""
        for _number, group in groupby(rows, lambda row: row.section.number):
            section = list(group)
            labels = [row.filled[0] for row in section]
            is_pad = is_summary(labels[-1]) and not any(map(_may_head_a_game, labels[:-1]))
            is_pad = (is_pad and len(labels) > 1) or all(map(is_row_of_a_pad, labels))
            if not is_pad or self.having[Role.DATE] or not self.having[Role.PLAYER]:
                yield from section
                continue
            for row in section[: -1 if is_summary(labels[-1]) else None]:
                row.fate = Fate.NO_GAME

    def _is_dated(self, row: Row) -> bool:
        return any(is_value(row.at(column)) for column in self.having[Role.DATE])

    def _has_scores(self, row: Row) -> bool:
        if self.own(row, Role.NAME) or self.own(row, Role.RESULTS):
            return True
        cells = [row.at(n) for role in (*_SCORES, None) for n in self.having[role]]
        filled = [cell for cell in cells if not is_blank(cell)]
        return len(filled) > 1 or (self._is_dated(row) and any(map(is_value, filled)))

    def _adds_up(self, row: Row, above: list[Row]) -> bool:
        """Whether it holds each player's total or wins, in the whole sheet or in its section."""
        players = self.having[Role.PLAYER]
        ours = [plain_points(row.at(n)) or 0 for n in players]
        if not any(ours) or not 1 < len(above) < 500:
            return False
        for rows in (above, [each for each in above if each.section == row.section]):
            games = [[plain_points(each.at(n)) or 0 for n in players] for each in rows]
            wins = [[points == max(game) for points in game] for game in games]
            if len(games) > 1 and any(
                ours == list(map(sum, zip(*each, strict=True))) for each in (games, wins)
            ):
                return True
        return False

    def _carry_down(self) -> None:
        above: dict[Role, str] = {}
        before: Row | None = None
        for row in self.rows:
            if before and before.section.number != row.section.number:
                same_title = before.section.title == row.section.title
                above = {Role.GAME: above.get(Role.GAME, "")} if same_title else {}
            for column, cell in enumerate(row.cells):
                if before and is_ditto(cell) and column not in self.having[Role.PLAYER]:
                    row.cells[column] = before.at(column)
            ours = {role: self.own(row, role) for role in (Role.DATE, Role.GAME, *_OF_THE_DAY)}
            ours[Role.DATE] = _with_month(ours[Role.DATE], row) or row.section.date
            if self.grid.roles is None:
                self._fill(ours, above, row)
            self._carried[row] = above = ours
            before = row

    def _fill(self, ours: dict[Role, str], above: dict[Role, str], row: Row) -> None:
        """People write a date or a game once for all its rows, or merge those cells."""
        ours[Role.GAME] = ours[Role.GAME] or above.get(Role.GAME, "")
        by_player = len(self.having[Role.NAME]) == 1
        if not ours[Role.DATE] and not row.after_gap:
            ours[Role.DATE] = above.get(Role.DATE, "")
            ours[Role.LOCATION] = ours[Role.LOCATION] or above.get(Role.LOCATION, "")
        if by_player and ours[Role.DATE] == above.get(Role.DATE):
            for role in (Role.ID, Role.NUMBER, Role.HOUR):
                ours[role] = ours[role] or above.get(role, "")


def _may_head_a_game(label: str) -> bool:
    return not is_row_of_a_pad(label) and bool(re.search(r"\d", label) or game_called(label))


def _with_month(cell: str, row: Row) -> str:
    """Under "Marzo", a date may be only its day."""
    whole = f"{cell} {row.section.month}"
    return (
        whole
        if re.fullmatch(r"\D*\d\d?\D*", cell) and is_date(whole) and not is_date(cell)
        else cell
    )
