"""A table's routes, posts, screens, panels and forms."""
