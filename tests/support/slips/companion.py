"""The app as the scorer meets it: buttons, and what the screen shows."""

from abc import ABC, abstractmethod
from collections import Counter
from types import SimpleNamespace
from typing import Any, ClassVar, cast

from assistant import codec
from assistant.games import GAMES
from assistant.games.problems import Refusal
from assistant.games.standings import standings
from assistant.games.timeline import Entry, Timeline
from assistant.services.table.play import plan
from assistant.services.table.submissions import Submission
from assistant.services.table.table import Table
from assistant.store.tables import TableRow

NAMES = ("Ana", "Beto", "Carla", "Dani", "Eva", "Fer", "Gil", "Hugo")


class Mismatch(Exception):
    """The app and the table differ where they must not."""


def check(what: str, shown: object, true: object) -> None:
    if shown != true:
        raise Mismatch(f"{what}: the app has {shown}, and the table {true}")


class Companion(ABC):
    timeline: Timeline
    used: ClassVar[Counter[str]] = Counter()
    """How often each button has put something right."""

    @abstractmethod
    def __init__(self, game: str, players: int, **options: Any) -> None: ...

    @abstractmethod
    def tap(self, do: str, **fields: Any) -> bool:
        """Whether it was taken. The fields are the button's, `fix` and `by` among them."""

    def correct(self, do: str, **fields: Any) -> None:
        check(f"{do} {fields} is taken", self.tap(do, **fields), True)
        check(f"over after {do}", self.is_over, False)
        self.used[do + " by" * ("by" in fields)] += 1

    @property
    def state(self) -> Any:
        return self.timeline.state

    @property
    def is_over(self) -> bool:
        return bool(self.state.phase != "playing")

    @property
    def totals(self) -> list[int]:
        return list(standings(self.timeline.game, self.state).totals)


class EngineCompanion(Companion):
    """With no database and no screens, which is fast enough for thousands of games."""

    def __init__(self, game: str, players: int, **options: Any) -> None:
        rules = GAMES[game]
        opening = rules.new(NAMES[:players], rules.options(**options))
        self.timeline = Timeline.restore(rules, opening)

    def tap(self, do: str, **fields: Any) -> bool:
        game = self.timeline.game
        submission = Submission(fix=bool(fields.pop("fix", 0)), by=fields.pop("by", 0))
        move = codec.load_entry_move(game, {"do": do, **fields})
        table = Table(cast(TableRow, SimpleNamespace(key="", edition=0)), self.timeline, game.box())
        try:
            for each in plan(table, move, submission):
                self.timeline = self.timeline.played(Entry(each))
        except Refusal:
            return False
        return True
