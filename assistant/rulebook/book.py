"""One game's rules in one language."""

import re
from collections.abc import Sequence
from typing import Protocol

from assistant.rulebook.rule import Rule
from assistant.rulebook.spelling import fold, words

MOST_RESULTS = 6
# No question is longer, and reading no further bounds the work.
LONGEST_QUERY = 300


class Ranker(Protocol):
    def rank(self, query: str) -> list[Rule]:
        """The best answers first, in whichever language they were found."""


class Rulebook:
    """A turn summary and the rules in order. Nothing in it changes, so threads can share it."""

    def __init__(self, summary: Sequence[str], rules: Sequence[Rule], index: Ranker) -> None:
        self.summary: tuple[str, ...] = tuple(summary)
        self.rules: tuple[Rule, ...] = tuple(rules)
        self._index = index
        self._by_id = {_squeeze(rule.id): rule for rule in rules}
        if len(self._by_id) < len(rules):
            raise ValueError("two rules have the same id")

    def search(self, query: str) -> list[Rule]:
        """The rules that answer a query in any language, best first. There may be none."""
        query = fold(query.lstrip()[:LONGEST_QUERY])[:LONGEST_QUERY]
        if rule := self._by_id.get(_squeeze(query)):
            return [rule]
        named = re.findall(r"\b[a-z]+-?[0-9]+\b", query)
        ids = dict.fromkeys(map(_squeeze, named + [rule.id for rule in self._index.rank(query)]))
        return [self._by_id[each] for each in ids if each in self._by_id][:MOST_RESULTS]


def _squeeze(text: str) -> str:
    return "".join(words(text))
