"""Moves and problems in words. The sentences are macros in `templates/words/` and each game's."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from markupsafe import Markup

from assistant.formats.backup import BadGame
from assistant.formats.record import BadMove
from assistant.games.base import Move
from assistant.games.box import Box
from assistant.games.problems import Malformed, Problem
from assistant.games.timeline import Afterwards, Correction, Line, Timeline
from assistant.words.direction import plain
from assistant.words.environment import listed, macros, player_name, words_of
from assistant.words.language import _


class Voice:
    """Speaks of one table. Templates know it as `t`."""

    def __init__(self, timeline: Timeline, box: Box | None = None) -> None:
        self.timeline = timeline
        self.game = timeline.game
        self.state = timeline.state
        self._box = box
        self.words = words_of(self.game.id)
        self._told: dict[int, Markup] = {}

    @cached_property
    def box(self) -> Any:
        return self._box or self.game.box()

    @property
    def rows(self) -> Sequence[str]:
        rows: Sequence[str] = self.box.arranged(self.game.rows)
        return rows

    def name(self, seat: int) -> str:
        names = self.state.names
        return player_name(names[seat] if seat < len(names) else None, seat)

    def names(self, seats: Iterable[int]) -> Markup:
        return listed(map(self.name, seats))

    def row(self, row: str) -> Markup:
        return Markup(self.words.row(row, self.box))

    def tell(self, line: Line) -> Markup:
        shared = macros("words/moves.html")
        told = self.words.told(line.move, line, self).strip() or shared.told(line.move, line, self)
        return Markup(told.strip())

    def tell_move(self, move: Move) -> Markup:
        return self.tell(Line(0, move, self.state.turn, self.state.round))

    def tell_target(self, correction: Correction) -> Markup:
        """The move that it corrects. A file may name one that is not there, or is a correction."""
        named = self.timeline.entries[correction.target - 1 : correction.target]
        if named and not isinstance(named[0].move, Correction):
            return self.tell_entry(correction.target)
        return Markup.escape(_("An earlier tap"))

    def tell_entry(self, number: int) -> Markup:
        """A screen tells the latest several times: as news, and on each Undo."""
        if number not in self._told:
            self._told[number] = self._tell_entry(number)
        return self._told[number]

    def _tell_entry(self, number: int) -> Markup:
        move = self.timeline.entries[number - 1].move
        move = move.move if isinstance(move, Afterwards) else move
        line = None if isinstance(move, Correction) else self.timeline.line(number)
        return self.tell(line or Line(number, move, self.state.turn, self.state.round))


def explain(problem: Problem, voice: Voice | None = None, *, words: Any = None) -> Markup:
    """The cause in a sentence. `words` are a game's macros, where there is no table to speak of."""
    words = voice.words if voice else words
    own = words.problem(problem.code, problem.params, voice).strip() if words else ""
    said = own or macros("words/problems.html").problem(problem.code, problem.params, voice)
    return Markup(said.strip())


def explain_file(problem: Problem) -> str:
    """The place and the cause, on one line of plain text."""
    if isinstance(problem, BadGame):
        return _("game %(number)s", **problem.params) + ", " + explain_file(problem.cause)
    voice, places = None, []
    if isinstance(problem, BadMove):
        # Scripts look for these very words, so they are the same in every language.
        places.append(f"move {problem.params['number']}")
        voice = Voice(problem.timeline)
        problem = problem.cause
    if isinstance(problem, Malformed) and problem.field:
        places.append(problem.field)
    rule = " " + _("(rule %(id)s)", id=problem.rule) if problem.rule else ""
    return ": ".join([*places, plain(explain(problem, voice)) + rule])


def explain_field(problem: Problem, voice: Voice | None = None, *, words: Any = None) -> Markup:
    """For a form: the cause, after the label of the field that it is about."""
    field = problem.field.partition("[")[0] if isinstance(problem, Malformed) else ""
    label = macros("words/problems.html").label(field).strip()
    cause = explain(problem, voice, words=words)
    return Markup("{}: {}").format(label, cause) if label else cause
