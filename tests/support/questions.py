"""Scores the rule search on files of questions. Run: python -m tests.support.questions FILE...

A line is `game | the app's language | accepted rule ids | question`.
"""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path

from assistant import rulebook
from assistant.words.language import LANGUAGES


@dataclass(frozen=True)
class Question:
    game: str
    language: str
    """The app's. The question itself may be in any."""
    accepted: frozenset[str]
    text: str

    def found(self) -> list[str]:
        book = rulebook.load(rulebook.TEXTS / self.game, self.language)
        return [rule.id for rule in book.search(self.text)]

    def is_answered(self, within: int = 3) -> bool:
        return not self.accepted.isdisjoint(self.found()[:within])


def read(path: Path) -> list[Question]:
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ", 3) for line in lines if line.strip() and not line.startswith("#"))
    return [Question(game, code, frozenset(ids.split()), text) for game, code, ids, text in rows]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.support.questions")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--app", choices=LANGUAGES, help="the app's language, for every line")
    parser.add_argument("--misses", action="store_true", help="list what was not answered first")
    arguments = parser.parse_args()
    for path in arguments.files:
        asked = [replace(each, language=arguments.app or each.language) for each in read(path)]
        missed = [each for each in asked if not each.is_answered(within=1)]
        first, top_three = len(asked) - len(missed), sum(each.is_answered() for each in asked)
        print(f"{path.name}: of {len(asked)}, {first} first and {top_three} in the top three")
        for each in missed if arguments.misses else ():
            found = " ".join(each.found()[:3]) or "nothing"
            print(f"  {each.text} | wanted {' '.join(sorted(each.accepted))} | found {found}")


if __name__ == "__main__":
    main()
