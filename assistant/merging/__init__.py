"""How copies of a group become one. All of it is pure: see docs/developing/merging.md."""
