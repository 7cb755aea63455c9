"""Games that were played without the app."""

from flask import Blueprint

blueprint = Blueprint("past", __name__)
