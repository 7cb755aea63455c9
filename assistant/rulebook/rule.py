"""One entry of a rulebook."""

from dataclasses import dataclass
from typing import Literal, get_args

Phase = Literal["setup", "playing", "ending", "scoring"]
Certainty = Literal["firm", "reported", "inferred", "unknown"]


@dataclass(frozen=True, slots=True)
class Rule:
    """A numbered rule, a setup step, or something that is not known about the game."""

    id: str
    phase: Phase
    title: str
    text: str
    certainty: Certainty = "firm"
    caveat: str = ""

    def __post_init__(self) -> None:
        if self.phase not in get_args(Phase):
            raise ValueError(f"{self.id}: there is no phase {self.phase!r}")
        if self.certainty not in get_args(Certainty):
            raise ValueError(f"{self.id}: there is no certainty {self.certainty!r}")
        if (self.certainty == "firm") == bool(self.caveat):
            raise ValueError(f"{self.id}: a rule has a caveat exactly when it is not firm")

    @property
    def numbered(self) -> bool:
        """False for a setup step or an unknown."""
        return not self.id.startswith(("setup-", "unknown-"))
