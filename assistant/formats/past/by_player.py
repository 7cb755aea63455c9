"""Which rows make a game, in a sheet with a row for each player, as ours is."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from assistant.formats.past.cells import Row
from assistant.formats.past.columns import Columns
from assistant.formats.past.dates import read_written
from assistant.formats.past.headings import Role
from assistant.formats.past.titles import game_called, row_called
from assistant.formats.past.values import words
from assistant.games.game import AnyGame
from assistant.games.reasons import Reason
from assistant.games.values import folded

Cut = Callable[[list[Row], Row], bool]
"""Whether a row begins another game than these."""
Game = tuple[list[Row], Reason | None]
"""Its rows, and any doubt about whether they belong together."""


class Grouping:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        # A column that numbers the rows, and not the games, says nothing of who played together.
        numbers = [number for row in columns.rows if (number := columns.own(row, Role.NUMBER))]
        counts_rows = len(set(numbers)) == len(numbers) > len(columns.rows) / 2
        self._telling = [Role.ID, Role.HOUR, *[Role.NUMBER] * (not counts_rows)]

    def games(self) -> Iterator[Game]:
        alike = defaultdict(list)
        for row in self._columns.rows:
            alike[self._key(row)].append(row)
        for rows in alike.values():
            yield from self._split(rows)

    def _key(self, row: Row) -> tuple[object, ...]:
        date, title = (self._columns.text(row, role) for role in (Role.DATE, Role.GAME))
        written = read_written(date)
        when = (written.day(), written.hour) if written else date
        rest = (self._columns.text(row, role) for role in self._telling)
        return (when, game_called(title) or words(title), row.section.number, *rest)

    def _split(self, rows: list[Row]) -> Iterator[Game]:
        """One day's rows. Another game begins where a name comes again."""
        games, cut = self._runs(rows), None
        # These say more, unless they leave someone alone.
        cuts = (_follows_a_gap, self._is_dated_again, self._is_elsewhere, self._ranks_again)
        for each in cuts if len(rows) > 3 else ():
            other = self._runs(rows, each)
            if all(len(game) > 1 for game in other) and any(
                each(before, after[0]) for before, after in pairwise(other)
            ):
                games, cut = other, each
                break
        if len(games) > 1 and any(len(game) < 2 for game in games):
            yield rows, Reason.UNCLEAR_ROWS
            return
        for before, game in pairwise([[], *games]):
            # After Ana and Luis, the rows of Marta, Ana and Luis could be cut in two places.
            clear = not before or len(before) == 2 or (cut and cut(before, game[0]))
            unsure = not clear and self._name(before[-1]) not in map(self._name, game)
            yield game, Reason.ROWS_SPLIT if unsure else None

    def _runs(self, rows: list[Row], cut: Cut | None = None) -> list[list[Row]]:
        games: list[list[Row]] = []
        names: set[str] = set()
        for row in rows:
            name = self._name(row)
            if not games or (name and name in names) or (cut and cut(games[-1], row)):
                games.append([])
                names.clear()
            games[-1].append(row)
            names.add(name)
        return games

    def _is_dated_again(self, game: list[Row], row: Row) -> bool:
        """Where the date or the game is written only beside a game's first player."""
        own = self._columns.own
        return any(own(row, role) and not own(game[-1], role) for role in (Role.DATE, Role.GAME))

    def _is_elsewhere(self, game: list[Row], row: Row) -> bool:
        first, here = (words(self._columns.text(each, Role.LOCATION)) for each in (game[0], row))
        return bool(first and here) and first != here

    def _ranks_again(self, game: list[Row], row: Row) -> bool:
        first, last, here = (
            self._columns.own(each, Role.RANK) for each in (game[0], game[-1], row)
        )
        scores = {self._columns.own(each, Role.SCORE) for each in (game[0], row)}
        return first[:1] == here[:1] == "1" != last[:1] and len(scores) > 1

    def _name(self, row: Row) -> str:
        return folded(self._columns.own(row, Role.NAME))


def _follows_a_gap(_game: list[Row], row: Row) -> bool:
    return row.after_gap


def row_columns(headings: list[str], game: AnyGame) -> list[int]:
    """Those of our CSV that hold this game's rows, in their order. None if that is in doubt."""
    title = f"{game.title}:".lower()
    found = [n for n, heading in enumerate(headings) if heading.lower().startswith(title)]
    called = [row_called(headings[n][len(title) :]) for n in found]
    if sorted(called) == sorted(game.rows):
        return [found[called.index(row)] for row in game.rows]
    # A group's own names for them say nothing, so they must stand as we wrote them.
    if len(found) != len(game.rows) or found[-1] - found[0] >= len(found):
        return []
    moved = any(
        name != row and name in game.rows for name, row in zip(called, game.rows, strict=True)
    )
    return [] if moved else found
