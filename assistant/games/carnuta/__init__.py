"""Carnuta. Comments cite rules by the ids that the rule pages show."""

from assistant.games.carnuta.game import Carnuta

__all__ = ["Carnuta"]
