"""The games that have been played, and what they add up to."""
