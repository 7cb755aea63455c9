"""What comes with a tap. Its id makes it count once, however often it is sent."""

import re
from dataclasses import dataclass
from typing import Self

from assistant.games.timeline import Entry


class SubmissionId(str):
    """`<phone>-<page>.<anything>`, as it is stored. Empty for an entry that no phone made.

    One tap may make several entries, each with an ending of its own: `:cells`, or `+<number>`.
    """

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.submission or "")

    @property
    def sender(self) -> str:
        """The page that made it. Its taps follow one another."""
        return self.partition(".")[0]

    @property
    def phone(self) -> str | None:
        """The first release's ids name none."""
        phone, dash, _page = self.sender.partition("-")
        return phone if dash else None

    @property
    def tap(self) -> str:
        """What all the entries of one tap share."""
        return re.split("[:+]", self)[0]

    def for_cells(self) -> Self:
        return type(self)(f"{self}:cells")

    def for_entry(self, index: int) -> str | None:
        return (f"{self}+{index}" if index else str(self)) if self else None

    def shares_sender(self, entry: Entry) -> bool:
        return self.sender == self.of(entry).sender


NO_SUBMISSION = SubmissionId()


@dataclass(frozen=True)
class Submission:
    id: SubmissionId = NO_SUBMISSION
    """The same on every retry."""
    seen: int | None = None
    """How many entries the table had when the screen was drawn."""
    step: str | None = None
    """The turn that the screen showed."""
    late: bool = False
    """It has waited on the phone, for the server or behind an earlier entry."""
    blind: bool = False
    """It has waited for the server, so the screen may have been turns behind the table."""
    edition: int = 0
    """The table's, when the screen was drawn. Only in that one do its entry numbers hold."""
    seat: int | None = None
    """Whose phone it is, if anyone has said."""
    repair: bool = False
    """If the move is refused, do what the refusal offers."""
    drop_totals: bool = False
    """The players have agreed that it takes the place of a typed total."""
    fix: bool = False
    """It is a correction: see `Game.corrected`."""
    by: int = 0
    """It steps a count: see `Game.stepped`."""
    whose: int | None = None
    """It was handed back, and the players have named a seat: see `Game.credited`."""
