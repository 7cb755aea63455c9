"""Files, on their way out and in."""
