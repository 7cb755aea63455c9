"""One game's rules in one language."""

import re
from collections.abc import Sequence

from assistant.rulebook.ranking import Index
from assistant.rulebook.rule import Rule
from assistant.rulebook.spelling import fold, words

MOST_RESULTS = 6
# No question is longer, and reading no further bounds the work.
LONGEST_QUERY = 300


class Rulebook:
    """A turn summary and the rules in order. Nothing in it changes, so threads can share it."""

    def __init__(self, summary: Sequence[str], rules: Sequence[Rule], index: Index) -> None:
        self.summary: tuple[str, ...] = tuple(summary)
        self.rules: tuple[Rule, ...] = tuple(rules)
        self._index = index
        self._by_id = {_squeeze(rule.id): rule for rule in rules}
        if len(self._by_id) < len(rules):
            raise ValueError("two rules have the same id")

    def search(self, query: str) -> list[Rule]:
        """The rules that answer a query, best first; none when it is about something else."""
        query = fold(query.lstrip()[:LONGEST_QUERY])[:LONGEST_QUERY]
        if rule := self._by_id.get(_squeeze(query)):
            return [rule]
        ids = map(_squeeze, re.findall(r"\b[a-z]+-?[0-9]+\b", query))
        named = [self._by_id[name] for name in ids if name in self._by_id]
        return list(dict.fromkeys(named + self._index.rank(query)))[:MOST_RESULTS]


def _squeeze(text: str) -> str:
    return "".join(words(text))
