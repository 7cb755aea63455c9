"""The teach and the rules."""
