"""The envelope of whatever passes between phones: `SOBREMESA1.<letters and digits>.END`.

Inside is `[kind, body]` as JSON, packed by zlib and written in base 32. A QR code stores those
characters in five and a half bits each, and no chat takes any of them for formatting. The closing
word tells a code that was cut short from one with a message after it.
"""

import base64
import binascii
import json
import re
import zlib
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from assistant.games.problems import Malformed
from assistant.games.reasons import Reason

VERSION = 1
MAX_UNPACKED = 256_000
MAX_DEPTH = 20
RELEASED_BOX = "box-file"
"""The kind of a `sobremesa-box.….end` text. Its body is what a box's file holds."""

_CODE = re.compile(r"SOBREMESA(\d{1,6})\.([A-Z2-7\s]*)(\.END)?", re.ASCII | re.IGNORECASE)
_BOX_TEXT = re.compile(r"sobremesa-box\.([\w\s-]*)(\.end)?", re.ASCII | re.IGNORECASE)
_ALL_BUT_BRACKETS = re.compile(r'"(?:\\.|[^"\\])*+"?|[^][{}"]+')


@dataclass(frozen=True)
class Carried:
    kind: str
    body: Any
    """JSON values from a stranger: whoever takes this kind checks them."""


def pack(kind: str, body: object) -> str:
    content = json.dumps([kind, body], ensure_ascii=False, separators=(",", ":")).encode()
    _check_size(content)
    letters = base64.b32encode(zlib.compress(content, 9)).decode().rstrip("=")
    return f"SOBREMESA{VERSION}.{letters}.END"


def unpack(pasted: str) -> Carried:
    """Whatever stands around the code is ignored, and so are line breaks within it."""
    if found := _CODE.search(pasted):
        if int(found[1]) > VERSION:
            raise Malformed(Reason.NEWER_CODE)
        match _content(found[2], is_whole=bool(found[3]), base=32):
            case [str(kind), body]:
                return Carried(kind, body)
        raise Malformed(Reason.DAMAGED_CODE)
    if found := _BOX_TEXT.search(pasted):
        return Carried(RELEASED_BOX, _content(found[1], is_whole=bool(found[2]), base=64))
    raise Malformed(Reason.NOT_A_CODE)


def _content(written: str, *, is_whole: bool, base: int) -> object:
    letters = "".join(written.split())
    letters += "=" * (-len(letters) % 8)
    unpacker = zlib.decompressobj()
    try:
        packed = (
            base64.b32decode(letters, casefold=True)
            if base == 32
            else base64.urlsafe_b64decode(letters)
        )
        content = unpacker.decompress(packed, MAX_UNPACKED + 1)
        _check_size(content)
        if is_whole and unpacker.eof and _depth(text := content.decode()) <= MAX_DEPTH:
            return json.loads(text)
    except (binascii.Error, zlib.error, ValueError):
        pass
    raise Malformed(Reason.DAMAGED_CODE)


def _check_size(content: bytes) -> None:
    if len(content) > MAX_UNPACKED:
        raise Malformed(Reason.CODE_TOO_BIG, kilobytes=MAX_UNPACKED // 1000)


def _depth(text: str) -> int:
    """Asked before parsing, which would overflow a browser's stack."""
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    return max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0)
