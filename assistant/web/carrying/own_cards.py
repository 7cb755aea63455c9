"""Everyone counts their own cards, and hands them to the scorekeeper."""

from flask import Blueprint

blueprint = Blueprint("own_cards", __name__)
