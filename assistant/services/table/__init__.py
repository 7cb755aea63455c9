"""One game: opening it, playing and scoring it, taking back, and its place in an evening."""
