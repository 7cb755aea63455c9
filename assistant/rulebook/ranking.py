"""Which rules of one language answer a query, and in what order."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from assistant.rulebook.clues import Clue, clues
from assistant.rulebook.language import Language
from assistant.rulebook.rule import Rule
from assistant.rulebook.vocabulary import Senses, Term, Vocabulary

TITLE_WEIGHT = 2.0
QUESTION_WEIGHT = 0.7
CAVEAT_WEIGHT = 0.3
SATURATION = 1.2
HINT_WEIGHT = 0.7
UNNUMBERED_WEIGHT = 0.9
# A result with less than this share of the best score is noise.
WEAKEST_SHARE = 0.45
# How many strange words one word of the game makes up for. Any other known word makes up for one.
GAME_WORD_EVIDENCE = 2.5
# A story from the table is full of strange words, so only this many count against it.
_MOST_STRANGE_WORDS = 2
_NEAREST_WEIGHT = 0.3


class _Page:
    """The clues in one rule, and the meanings in its title and in each of its sample questions."""

    def __init__(self, rule: Rule, asks: Sequence[str], vocabulary: Vocabulary) -> None:
        self.rule = rule
        self.frequency: dict[str, float] = defaultdict(float)
        self._vocabulary = vocabulary
        self._read(rule.text, 1)
        self._read(rule.caveat, CAVEAT_WEIGHT)
        self.questions = [self._read(rule.title, TITLE_WEIGHT)]
        self.questions += [self._read(ask, QUESTION_WEIGHT) for ask in asks]

    def _read(self, text: str, weight: float) -> tuple[Senses, ...]:
        meanings = self._vocabulary.read_text(text)
        for reading in set().union(*clues(text, [Term(senses) for senses in meanings])):
            self.frequency[reading] += weight
        return tuple(dict.fromkeys(meanings))


@dataclass(frozen=True, slots=True)
class _Question:
    meanings: Senses
    weight: float


class Index:
    """Scores a rule by its clues as a whole, plus its sample question nearest to the query."""

    def __init__(
        self,
        rules: Sequence[tuple[Rule, Sequence[str]]],
        language: Language,
        synonyms: Sequence[str],
    ) -> None:
        texts = (t for rule, asks in rules for t in (rule.title, rule.text, rule.caveat, *asks))
        self.vocabulary = Vocabulary(language, synonyms, texts)
        pages = [_Page(rule, asks, self.vocabulary) for rule, asks in rules]
        self._rules = {page.rule.id: page.rule for page in pages}
        self._stresses = _stresses(pages)
        self._questions = {
            page.rule.id: [self._question(terms) for terms in page.questions] for page in pages
        }

    def rank(self, query: str) -> list[Rule]:
        terms = self.vocabulary.read_query(query)
        if not self._is_about_the_game(terms):
            return []
        stress = self._stress(clues(query, terms))
        weights = {term.senses: term.trust * self._weight(term.senses) for term in terms}
        on_topic = set().union(*(self._stresses[m] for term in terms for m in self._topic(term)))
        scores = {
            rule: (stress[rule.id] + _NEAREST_WEIGHT * self._nearest(rule, weights))
            * (1 if rule.numbered else UNNUMBERED_WEIGHT)
            for rule in self._rules.values()
            if rule.id in on_topic
        }
        weakest = WEAKEST_SHARE * max(scores.values(), default=0)
        answers = [rule for rule, score in scores.items() if score >= weakest]
        return sorted(answers, key=lambda rule: -scores[rule])

    def _is_about_the_game(self, terms: Sequence[Term]) -> bool:
        """Whether the words that the rulebook knows outweigh those that it does not."""
        strange = min(sum(not term.senses for term in terms), _MOST_STRANGE_WORDS)
        evidence = [self._evidence(term) for term in set(terms) if self._topic(term)]
        # One everyday word is a coincidence ("who won Wimbledon"); two seldom are.
        return sum(evidence) > strange or (sum(evidence) == strange and evidence.count(1) >= 2)

    def _topic(self, term: Term) -> Senses:
        return frozenset(m for m in term.senses - self.vocabulary.hints if m in self._stresses)

    def _evidence(self, term: Term) -> float:
        of_the_game = self._topic(term) & self.vocabulary.game_meanings
        return term.trust * (GAME_WORD_EVIDENCE if of_the_game else 1)

    def _stress(self, found: dict[Clue, float]) -> dict[str, float]:
        """From 0 to 1, how much each rule is about these clues."""
        weights = {clue: trust * self._weight(clue) for clue, trust in found.items()}
        total = sum(weights.values())
        stress: dict[str, float] = defaultdict(float)
        for clue, weight in weights.items():
            readings = [self._stresses[reading] for reading in clue if reading in self._stresses]
            for rule_id in set().union(*readings):
                stress[rule_id] += weight / total * max(each.get(rule_id, 0) for each in readings)
        return stress

    def _nearest(self, rule: Rule, weights: dict[Senses, float]) -> float:
        """From 0 to 1, how much the query shares with the rule's most similar question."""
        total, nearest = sum(weights.values()), 0.0
        for question in self._questions[rule.id]:
            if shared := sum(w for senses, w in weights.items() if senses & question.meanings):
                nearest = max(nearest, shared / math.sqrt(total * question.weight))
        return min(nearest, 1)

    def _question(self, terms: Sequence[Senses]) -> _Question:
        return _Question(frozenset().union(*terms), sum(map(self._weight, terms)))

    def _weight(self, readings: Iterable[str]) -> float:
        # An ambiguous word says no more than its commonest meaning.
        return min((self._rarity(each) for each in readings if each in self._stresses), default=0)

    def _rarity(self, reading: str) -> float:
        rarity = math.log(1 + len(self._rules) / len(self._stresses[reading]))
        return rarity * (HINT_WEIGHT if reading in self.vocabulary.hints else 1)


def _stresses(pages: Sequence[_Page]) -> dict[str, dict[str, float]]:
    """For each clue and each rule that has it, from 0 to 1, how much the rule is about it."""
    usual = sum(len(page.questions) for page in pages) / len(pages)
    stresses: dict[str, dict[str, float]] = {}
    for page in pages:
        # A rule with many sample questions repeats a clue more often by chance.
        enough = SATURATION * (1 + len(page.questions) / usual) / 2
        for reading, frequency in page.frequency.items():
            stresses.setdefault(reading, {})[page.rule.id] = frequency / (frequency + enough)
    return stresses
