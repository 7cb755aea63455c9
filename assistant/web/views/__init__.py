"""One blueprint for each area, as `templates/` has one folder."""
