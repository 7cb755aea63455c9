"""Whether a game has been deleted, and how far it had got by then."""

import json
from dataclasses import dataclass
from typing import Literal, Self

from assistant import codec
from assistant.merging.games import Copy
from assistant.merging.registers import Register, digest
from assistant.merging.steps import heads, joined

Kind = Literal["changed", "erased", "replaced", "deleted"]
"""`changed` is deleted on one copy while another changed it. `replaced` is by its fuller record."""

_MARKED = 16
_DIGITS = 6


@dataclass(frozen=True)
class Gone:
    """It holds nothing that was played: a count of steps, and parts of the last ones' hashes."""

    kind: Kind
    steps: int
    marks: str = ""

    @classmethod
    def of(cls, kind: Kind, copy: Copy) -> Self:
        # A short branch may have ended long before the last steps.
        last = dict.fromkeys([*list(joined(copy.steps, {}))[-_MARKED:], *heads(copy.steps)])
        return cls(kind, len(copy.steps), " ".join(_mark(copy, key) for key in last))

    def covers(self, copy: Copy) -> bool:
        """Whether whoever deleted the game had seen all of this copy."""
        marked = all(_mark(copy, key) in self.marks for key in heads(copy.steps))
        return marked or len(copy.steps) <= self.steps - _MARKED


def _mark(copy: Copy, step: str) -> str:
    """Salted with what is erased too, or the moves could be guessed one from the other."""
    return digest(copy.timeline.opening.names, copy.created_at, step, digits=_DIGITS)


def read(value: str) -> Gone:
    return codec.load(Gone, json.loads(value))


def gone(fate: Register) -> list[Gone]:
    """Nothing, if it is here. A game that any copy has brought back stays."""
    return [read(value) for value in fate.values] if all(fate.values) else []


def ended(fate: Register, kind: Kind, copy: Copy) -> Register:
    return fate.written(codec.dumps(Gone.of(kind, copy)))


def brought_back(fate: Register, by: str) -> Register:
    return fate.written("", by=by)
