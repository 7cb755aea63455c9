"""What the search knows about a language, whatever the game."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import snowballstemmer

from assistant.rulebook.spelling import words


@dataclass(frozen=True, slots=True)
class Language:
    """The contents of `languages/<code>.toml`, where each field is explained."""

    stemmer: str
    stop_words: frozenset[str]
    hints: tuple[str, ...]
    synonyms: tuple[str, ...]
    inflections: tuple[tuple[str, str], ...]
    sounds: tuple[tuple[str, str], ...]

    def stem(self, word: str) -> str:
        # A Snowball stemmer keeps the word it is working on, so threads cannot share one.
        return str(snowballstemmer.stemmer(self.stemmer).stemWord(word))

    def plainer_forms(self, word: str) -> Iterator[str]:
        """The word with more and more of the inflections undone that the stemmer misses."""
        for pattern, replacement in self.inflections:
            plainer = re.sub(pattern, replacement, word)
            if plainer != word:
                word = plainer
                yield word

    def sound(self, word: str) -> str:
        """A spelling shared by words that sound alike."""
        for pattern, replacement in self.sounds:
            word = re.sub(pattern, replacement, word)
        return word


@cache
def language_for(code: str) -> Language:
    source = files(__package__) / "languages" / f"{code}.toml"
    table = tomllib.loads(source.read_text(encoding="utf-8"))
    return Language(
        stemmer=table["stemmer"],
        stop_words=frozenset(words(table["stop_words"])),
        hints=tuple(table["hints"]),
        synonyms=tuple(table["synonyms"]),
        inflections=tuple(map(tuple, table["inflections"])),
        sounds=tuple(map(tuple, table["sounds"])),
    )
