"""The id that a phone gives a tap, so that the tap counts once however often it is sent."""

import re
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
