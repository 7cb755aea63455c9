"""Scan or paste: the one way in for whatever a code carries."""

from flask import Blueprint

blueprint = Blueprint("scan", __name__)
