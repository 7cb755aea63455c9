"""The app as the scorer meets it: buttons, questions in words, and what the screen shows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from assistant import codec
from assistant.games import GAMES
from assistant.games.problems import Refusal
from assistant.games.questions import Question, settled
from assistant.games.standings import standings
from assistant.games.timeline import Entry, Timeline
from assistant.words.voice import Voice

NAMES = ("Ana", "Beto", "Carla", "Dani", "Eva", "Fer", "Gil", "Hugo")


class Mismatch(Exception):
    """The app and the table differ where they must not."""


def check(what: str, shown: object, true: object) -> None:
    if shown != true:
        raise Mismatch(f"{what}: the app has {shown}, and the table {true}")


def pick(labels: Sequence[str], true_answers: Sequence[str]) -> int:
    """The button that says something true. A lone one only asks for a yes."""
    true = [index for index, label in enumerate(labels) if label in true_answers]
    if len(labels) > 1 and len(true) != 1:
        raise Mismatch(f"Not exactly one of {labels} is among {true_answers}")
    return true[0] if true else 0


class Companion(ABC):
    timeline: Timeline

    @abstractmethod
    def __init__(self, game: str, players: int, **options: Any) -> None: ...

    @abstractmethod
    def tap(self, do: str, answers: Sequence[str] | None = None, **fields: Any) -> bool:
        """Whether it was taken. With `answers`, the button asks first, and a repair is accepted."""

    @property
    def is_over(self) -> bool:
        return bool(self.timeline.state.phase != "playing")

    @property
    def totals(self) -> list[int]:
        return list(standings(self.timeline.game, self.timeline.state).totals)


class EngineCompanion(Companion):
    """Straight on the engine and its words, which is fast enough for thousands of games."""

    def __init__(self, game: str, players: int, **options: Any) -> None:
        rules = GAMES[game]
        opening = rules.new(NAMES[:players], rules.options(**options))
        self.timeline = Timeline.restore(rules, opening)

    def tap(self, do: str, answers: Sequence[str] | None = None, **fields: Any) -> bool:
        move = codec.load_entry_move(self.timeline.game, {"do": do, **fields})
        try:
            self.timeline.game.decide(self.timeline.state, move)
        except Refusal as refusal:
            if answers is None or len(refusal.repair) != 1:
                return False
            (move,) = refusal.repair
        try:
            move = move if answers is None else settled(self.timeline, move)
        except Question as question:
            readings, voice = [choice.move for choice in question.choices], Voice(self.timeline)
            labels = [voice.answer(each, readings) for each in readings]
            move = readings[pick(labels, answers or ())]
        self.timeline = self.timeline.played(Entry(move))
        return True
