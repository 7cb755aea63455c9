"""What becomes of a browser's games when it joins another group."""

from collections.abc import Callable

from assistant.services.group import groups
from assistant.services.library import Library
from assistant.store.groups import Group


def leaves_games(library: Library, old: Group, new: Group) -> bool:
    return old.id != new.id and groups.has_played(library, old)


def can_bring(old: Group) -> bool:
    """The host's games belong to the server's own link, so they never move."""
    return not old.is_host


def bring_games(
    library: Library, old: Group, new: Group, progress: Callable[[int, int], None]
) -> None:
    if can_bring(old):
        groups.bring_along(library, old, new, progress=progress)
