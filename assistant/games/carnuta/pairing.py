"""Which of a friend's ingredients is which of ours. Each group names and orders its own."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from assistant.games.box import Kinship, Unsure
from assistant.games.carnuta.cards import INGREDIENTS, Ingredient
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.values import folded

Pairs = dict[Ingredient, Ingredient]
"""From their id to ours."""


@dataclass(frozen=True)
class Place:
    """One of a box's eight ingredients."""

    id: Ingredient
    name: str
    icon: str
    is_on_a_card: bool

    @property
    def sky(self) -> str:
        return self.id[:-1]

    @property
    def number(self) -> int:
        return INGREDIENTS.index(self.id)

    @property
    def is_labelled(self) -> bool:
        return bool(self.name or self.icon)

    @property
    def is_used(self) -> bool:
        return self.is_labelled or self.is_on_a_card


def unsure(ours: Sequence[Place], theirs: Sequence[Place]) -> list[Unsure]:
    """Those of theirs that may be one of ours under another name."""
    pairs, found = _certain(ours, theirs), []
    left = [our for our in ours if our.is_used and our.id not in pairs.values()]
    for their in theirs:
        choices = [our for our in left if our.sky == their.sky]
        if their.is_used and their.id not in pairs and choices:
            likely = [our.id for our in choices if _resembles(our, their)]
            ids = tuple(our.id for our in choices)
            found.append(Unsure(their.id, ids, likely[0] if len(likely) == 1 else None))
    return found


def placed(ours: Sequence[Place], theirs: Sequence[Place], answers: Mapping[str, str]) -> Pairs:
    """One that is none of ours takes a free place of its sky. If there is none, it is left out."""
    pairs, ids = _certain(ours, theirs), {str(our.id): our.id for our in ours}
    for doubt in unsure(ours, theirs):
        answer = answers.get(doubt.theirs)
        if answer not in (*doubt.choices, Unsure.NONE):
            raise Refusal(Reason.WHICH_IS_WHICH)
        if answer in pairs.values():
            raise Refusal(Reason.CHOSEN_TWICE)
        if answer in ids:
            pairs[ids[doubt.theirs]] = ids[answer]
    free = [our for our in ours if not our.is_used]
    used = [their for their in theirs if their.is_used]
    _pair_up(pairs, free, used, lambda our, their: our.id == their.id)
    _pair_up(pairs, free, used, lambda our, their: our.sky == their.sky)
    return pairs


def all_placed(
    ours: Sequence[Place], theirs: Sequence[Place], same: Kinship, akin: Kinship
) -> Pairs:
    """With nobody to ask. One that we call something else takes a free place, if there is any."""
    tests: list[Callable[[Place, Place], bool]] = [
        lambda our, their: (our.number, their.number) in same,
        lambda our, their: any(_agreement(our, their)),
        lambda our, their: (our.number, their.number) in akin and our.id == their.id,
        lambda our, their: (our.number, their.number) in akin,
        lambda our, their: their.is_used and our.id == their.id and not _agreement(our, their),
        lambda our, their: their.is_used and not our.is_used,
        lambda our, their: our.id == their.id,
        lambda _our, _their: True,
    ]
    pairs: Pairs = {}
    for sky, test in product({each.sky for each in ours}, tests):
        here, there = ([each for each in box if each.sky == sky] for box in (ours, theirs))
        _pair_up(pairs, here, there, test)
    return pairs


def alike(ours: Sequence[Place], theirs: Sequence[Place]) -> Pairs:
    """Those that have one name or one picture."""
    pairs: Pairs = {}
    _pair_up(
        pairs, ours, theirs, lambda our, their: our.sky == their.sky and any(_agreement(our, their))
    )
    return pairs


def _agreement(our: Place, their: Place) -> list[bool]:
    """Whether they agree in name, and in picture, for each that both have."""
    both = ((folded(our.name), folded(their.name)), (our.icon, their.icon))
    return [first == second for first, second in both if first and second]


def _certain(ours: Sequence[Place], theirs: Sequence[Place]) -> Pairs:
    def by_name(our: Place, their: Place) -> bool:
        return bool(our.name) and folded(our.name) == folded(their.name)

    def by_picture(our: Place, their: Place) -> bool:
        is_same = bool(our.icon) and (our.icon, our.sky) == (their.icon, their.sky)
        return is_same and not (our.name and their.name)

    def by_place(our: Place, their: Place) -> bool:
        is_bare = not (our.is_labelled or their.is_labelled)
        return our.id == their.id and is_bare and our.is_used and their.is_used

    pairs: Pairs = {}
    for is_same in (by_name, by_picture, by_place):
        _pair_up(pairs, ours, theirs, is_same)
    return pairs


def _pair_up(
    pairs: Pairs,
    ours: Sequence[Place],
    theirs: Sequence[Place],
    go_together: Callable[[Place, Place], bool],
) -> None:
    for their in theirs:
        for our in ours:
            if their.id not in pairs and our.id not in pairs.values() and go_together(our, their):
                pairs[their.id] = our.id


def _resembles(our: Place, their: Place) -> bool:
    same_picture = our.icon and our.icon == their.icon
    return bool(same_picture or (our.name and _letters(our.name) == _letters(their.name)))


def _letters(name: str) -> str:
    return "".join(
        c for c in unicodedata.normalize("NFD", folded(name)) if not unicodedata.combining(c)
    )
