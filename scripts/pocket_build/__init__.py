"""Builds the pocket edition. `scripts/pocket DIR` runs it."""
