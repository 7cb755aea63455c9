"""The language in use, and its gettext catalogue."""

import io
import re
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from typing import cast

from babel import localedata
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import LazyProxy, Translations

LANGUAGES = ("en", "es")

language: ContextVar[str] = ContextVar("language", default="en")
regional: ContextVar[str] = ContextVar("regional", default="en")
"""The reader's own kind of that language, such as en_GB."""


def best_language(tags: Iterable[str]) -> str:
    """The first that we speak, by primary subtag, so that es-AR is Spanish."""
    primaries = (tag[:2].lower() for tag in tags if not tag[2:3].isalpha())
    return next((primary for primary in primaries if primary in LANGUAGES), "en")


def best_locale(tags: Iterable[str]) -> str:
    """The language in use, as the first of these that names a region of it writes it."""
    code = language.get()
    matches = (re.fullmatch(f"{code}[-_]([a-z]{{2}}|419)", tag.lower()) for tag in tags)
    name = next((f"{code}_{match[1].upper()}" for match in matches if match), code)
    return name if _has_data(name) else code


def locale() -> str:
    """How dates and numbers are written."""
    return regional.get() if regional.get().startswith(language.get()) else language.get()


_has_data = cache(localedata.exists)


@cache
def catalogue(code: str) -> NullTranslations:
    """English is the source. Any other language is its `.po` file, compiled in memory."""
    if code == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    with Path(__file__).with_name(f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)


def _(message: str, **params: object) -> str:
    return catalogue(language.get()).gettext(message) % params


def lazy_gettext(message: str) -> str:
    """For a form's labels and messages, which are declared before any language is known."""
    return cast(str, LazyProxy(_, message, enable_cache=False))
