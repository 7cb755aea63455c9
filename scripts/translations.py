"""Bring the Spanish catalogue in line with the source. Run: python -m scripts.translations"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

import assistant
from assistant.resources import TEMPLATES

MessageId = str | tuple[str, ...]

_JINJA = {
    "extensions": "jinja2.ext.do",
    "newstyle_gettext": "true",
    "trimmed": "true",
    "silent": "false",
}
_KEYWORDS = {**DEFAULT_KEYWORDS, "lazy_gettext": None}
_PACKAGE = Path(assistant.__file__).parent
CATALOGUE = _PACKAGE / "words" / "es.po"


def messages() -> set[MessageId]:
    templates = [p for p in TEMPLATES.rglob("*") if p.suffix in (".html", ".txt", ".svg")]
    found: set[MessageId] = set()
    for path in [*templates, *_PACKAGE.rglob("*.py")]:
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        found.update(each[1] for each in extract_from_file(method, path, _KEYWORDS, options=_JINJA))
    return found


def translations() -> dict[MessageId, MessageId]:
    with CATALOGUE.open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and entry.string]
    return {_frozen(entry.id): _frozen(entry.string or "") for entry in entries}


def write(known: dict[MessageId, MessageId]) -> None:
    """In alphabetical order, so that moving a template changes nothing here."""
    catalog = Catalog(fuzzy=False)
    for message in sorted(messages(), key=lambda each: (each,) if isinstance(each, str) else each):
        catalog.add(message, known.get(message, ""))
    with CATALOGUE.open("wb") as file:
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
    for missing in messages() - translations().keys():
        print("To translate:", missing)
