"""A table's setup, as stages of a picture. Templates call `setup_of(t, …)`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.services.history.games import has_played_before
from assistant.web.settings import library
from assistant.web.table.view import TableView


@dataclass(frozen=True)
class Stage:
    """The steps that share a screen."""

    number: int
    title: str
    steps: range


class SetupView:
    def __init__(
        self, t: TableView, steps: Sequence[str], stages: Sequence[tuple[str, int]] = ()
    ) -> None:
        """Each of `stages` is a title and its last step. With none, each step is a stage."""
        t.only_in("setup")
        self.t = t
        self.stages: list[Stage] = []
        first = 1
        for title, last in stages or [(title, step) for step, title in enumerate(steps, 1)]:
            self.stages.append(Stage(len(self.stages) + 1, title, range(first, last + 1)))
            first = last + 1

    @cached_property
    def is_known(self) -> bool:
        """A group that has played before skips to who starts. A guest is told nothing of that."""
        t = self.t
        return not t.place.panel and t.member and has_played_before(library(), t.table)

    @property
    def last_step(self) -> int:
        return self.stages[-1].steps[-1] if self.stages else 0

    @cached_property
    def current(self) -> int:
        """The step that the main button is for. 0 after the last stage."""
        return 0 if self.is_known else self.t.next_step(self.last_step)

    @cached_property
    def stage(self) -> Stage | None:
        return next((stage for stage in self.stages if self.current in stage.steps), None)

    def look(self, step: int) -> str:
        """How the picture shows this step's pieces. Blank for those that are not out yet."""
        if self.stage is None:
            return "laid"
        if step in self.stage.steps:
            return "new"
        return "old" if step in self.t.state.ticks else ""
