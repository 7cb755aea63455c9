"""Home, and the pages of a group, its players and its boxes."""
