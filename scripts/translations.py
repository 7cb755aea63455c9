"""Bring the Spanish catalogues in line with the source. Run: python -m scripts.translations

A message that only one of the `_OWNERS` uses goes in that folder's `es.po`, and any other in the
shared one.
"""

from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

from assistant.games import GAMES
from assistant.resources import TEMPLATES

MessageId = str | tuple[str, ...]

_JINJA = {
    "extensions": "jinja2.ext.do",
    "newstyle_gettext": "true",
    "trimmed": "true",
    "silent": "false",
}
_KEYWORDS = {**DEFAULT_KEYWORDS, "lazy_gettext": None}
_OWNERS = (*GAMES, "pocket", "learn", "rules", "history", "past")


def _found() -> Iterator[tuple[MessageId, Path]]:
    templates = [p for p in TEMPLATES.rglob("*") if p.suffix in (".html", ".txt", ".svg")]
    for path in sorted([*templates, *(TEMPLATES.parent / "assistant").rglob("*.py")]):
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        folder = path.relative_to(TEMPLATES.parent).parts[1]
        owner = TEMPLATES / folder if folder in _OWNERS else TEMPLATES
        for _, message, *_ in extract_from_file(method, path, _KEYWORDS, options=_JINJA):
            yield message, owner / "es.po"


def messages() -> dict[MessageId, Path]:
    """Every message in the source, with the catalogue that it belongs in."""
    homes: dict[MessageId, Path] = {}
    for message, home in _found():
        homes[message] = home if homes.get(message, home) == home else TEMPLATES / "es.po"
    return homes


def translations() -> dict[MessageId, MessageId]:
    known: dict[MessageId, MessageId] = {}
    for path in TEMPLATES.rglob("es.po"):
        with path.open("rb") as file:
            for entry in read_po(file):
                if entry.id and entry.string:
                    known[_frozen(entry.id)] = _frozen(entry.string)
    return known


def write(known: dict[MessageId, MessageId]) -> None:
    homes = messages()
    for path in set(homes.values()):
        catalog = Catalog(fuzzy=False)
        for message in (message for message, home in homes.items() if home == path):
            catalog.add(message, known.get(message, ""))
        with path.open("wb") as file:
            file.write(_HEADER.encode())
            write_po(file, catalog, width=0, omit_header=True)


def _frozen(text: str | tuple[str, ...] | list[str]) -> MessageId:
    return text if isinstance(text, str) else tuple(text)


_HEADER = """msgid ""
msgstr ""
"Language: es\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""

if __name__ == "__main__":
    write(translations())
    for missing in messages().keys() - translations().keys():
        print("To translate:", missing)
