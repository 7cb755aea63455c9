"""Gatitos Glotones. Comments cite rules by the ids that the rule pages show."""

from assistant.games.gatitos.game import Gatitos

__all__ = ["Gatitos"]
