"""Plays that were kept elsewhere. Each format is read into the one model in `plays.py`."""
