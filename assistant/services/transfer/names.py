"""Which of a group's players each name in a file stands for."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from assistant.formats.past.plays import PastPlays
from assistant.formats.past.values import words
from assistant.games.values import folded
from assistant.services.library import Library
from assistant.store import players, spellings


@dataclass(frozen=True)
class Match:
    """A name of the file."""

    name: str
    plays: int
    player: str | None
    """The group's player who has that name, or had it."""
    alike: str | None
    """Or else the only one who has it but for accents and punctuation."""


def player_names(library: Library, group_id: int) -> list[str]:
    return [player.name for player in players.of_group(library.store.db, group_id)]


def known(library: Library, group_id: int) -> dict[str, str]:
    """The group's players, by each folded name that they have or have had."""
    today = {folded(name): name for name in player_names(library, group_id)}
    return spellings.of_group(library.store.db, group_id) | today


def matches(found: PastPlays, ours: Mapping[str, str]) -> list[Match]:
    """Those who play most come first. `ours` is what `known` gives."""
    names = [name for play in found.plays for name in play.names if name]
    spelt = {folded(name): name for name in reversed(names)}
    alike = defaultdict(set)
    for key, name in ours.items():
        if key not in spelt and words(key):
            alike[words(key)].add(name)
    return [
        Match(spelt[key], plays, ours.get(key), min(similar) if len(similar) == 1 else None)
        for key, plays in Counter(map(folded, names)).most_common()
        for similar in [alike.get(words(key), set())]
    ]
