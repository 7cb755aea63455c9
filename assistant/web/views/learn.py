"""The teach: a few screens for each game, to read aloud."""

from flask import Blueprint

blueprint = Blueprint("learn", __name__)
