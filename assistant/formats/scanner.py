"""JSON read through a window, so that a file may be far larger than memory.

The standard decoder reads whatever fits in the window. A list or an object that does not, or that
has a fault in it, is taken apart item by item, which also finds the fault's line and column.
"""

import json
import re
from collections.abc import Iterator
from typing import NoReturn

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_DEPTH = 20
MAX_VALUES = 500_000
"""In one part of a file. The fullest table has fewer."""
CHARACTERS_A_VALUE = 20
"""Text counts as one more value for each of these."""
MAX_TEXT = 1_000_000
WINDOW = 65_536

_DECODER = json.JSONDecoder()
# Mail clients turn indentation into no-break spaces, and editors add byte order marks.
_SPACE = re.compile("[ \t\r\n\u00a0\ufeff]*")
_PADDING = re.compile("[ \t\r\n\u00a0\x1a\0]*")
_IN_QUOTES = re.compile(r'(?:[^"\\]++|\\.)*+', re.DOTALL)


class Scanner:
    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self._text = ""
        self._at = 0
        # Where in the file the window begins.
        self._line = self._column = 1
        self._values = 0

    def peek(self, skipping: re.Pattern[str] = _SPACE) -> str:
        """The next character that is not a space. At the end of the file, nothing."""
        while True:
            self._look_ahead(WINDOW)
            skipped = skipping.match(self._text, self._at)
            if not skipped or skipped.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._at = skipped.end()

    def value(self, depth: int) -> object:
        """The next value, which stands inside `depth` lists and objects."""
        first = self.peek()
        if first == '"':
            self._reach_the_closing_quote()
        try:
            value = self._decode()
        except json.JSONDecodeError as error:
            if first not in ("{", "["):
                self._explain(error, outermost=not depth and first != '"')
            self._count([], depth)
            if first == "{":
                return {key: self.value(depth + 1) for key in self.keys()}
            return [self.value(depth + 1) for _ in self.items()]
        self._count(value, depth)
        return value

    def part(self, depth: int) -> object:
        """A value that the caller will not keep in memory, so it has a limit of its own."""
        others, self._values = self._values, 0
        value = self.value(depth)
        self._values = others
        return value

    def items(self, closing: str = "]") -> Iterator[None]:
        """Steps through the list that comes next. At each step the caller reads one value."""
        self._at += 1
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def keys(self) -> Iterator[str]:
        """The same for an object."""
        for _ in self.items("}"):
            if self.peek() != '"':
                self._fail()
            key = str(self.value(0))
            self._expect(":")
            yield key

    def end(self) -> None:
        if self.peek(_PADDING):
            self._fail(Reason.TEXT_AROUND)

    def _decode(self) -> object:
        try:
            value, self._at = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError:
            raise
        except RecursionError:
            raise Malformed(Reason.TOO_DEEP, most=MAX_DEPTH) from None
        except ValueError:
            raise Malformed(Reason.HUGE_NUMBER) from None
        return value

    def _reach_the_closing_quote(self) -> None:
        checked = 1
        while whole := _IN_QUOTES.match(self._text, self._at + checked):
            checked, ahead = whole.end() - self._at, len(self._text) - self._at
            if checked > MAX_TEXT:
                raise Malformed(Reason.TOO_MANY_VALUES)
            if self._text.startswith('"', whole.end()) or not self._look_ahead(ahead + 1):
                return

    def _explain(self, error: json.JSONDecodeError, *, outermost: bool) -> NoReturn:
        if error.msg.startswith("Unterminated"):
            self._fail(Reason.CUT_SHORT)
        self._at = error.pos
        self._fail(Reason.TEXT_AROUND if outermost else None)

    def _count(self, value: object, depth: int) -> None:
        level = [value]
        while level:
            inner: list[object] = []
            self._values += len(level)
            for item in level:
                if isinstance(item, str):
                    self._values += len(item) // CHARACTERS_A_VALUE
                elif isinstance(item, dict | list):
                    if depth >= MAX_DEPTH:
                        raise Malformed(Reason.TOO_DEEP, most=MAX_DEPTH)
                    if isinstance(item, dict):
                        self._values += sum(map(len, item)) // CHARACTERS_A_VALUE
                    inner += item.values() if isinstance(item, dict) else item
            level, depth = inner, depth + 1
        if self._values > MAX_VALUES:
            raise Malformed(Reason.TOO_MANY_VALUES)

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            self._fail()
        self._at += 1

    def _look_ahead(self, wanted: int) -> bool:
        """Whether more was read."""
        blocks, ahead = [], len(self._text) - self._at
        while ahead < wanted and (block := next(self._blocks, None)) is not None:
            blocks.append(block)
            ahead += len(block)
        if blocks or self._at > 2 * WINDOW:
            self._line, self._column = self._place()
            self._text, self._at = "".join([self._text[self._at :], *blocks]), 0
        return bool(blocks)

    def _place(self) -> tuple[int, int]:
        if breaks := self._text.count("\n", 0, self._at):
            return self._line + breaks, self._at - self._text.rindex("\n", 0, self._at)
        return self._line, self._column + self._at

    def _fail(self, code: Reason | None = None) -> NoReturn:
        line, column = self._place()
        if code is None:
            curly = self._text.startswith(("“", "”"), self._at)
            code = Reason.CURLY_QUOTES if curly else Reason.NOT_JSON
            code = code if self.peek(_PADDING) else Reason.CUT_SHORT
        raise Malformed(code, line=line, column=column)
