"""What differs between a server, and a phone that runs the app by itself."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from flask import Flask, current_app, session
from jinja2 import BytecodeCache
from werkzeug import Response

from assistant.services.group import groups
from assistant.services.library import Library
from assistant.store.groups import Group
from assistant.web.http.links import for_other_phones


class Host(ABC):
    shares_links: ClassVar[bool]
    """Whether it has an address at which other phones can reach it."""
    slots: ClassVar[str] = "server"
    """The folder of templates whose `slots/` it adds to the screens."""
    compiled_templates: BytecodeCache | None = None

    @abstractmethod
    def open_library(self, folder: Path) -> Library:
        """The host decides how the dated copies are made."""

    @abstractmethod
    def allows(self, what: str, address: str, per_minute: int) -> bool:
        """Count one more of `what` from this address, and say whether it is within the limit."""

    @abstractmethod
    def visitors_group(self, library: Library) -> Group | None:
        """Whose games the present request may see."""

    def link_to(self, path: str) -> str:
        """The address at which someone else opens one of the app's pages."""
        return for_other_phones(path)

    def slot(self, name: str) -> str:
        return f"{self.slots}/slots/{name}.html"

    def group_link_scanned(self, link: str) -> Response | None:
        """The reply to a group's whole link, from a host that does not simply follow it."""
        return None

    def group_erased(self, library: Library) -> None:  # noqa: B027
        """Erase whatever else it holds of the group."""

    def extend(self, app: Flask) -> None:  # noqa: B027
        """Add what is its own, once the app is whole."""


class ServerHost(Host):
    """Many groups, each known by its cookie, and strangers who must be kept within limits.

    It imports its libraries as it uses them, since a phone does not ship them.
    """

    shares_links = True

    def __init__(self) -> None:
        from limits.storage import MemoryStorage
        from limits.strategies import MovingWindowRateLimiter

        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def open_library(self, folder: Path) -> Library:
        return Library(folder)

    def allows(self, what: str, address: str, per_minute: int) -> bool:
        from limits import RateLimitItemPerMinute

        return self._limiter.hit(RateLimitItemPerMinute(per_minute), what, address)

    def visitors_group(self, library: Library) -> Group | None:
        """The cookie holds the group's key, so replacing its link signs every phone out."""
        key = session.get("group")
        return groups.find(library, key) if key else None

    def extend(self, app: Flask) -> None:
        from assistant.web import sync
        from assistant.web.http import compression

        compression.install(app)
        sync.install(app)


class PhoneHost(Host):
    """No threads, no sockets, and one group, which a lost cookie cannot orphan."""

    shares_links = False

    def open_library(self, folder: Path) -> Library:
        return Library(folder, threads=False)

    def allows(self, what: str, address: str, per_minute: int) -> bool:
        return True

    def visitors_group(self, library: Library) -> Group | None:
        return groups.host(library)


def current_host() -> Host:
    found: Host = current_app.extensions["host"]
    return found
