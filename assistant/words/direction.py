"""Names in Arabic or Hebrew, kept from turning round the words and numbers beside them.

Unicode's isolates do what `<bdi>` does, and also work in attributes, SVG and plain text.
"""

import unicodedata

from markupsafe import Markup

_OPEN, _CLOSE = "\u2068", "\u2069"
_NO_ISOLATES = str.maketrans("", "", "\u2066\u2067\u2068\u2069")
_REORDERS = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRI", "FSI", "PDI"}


def isolated(value: object) -> object:
    """A plain string is somebody's text. Markup is ours, and has its parts isolated already."""
    if not isinstance(value, str) or value.isascii() or isinstance(value, Markup):
        return value
    if _REORDERS.isdisjoint(map(unicodedata.bidirectional, value)):
        return value
    return f"{_OPEN}{value.translate(_NO_ISOLATES)}{_CLOSE}"


def plain(words: Markup) -> str:
    """For a terminal or a spreadsheet, which may print an isolate as a box."""
    return words.striptags().translate(_NO_ISOLATES)
