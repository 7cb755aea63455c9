"""`--quick` runs the same tests, and those that repeat one check do so fewer times."""

is_quick = False
"""Set from the command line, before any test module is imported."""


def sample(whole, *, quick):
    return quick if is_quick else whole
