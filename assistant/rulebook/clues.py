"""What a sentence gives away about the rule that it belongs to."""

from collections.abc import Sequence

from assistant.rulebook.spelling import words
from assistant.rulebook.vocabulary import Term

# The readings of one clue: an ambiguous word gives it several.
Clue = frozenset[str]

_PAIR_REACH = 2
_PAIR_WEIGHT = 0.35
_SPELLING_WEIGHT = 0.35


def clues(sentence: str, terms: Sequence[Term]) -> dict[Clue, float]:
    """Each meaning, each pair of meanings that stand close, and each word as it is spelt.

    Pairs tell "no cards" from "no diners", and spellings tell "I drew" from "we draw".
    """
    found = {frozenset([f'"{word}"']): _SPELLING_WEIGHT for word in words(sentence)}
    known = [term for term in terms if term.senses]
    for place, term in enumerate(known):
        found.setdefault(term.senses, term.trust)
        for earlier in known[max(place - _PAIR_REACH, 0) : place]:
            pair = frozenset("+".join(sorted((a, b))) for a in earlier.senses for b in term.senses)
            found.setdefault(pair, _PAIR_WEIGHT * earlier.trust * term.trust)
    return found
