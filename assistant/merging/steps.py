"""All that any copy has done to one game, each step naming those that it followed.

A step's id is a hash of its move and of all that came before, as a commit's is. So entries need no
stored id, and the same tap on two copies is one step.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant import codec
from assistant.games.base import Move
from assistant.games.timeline import Correction, Entry
from assistant.merging.registers import digest

NOWHERE = 1_000_000
"""The number in a correction while its target is known by id, or is no entry at all."""


@dataclass(frozen=True)
class Choice:
    """The players have looked at another version of their game."""

    version: str
    use: bool = False
    by: str = ""
    """The copy. One that changes its mind must not undo the same choice on another."""


class Step(NamedTuple):
    id: str
    after: tuple[str, ...]
    did: Move | Choice
    target: str | None = None
    at: int | None = None


Steps = dict[str, Step]
"""By id, each after those that it followed."""


def step(
    after: Iterable[str], did: Move | Choice, at: int | None = None, numbered: Sequence[str] = ()
) -> Step:
    """`numbered` has the ids that a correction's number counts through."""
    target, before = None, tuple(sorted(set(after)))
    if isinstance(did, Correction):
        target = numbered[did.target - 1] if did.target <= len(numbered) else None
        did = replace(did, target=NOWHERE)
    return Step(digest(before, codec.dump(did), target), before, did, target, at)


def heads(steps: Steps) -> list[str]:
    followed = {before for each in steps.values() for before in each.after}
    return sorted(steps.keys() - followed)


def extended(steps: Steps, log: Sequence[str], entries: Iterable[Entry]) -> Steps:
    """With entries that one copy has added to the `log` that those steps gave."""
    steps, numbered, last = dict(steps), list(log), heads(steps)
    for entry in entries:
        new = step(last, entry.move, entry.at, numbered)
        steps[new.id], last = new, [new.id]
        numbered.append(new.id)
    return steps


def joined(ours: Steps, theirs: Steps) -> Steps:
    """In an order that depends on nothing but the steps."""
    both, depth = ours | theirs, dict[str, int]()
    for key, each in both.items():
        depth[key] = 1 + max((depth[before] for before in each.after), default=0)
        if key in ours and ours[key].at != each.at:
            both[key] = each._replace(at=min(t for t in (ours[key].at, each.at) if t is not None))
    return {key: both[key] for key in sorted(both, key=lambda key: (depth[key], key))}


def is_one_line(steps: Steps) -> bool:
    plain = all(len(each.after) < 2 and isinstance(each.did, Move) for each in steps.values())
    return plain and len(heads(steps)) < 2


def numbered(move: Move, target: int | None) -> Move:
    return replace(move, target=target) if target and isinstance(move, Correction) else move
