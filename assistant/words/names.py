"""Names for a narrow column."""

from collections.abc import Sequence


def shortened(name: str, others: Sequence[str], letters: int) -> str:
    """At most that many letters, which include those that tell it from the others."""
    if len(name) <= letters:
        return name
    shared = max((_in_common(name.lower(), other.lower()) for other in others), default=0)
    if shared < letters - 1:
        return name[: letters - 1].rstrip() + "…"
    head = name[: letters // 3].rstrip() + "…"
    room = letters - len(head)
    # From the start of the word that differs, if that fits.
    word = name.rfind(" ", 0, shared + 1) + 1
    start = word if shared - word < room else min(shared, len(name) - room)
    return head + name[start : start + room]


def _in_common(one: str, other: str) -> int:
    """How many letters both begin with."""
    return next((at for at, letter in enumerate(one) if letter != other[at : at + 1]), len(one))
