"""From words to meanings: synonyms, phrases, inflections, typos and unfinished words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from assistant.rulebook.language import Language
from assistant.rulebook.spelling import within_slips, words

# What one word or phrase may mean. A meaning is named by the first word of its synonym group.
Senses = frozenset[str]
NO_SENSE: Senses = frozenset()

LONGEST_PHRASE = 4
SHORTEST_PREFIX = 2
SHORTEST_WITH_TYPO = 4
SHORTEST_WITH_TWO_TYPOS = 9
TRUST_IN_A_CORRECTION = 0.5
# Nothing but points is counted this high, so "we both have 58" reads as "we both have 16".
_ANY_SCORE = "16"

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class Term:
    """A word or phrase of a query. It has no senses when the rulebook has never heard of it."""

    senses: Senses
    trust: float = 1


class Vocabulary:
    """Every word of one rulebook. It does not change once built, so threads can share it."""

    def __init__(self, language: Language, synonyms: Sequence[str], texts: Iterable[str]) -> None:
        self._language = language
        self._forms: dict[str, Senses] = {}
        self._stems: dict[str, Senses] = {}
        self._phrases: dict[tuple[str, ...], Senses] = {}
        self._stem_of: dict[str, str] = {}
        self.hints = frozenset(map(self._learn_group, language.hints))
        for group in language.synonyms:
            self._learn_group(group)
        self.game_meanings = frozenset(map(self._learn_group, synonyms))
        for text in texts:
            for word in words(text):
                self._learn_word(word)
        self._sounds = {language.sound(form): senses for form, senses in self._forms.items()}

    def read_text(self, text: str) -> list[Senses]:
        """The meanings in one of the texts that the vocabulary was built from."""
        return [term.senses for term in self._read(words(text), unfinished=False)]

    def read_query(self, query: str) -> list[Term]:
        """The terms of a query whose last word may still be being typed."""
        return list(self._read(words(query), unfinished=query[-1:].isalpha()))

    def familiarity(self, query: str) -> float:
        """From 0 to 1, how much of a query is in this language. A guessed word counts for less."""
        spelt = [word for word in words(query) if len(word) > 1 and not word.isdigit()]
        return sum(map(self._familiarity, spelt)) / len(spelt) if spelt else 1

    def _familiarity(self, word: str) -> float:
        if word in self._stem_of or self._is_filler(word):
            return 1
        term = self._term(word, unfinished=True)
        return term.trust / 2 if term.senses else 0

    def _learn_group(self, group: str) -> str:
        entries = group.split(",")
        meaning = " ".join(words(entries[0]))
        senses = frozenset([meaning])
        for entry in entries:
            spelt = words(entry)
            stems = tuple(self._learn_stem(word) for word in spelt)
            if len(spelt) > 1:
                _add(self._phrases, stems, senses)
                continue
            _add(self._forms, spelt[0], senses)
            # "=" keeps apart words that differ in meaning and share a stem.
            if not entry.strip().startswith("="):
                _add(self._stems, stems[0], senses)
        return meaning

    def _learn_word(self, word: str) -> None:
        stem = self._learn_stem(word)
        if word not in self._forms and not self._is_filler(word) and not _is_a_score(word):
            senses = self._look_up(word) or frozenset([f"{stem}-"])
            self._forms[word] = senses
            self._stems.setdefault(stem, senses)

    def _learn_stem(self, word: str) -> str:
        stem = self._stem_of[word] = self._stem(word)
        return stem

    def _stem(self, word: str) -> str:
        return self._stem_of.get(word) or self._language.stem(word)

    def _read(self, spelt: list[str], *, unfinished: bool) -> Iterator[Term]:
        stems = tuple(map(self._stem, spelt))
        position = 0
        while position < len(spelt):
            if phrase := self._phrase_starting(stems[position : position + LONGEST_PHRASE]):
                yield Term(self._phrases[phrase])
                position += len(phrase)
                continue
            word = spelt[position]
            position += 1
            if word not in self._forms and _is_a_score(word):
                word = _ANY_SCORE
            if not self._says_nothing(word):
                yield self._term(word, unfinished=unfinished and position == len(spelt))

    def _says_nothing(self, word: str) -> bool:
        if word.isdigit():
            return word not in self._forms
        return self._is_filler(word)

    def _is_filler(self, word: str) -> bool:
        return (len(word) == 1 and word.isalpha()) or word in self._language.stop_words

    def _phrase_starting(self, stems: tuple[str, ...]) -> tuple[str, ...]:
        starts = (stems[:length] for length in range(len(stems), 1, -1))
        return next((start for start in starts if start in self._phrases), ())

    def _term(self, word: str, *, unfinished: bool) -> Term:
        if word in self._forms:
            return Term(self._forms[word])
        senses = self._look_up(word)
        if unfinished:
            senses |= self._complete(word)
        return Term(senses) if senses else Term(self._correct(word), TRUST_IN_A_CORRECTION)

    def _look_up(self, word: str) -> Senses:
        for form in (word, *self._language.plainer_forms(word)):
            if senses := self._forms.get(form) or self._stems.get(self._stem(form)):
                return senses
        return NO_SENSE

    def _complete(self, prefix: str) -> Senses:
        if len(prefix) < SHORTEST_PREFIX:
            return NO_SENSE
        return NO_SENSE.union(*(s for form, s in self._forms.items() if form.startswith(prefix)))

    def _correct(self, word: str) -> Senses:
        if not word.isalpha():
            return NO_SENSE
        if senses := self._sounds.get(self._language.sound(word)):
            return senses
        if len(word) < SHORTEST_WITH_TYPO:
            return NO_SENSE
        # People seldom miss the first letter, and trusting it keeps other topics out.
        forms = [form for form in self._forms if form[0] == word[0]]
        if len(word) == SHORTEST_WITH_TYPO:
            # One wrong letter in four is usually another word: "hora" is no slip for "hoja".
            forms = [form for form in forms if set(word) <= set(form)]
        for slips in (1, 2) if len(word) >= SHORTEST_WITH_TWO_TYPOS else (1,):
            if near := [self._forms[form] for form in forms if within_slips(word, form, slips)]:
                return NO_SENSE.union(*near)
        return NO_SENSE


def _is_a_score(word: str) -> bool:
    return word.isdecimal() and int(_ANY_SCORE) <= int(word) < 200


def _add(table: dict[Key, Senses], key: Key, senses: Senses) -> None:
    table[key] = table[key] | senses if key in table else senses
