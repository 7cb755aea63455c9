"""Which rules answer a query, and in what order."""

import math
from collections import Counter
from collections.abc import Sequence

from assistant.rulebook.language import Language
from assistant.rulebook.rule import Rule
from assistant.rulebook.vocabulary import Senses, Term, Vocabulary

TITLE_WEIGHT = 3.0
QUESTION_WEIGHT = 0.7
CAVEAT_WEIGHT = 0.3
SATURATION = 1.2
HINT_WEIGHT = 0.6
UNNUMBERED_WEIGHT = 0.9
# A result with less than this share of the best score is noise.
WEAKEST_SHARE = 0.45
# How many strange words one word of the game makes up for. Any other known word makes up for one.
GAME_WORD_EVIDENCE = 2.5


class _Page:
    """The meanings in one rule: all together, and question by question."""

    def __init__(self, rule: Rule, questions: Sequence[str], vocabulary: Vocabulary) -> None:
        self.rule = rule
        self.questions: list[tuple[Senses, ...]] = []
        self.frequency: dict[str, float] = {}
        self._count(vocabulary.read_text(rule.text), 1)
        self._count(vocabulary.read_text(rule.caveat), CAVEAT_WEIGHT)
        weighted = [(rule.title, TITLE_WEIGHT), *((q, QUESTION_WEIGHT) for q in questions)]
        for question, weight in weighted:
            terms = tuple(dict.fromkeys(vocabulary.read_text(question)))
            self._count(terms, weight)
            self.questions.append(terms)

    def _count(self, terms: Sequence[Senses], weight: float) -> None:
        for senses in terms:
            for meaning in senses:
                self.frequency[meaning] = self.frequency.get(meaning, 0) + weight

    def stress(self, senses: Senses) -> float:
        """From 0 to 1, how much the rule is about a term."""
        frequency = max(self.frequency.get(meaning, 0) for meaning in senses)
        return frequency / (frequency + SATURATION)


class Index:
    """Scores a rule by its words as a whole, plus its sample question nearest to the query."""

    def __init__(
        self,
        rules: Sequence[tuple[Rule, Sequence[str]]],
        language: Language,
        synonyms: Sequence[str],
    ) -> None:
        texts = (t for rule, asks in rules for t in (rule.title, rule.text, rule.caveat, *asks))
        self._vocabulary = Vocabulary(language, synonyms, texts)
        self._pages = [_Page(rule, asks, self._vocabulary) for rule, asks in rules]
        spread = Counter(meaning for page in self._pages for meaning in page.frequency)
        self._rarity = {
            meaning: math.log(1 + len(rules) / pages)
            * (HINT_WEIGHT if meaning in self._vocabulary.hints else 1)
            for meaning, pages in spread.items()
        }

    def rank(self, query: str) -> list[Rule]:
        terms = self._vocabulary.read_query(query)
        if not self._is_about_the_game(terms):
            return []
        weights = {t.senses: w * t.trust for t in terms if (w := self._weight(t.senses))}
        topics = [senses - self._vocabulary.hints for senses in weights]
        scores = {
            page.rule: self._score(page, weights)
            for page in self._pages
            if any(meaning in page.frequency for topic in topics for meaning in topic)
        }
        weakest = WEAKEST_SHARE * max(scores.values(), default=0)
        answers = [rule for rule, score in scores.items() if score >= weakest]
        return sorted(answers, key=lambda rule: -scores[rule])

    def _is_about_the_game(self, terms: Sequence[Term]) -> bool:
        """Whether the words that the rulebook knows outweigh those that it does not."""
        evidence = [self._evidence(term) for term in terms]
        # One everyday word is a coincidence ("who won Wimbledon"); two seldom are.
        return sum(evidence) > 0 or (sum(evidence) == 0 and evidence.count(1) >= 2)

    def _evidence(self, term: Term) -> float:
        if not term.senses:
            return -1
        topic = term.senses - self._vocabulary.hints
        if not topic & self._rarity.keys():
            return 0
        return term.trust * (GAME_WORD_EVIDENCE if topic & self._vocabulary.game_meanings else 1)

    def _weight(self, senses: Senses) -> float:
        # An ambiguous word says no more than its commonest meaning.
        return min((self._rarity[m] for m in senses if m in self._rarity), default=0)

    def _score(self, page: _Page, weights: dict[Senses, float]) -> float:
        whole = sum(weight * page.stress(senses) for senses, weight in weights.items())
        nearest = max(self._likeness(question, weights) for question in page.questions)
        score = whole / sum(weights.values()) + nearest
        return score if page.rule.numbered else score * UNNUMBERED_WEIGHT

    def _likeness(self, question: Sequence[Senses], weights: dict[Senses, float]) -> float:
        """From 0 to 1: the geometric mean of how much of each is found in the other."""
        asked = sum(w for senses, w in weights.items() if any(senses & own for own in question))
        if not asked:
            return 0
        met = sum(self._weight(own) for own in question if any(own & senses for senses in weights))
        return math.sqrt(asked / sum(weights.values()) * met / sum(map(self._weight, question)))
