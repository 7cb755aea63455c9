"""A finished game goes to a friend."""

from flask import Blueprint

blueprint = Blueprint("result", __name__)
