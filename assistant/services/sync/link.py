"""The server that a phone is linked to. Its key is in a file of its own, which nothing copies."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from assistant.store.failures import explained

_FILE = "server.json"
_LINK = re.compile(
    r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?(?:/[\w.~%-]+)*)/g/([0-9a-f]{32})",
    re.ASCII | re.IGNORECASE,
)


@dataclass(frozen=True)
class Server:
    root: str
    key: str = field(repr=False)

    @classmethod
    def of(cls, link: str) -> "Server | None":
        """From a group's link."""
        found = _LINK.match(link.strip())
        try:
            return cls(found[1], found[2]) if found and urlsplit(found[1]).port != 0 else None
        except ValueError:
            return None

    @property
    def name(self) -> str:
        return self.root.partition("://")[2]

    @property
    def is_secure(self) -> bool:
        """As the policy in templates/pocket/slots/head.html has it."""
        parts = urlsplit(self.root)
        return parts.scheme == "https" or parts.hostname in ("127.0.0.1", "localhost")


@dataclass(frozen=True)
class Link:
    server: Server
    id: str
    """Random, for each time that the player agrees. The database has it too."""


def read(folder: Path) -> Link | None:
    try:
        stored = json.loads((folder / _FILE).read_bytes())
        return Link(Server(stored["root"], stored["key"]), stored["id"])
    except (FileNotFoundError, ValueError):
        return None


def save(folder: Path, link: Link) -> None:
    incoming = folder / f"{_FILE}.partial"
    with explained(folder):
        with incoming.open("w", encoding="utf-8") as file:
            json.dump({"root": link.server.root, "key": link.server.key, "id": link.id}, file)
            file.flush()
            os.fsync(file.fileno())
        incoming.replace(folder / _FILE)


def remove(folder: Path) -> None:
    with explained(folder):
        for file in folder.glob(f"{_FILE}*"):
            file.unlink()
