"""A game's rules as players read them, and a search over them."""

from assistant.rulebook.book import Rulebook
from assistant.rulebook.files import TEXTS, load
from assistant.rulebook.rule import Rule

__all__ = ["TEXTS", "Rule", "Rulebook", "load"]
