"""A table as one phone sees it. Templates know it as `t`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup

from assistant import clock
from assistant.games.game import AnyGame, Cell
from assistant.games.standings import Standings, standings
from assistant.games.values import Phase
from assistant.services import statistics
from assistant.services.table import LONG_BREAK, Table, minutes_played
from assistant.web import bgstats, visitor
from assistant.web.forms import whole_number
from assistant.web.settings import library
from assistant.words.environment import environment
from assistant.words.voice import Voice

T = TypeVar("T")

# How a link that only guests see begins, by whether the phone is a member's.
GUESTS_LINK = {False: Markup("<a data-guests"), True: Markup("<a hidden data-guests")}


@dataclass(frozen=True)
class Place:
    """Which of a table's screens: its main one, or a panel, perhaps for one seat."""

    panel: str = ""
    seat: int | None = None
    args: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Place":
        """From `panel/seat?args`. `table` is the main screen."""
        path, _, query = text.partition("?")
        panel, _, seat = path.partition("/")
        return cls("" if panel == "table" else panel, whole_number(seat), dict(parse_qsl(query)))

    def url(self, key: str) -> str:
        seat = "" if self.seat is None else f"/{self.seat}"
        query = f"?{urlencode(self.args)}" if self.args else ""
        return f"/t/{key}/{self.panel}{seat}{query}" if self.panel else f"/t/{key}"


@cache
def _all_templates() -> frozenset[str]:
    return frozenset(environment.list_templates(["html"]))


def find_template(game: AnyGame, name: str) -> str | None:
    """The game's own, or else the one that all games share."""
    candidates = (f"{game.id}/{name}.html", f"table/{name}.html")
    return next((path for path in candidates if path in _all_templates()), None)


class PanelClosed(Exception):
    """The game has moved on, and this panel no longer applies."""


class TableView(Voice):
    def __init__(self, table: Table, place: Place | None = None) -> None:
        super().__init__(table.timeline, table.box)
        self.table = table
        self.place = place or Place()
        self.me = visitor.seat_at(table)

    def url(self, panel: str = "", seat: int | None = None, **args: object) -> str:
        query = {name: str(value) for name, value in args.items()}
        return Place(panel, seat, query).url(self.table.row.key)

    def template(self, name: str) -> str | None:
        return find_template(self.game, name)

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

    def number(self, arg: str) -> int | None:
        return whole_number(self.place.args.get(arg))

    def choice(self, arg: str, choices: Sequence[str]) -> str | None:
        value = self.place.args.get(arg)
        return value if value in choices else None

    def item(self, arg: str, items: Sequence[T]) -> T:
        index = self.number(arg)
        if index is None or index >= len(items):
            raise PanelClosed
        return items[index]

    def cell(self, seat: int, row: str) -> Cell:
        return self.game.cell(self.state, seat, row)

    @cached_property
    def member(self) -> bool:
        return visitor.is_member(self.table)

    @property
    def drawn_for_member(self) -> bool | None:
        """None while no template has asked for `member`, so that its screen suits anyone."""
        return vars(self).get("member")

    @property
    def guests_link(self) -> Markup:
        """It leaves `member` unasked: members and guests share a screen that differs only here."""
        return GUESTS_LINK[visitor.is_member(self.table)]

    @cached_property
    def standings(self) -> Standings:
        return standings(self.game, self.state)

    @property
    def hides_totals(self) -> bool:
        return bool(self.state.options.suspense) and self.state.phase is not Phase.FINISHED

    @property
    def columns(self) -> list[int]:
        """In seating order, from this phone's own seat if it has picked one."""
        order = list(self.state.order)
        first = 0 if self.me is None else order.index(self.me)
        return order[first:] + order[:first]

    @property
    def undoable(self) -> int | None:
        """None for an old result, which a stray tap in the history must not reopen."""
        number = self.timeline.undoable
        if number and self.state.phase is Phase.FINISHED:
            made = self.timeline.entries[number - 1].at
            return number if made is None or clock.now() - made < LONG_BREAK else None
        return number

    @property
    def filename(self) -> str:
        date = clock.local(self.table.row.created_at, self.table.row.zone)
        return f"{self.game.id}-{date:%Y-%m-%d-%H%M}"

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
