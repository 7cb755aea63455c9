"""From the bytes of a file to its text, a block at a time."""

import codecs
import re
from collections.abc import Iterator
from typing import IO

from charset_normalizer import from_bytes

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

BLOCK = 65_536
ENCODINGS = ["utf_8", "cp1252", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be"))]
_THROUGH_THE_FIRST_ACCENT = re.compile(rb"[\0-\x7f]*+.*?[\0-\x7f]{8}", re.DOTALL)


def read_text(file: IO[bytes]) -> Iterator[str]:
    done, opening = 0, b""
    # Plain ASCII says nothing of the encoding, and the first accent may come late in a backup.
    while (block := file.read(BLOCK)) and block.isascii() and b"\0" not in block:
        done, opening = done + len(block), opening or block
        yield block.decode("ascii")
    block += file.read(BLOCK)
    decoder = codecs.getincrementaldecoder(_encoding(opening + block))()
    while True:
        done += len(block)
        try:
            yield decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            byte = done - len(error.object) + error.start + 1
            raise Malformed(Reason.NOT_TEXT, byte=byte) from None
        if not block:
            return
        block = file.read(BLOCK)


def _encoding(block: bytes) -> str:
    # The first accent decides, so UTF-8 that is damaged further on is refused, not garbled.
    accent = _THROUGH_THE_FIRST_ACCENT.match(block)
    sample = block[: accent.end() // 4 * 4] if accent else block
    # The whole sample must decode, but only JSON's opening is judged for how much it looks like
    # text: names are odd enough to make valid UTF-8 lose to its Windows-1252 reading.
    matches = from_bytes(
        sample, cp_isolation=ENCODINGS, steps=1, chunk_size=12, preemptive_behaviour=False
    )
    # Best first, but almost any bytes pass for Chinese in UTF-16, so the narrow encodings lead.
    found = [match.encoding for match in matches]
    return min(found, key=lambda name: name not in ("utf_8", "cp1252"), default="utf_8")
