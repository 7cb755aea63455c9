"""The pages of past games and of the standings."""
