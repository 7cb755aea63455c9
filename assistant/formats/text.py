"""From the bytes of a file to its text, a block at a time."""

import codecs
import math
from collections.abc import Iterator
from functools import partial
from typing import IO

from charset_normalizer import from_bytes

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

BLOCK = 65_536
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
"""With more to choose from, short Spanish names are misread."""
OPENING = 5_000_000
"""The library holds all that it is given in memory, at up to five times its size."""


def read_text(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    opening = file.read(OPENING)
    if len(opening) == OPENING:
        # It must not end in half a letter.
        opening = opening.rstrip(bytes(range(128, 256)))
    # All of it must decode, but it need not look like prose: names and scores do not.
    match = from_bytes(
        opening, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS
    ).best()
    if match is None:
        raise Malformed(Reason.NOT_TEXT)
    file.seek(0)
    try:
        for block in codecs.iterdecode(iter(partial(file.read, BLOCK), b""), match.encoding):
            if "\0" in block.rstrip("\0"):
                raise Malformed(Reason.NOT_TEXT)
            yield block.lstrip("\ufeff")
    except UnicodeError:
        raise Malformed(Reason.NOT_TEXT) from None
