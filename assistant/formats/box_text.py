"""A box as a short text, for a chat or a link's fragment. It holds no key, and no player."""

import base64
import binascii
import io
import re
import zlib

from assistant.formats.backup import read_file, write_box
from assistant.games.box import Box
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

MAX_UNPACKED = 64_000

# The closing word tells a text that was cut short from one with a message after it.
_TEXT = re.compile(r"sobremesa-box\.([\w\s-]+)\.end", re.ASCII | re.IGNORECASE)


def write_text(game: str, box: Box) -> str:
    packed = zlib.compress(write_box(game, box.passed_on()).encode(), 9)
    return f"sobremesa-box.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}.end"


def read_text(pasted: str) -> dict[str, Box]:
    """The boxes by game. Whatever stands around the text is ignored, and so are line breaks."""
    found = _TEXT.search(pasted)
    if not found:
        begun = "sobremesa-box." in pasted.lower()
        raise Malformed(Reason.DAMAGED_BOX if begun else Reason.NOT_A_BOX)
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode("".join(found[1].split()) + "==")
        unpacked = unpacker.decompress(packed, MAX_UNPACKED + 1)
    except (binascii.Error, zlib.error):
        raise Malformed(Reason.DAMAGED_BOX) from None
    if len(unpacked) > MAX_UNPACKED:
        raise Malformed(Reason.BOX_TOO_BIG, kilobytes=MAX_UNPACKED // 1000)
    if not unpacker.eof:
        raise Malformed(Reason.DAMAGED_BOX)
    contents = read_file(io.BytesIO(unpacked))
    if contents.kind != "box" or len(contents.boxes) != 1:
        raise Malformed(Reason.NOT_A_BOX)
    return {game: box.passed_on() for game, box in contents.boxes.items()}
