"""A table as one phone sees it. Templates know it as `t`."""

from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property
from typing import Any, Self, TypeVar

from flask import render_template

from assistant import clock
from assistant.games import doubts, recap
from assistant.games.base import Phase
from assistant.games.game import AnyGame, Cell
from assistant.games.moves import SheetMove
from assistant.games.standings import Standings, standings
from assistant.games.timeline import Afterwards, Undo
from assistant.resources import TEMPLATES
from assistant.services.group import looks
from assistant.services.history import statistics
from assistant.services.table.submissions import SubmissionId
from assistant.services.table.table import LONG_BREAK, Table, idle_for, minutes_played
from assistant.services.table.taking_back import undo_for
from assistant.web.http import visitor
from assistant.web.http.forms import whole_number
from assistant.web.http.pages import notices, this_phone
from assistant.web.settings import library
from assistant.web.table import bgstats
from assistant.web.table.place import Place
from assistant.words.names import shortened
from assistant.words.voice import Voice

T = TypeVar("T")

_GONE_QUIET = 300
"""Seconds without a tap after which the turn on show is no longer taken for a fact."""
_NEWS_LASTS = 600


@cache
def _all_templates() -> frozenset[str]:
    return frozenset(path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.html"))


def find_template(game: AnyGame, name: str) -> str | None:
    """The game's own, or else the one that all games share."""
    candidates = (f"games/{game.id}/{name}.html", f"table/{name}.html")
    return next((path for path in candidates if path in _all_templates()), None)


class PanelClosed(Exception):
    """The game has moved on, and this panel no longer applies."""


class TableView(Voice):
    def __init__(self, table: Table, place: Place | None = None) -> None:
        super().__init__(table.timeline)
        self.table = table
        self.key = table.row.key
        self.place = place or Place()
        self.me = visitor.seat_at(table)
        self._address = Place().url(self.key)

    @cached_property
    def box(self) -> Any:
        """Only when a screen needs it, since it goes through all of the table's moves."""
        return self.table.box

    def at(self, place: Place) -> Self:
        """Another of the table's screens, which need not work out again what this one has."""
        other = copy(self)
        other.place = place
        return other

    def url(self, panel: str = "", seat: int | None = None, **args: object) -> str:
        query = {name: str(value) for name, value in args.items()}
        return Place(panel, seat, query).under(self._address)

    def template(self, name: str) -> str | None:
        return find_template(self.game, name)

    # What the guards in `panels/` are made of. Each of the first four may close the panel.

    def only_if(self, applies: object) -> None:
        if not applies:
            raise PanelClosed

    def only_in(self, *phases: str) -> None:
        self.only_if(self.state.phase in phases)

    @property
    def seat(self) -> int:
        """The seat that this panel is about."""
        if self.place.seat is None or self.place.seat not in self.state.order:
            raise PanelClosed
        return self.place.seat

    def item(self, arg: str, items: Sequence[T]) -> T:
        index = self.number(arg)
        if index is None or index >= len(items):
            raise PanelClosed
        return items[index]

    def number(self, arg: str) -> int | None:
        return whole_number(self.place.args.get(arg))

    def choice(self, arg: str, choices: Sequence[str]) -> str | None:
        value = self.place.args.get(arg)
        return value if value in choices else None

    # What the screens show.

    @property
    def mark(self) -> str:
        """Names the table to a phone's scripts, and outlasts a change of link."""
        return self.table.row.uid[-12:]

    @cached_property
    def refused_cells(self) -> set[str]:
        return {notice.cell for notice in notices()}

    def cell(self, seat: int, row: str) -> Cell:
        return self.game.cell(self.state, seat, row)

    @cached_property
    def member(self) -> bool:
        return visitor.is_member(self.table)

    @cached_property
    def standings(self) -> Standings:
        return standings(self.game, self.state)

    @property
    def columns(self) -> list[int]:
        """In seating order, from this phone's own seat if it has picked one."""
        order = list(self.state.order)
        first = 0 if self.me is None else order.index(self.me)
        return order[first:] + order[:first]

    def cards_of(self, seat: int) -> str:
        """The place where this player's cards are counted, or counted again."""
        return f"{'recount' if self.state.phase is Phase.FINISHED else 'cards'}/{seat}"

    def url_of(self, place: str) -> str:
        return Place.parse(place).under(self._address)

    @property
    def outliers(self) -> list[doubts.Outlier]:
        return doubts.outliers(self.game, self.state)

    @property
    def count_up(self) -> list[recap.Step]:
        return recap.count_up(self.game, self.state, self.rows)

    @property
    def biggest_lead(self) -> recap.Lead | None:
        return recap.biggest_lead(self.game, self.standings)

    @cached_property
    def _looks(self) -> dict[int, looks.Look]:
        return looks.at_table(library().store.db, self.table.row.id)

    def look(self, seat: int) -> looks.Look:
        return self._looks.get(seat) or looks.Look(seat % len(looks.COLOURS), "users")

    def looks_but(self, seat: int) -> list[looks.Look]:
        return [self.look(other) for other in self.state.order if other != seat]

    def short_name(self, seat: int, letters: int) -> str:
        others = [self.name(other) for other in self.state.order if other != seat]
        short = shortened(self.name(seat), others, letters)
        # Where its beginning tells it apart, the style sheet shows as much of it as fits.
        return self.name(seat) if short.endswith("…") else short

    def made_here(self, number: int) -> bool:
        return SubmissionId.of(self.timeline.entries[number - 1]).phone == this_phone()

    @property
    def quiet_in(self) -> int:
        """Seconds for which the turn on show is still a fact."""
        return 0 if self.state.turn_doubtful else max(0, _GONE_QUIET - idle_for(self.timeline))

    @property
    def latecomers(self) -> list[int]:
        """The numbers of the moves of play that have lately arrived after its end."""
        return [
            number
            for number, entry in enumerate(self.timeline.entries, 1)
            if isinstance(entry.move, Afterwards)
            and not isinstance(entry.move.move, SheetMove)
            and number not in self.timeline.undone
            and clock.now() - (entry.at or 0) < _NEWS_LASTS
        ]

    def next_step(self, steps: int) -> int:
        """The first step of the setup that is not ticked, or 0 when all are."""
        return next((step for step in range(1, steps + 1) if step not in self.state.ticks), 0)

    def segments(self, seat: int) -> list[tuple[int, int]]:
        """A player's points in the pad's order, each after its row's number in the game."""
        indexes = map(self.game.rows.index, self.rows if self.standings.breakdowns[seat] else ())
        return [(index, self.standings.breakdowns[seat][index]) for index in indexes]

    def score(self, seat: int) -> int | str:
        return "?" if seat in self.standings.unknown else self.standings.totals[seat]

    def rank(self, seat: int) -> int | str:
        return self.standings.place(seat) or "–"

    @cached_property
    def undo(self) -> Undo | None:
        """None for an old result, which a stray tap in the history must not reopen."""
        undo = undo_for(self.timeline, this_phone())
        if undo and self.state.phase is Phase.FINISHED:
            made = self.timeline.entries[undo.target - 1].at
            return undo if made is None or clock.now() - made < LONG_BREAK else None
        return undo

    @property
    def undoable(self) -> int | None:
        return self.undo.target if self.undo else None

    @property
    def undo_seat(self) -> int | None:
        """Whose points Undo would change, so that the cursor goes to nobody else's."""
        line = self.timeline.line(self.undoable or 0)
        return line.move.seats[0] if line and line.move.seats else None

    @property
    def filename(self) -> str:
        date = clock.local(self.table.row.created_at, self.table.row.zone)
        return f"{self.game.id}-{date:%Y-%m-%d-%H%M}"

    @property
    def result_text(self) -> str:
        """A plain string, so a page that shows it escapes it."""
        return render_template("table/result.txt", t=self)

    @property
    def minutes(self) -> int | None:
        return minutes_played(self.timeline)

    @property
    def feats(self) -> list[statistics.Feat]:
        """They tell of other games, so a guest gets none."""
        return statistics.feats(library(), self.table) if self.member else []

    @property
    def bgstats_link(self) -> str:
        return bgstats.link(library(), self.table)
