"""The sockets that `serve` listens on, and how many connections they may take."""

import socket
import sys
from contextlib import ExitStack, suppress

# The database for each thread, its daily copy, templates, and the files of long jobs.
_OTHER_FILES = 56


def listen(host: str, port: int) -> list[socket.socket]:
    """Our own, because waitress sets SO_REUSEADDR, with which Windows lets two servers bind.

    `::` gets a socket for each family. A dual-stack one would know a proxy at 127.0.0.1 as
    ::ffff:127.0.0.1, and not trust it.
    """
    name = None if host in ("::", "*") else host.strip("[]")
    found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets = []
    with ExitStack() as on_failure:
        for family, (address, _, *scope) in dict.fromkeys((each[0], each[4]) for each in found):
            sockets.append(socket.create_server((address, port, *scope), family=family))
            on_failure.enter_context(sockets[-1])
            # If any free port will do, the others take the one that the first was given.
            port = sockets[0].getsockname()[1]
        on_failure.pop_all()
    return sockets


def connection_limit(wanted: int) -> int:
    """As many as fit in the files that the process may open, after asking for enough."""
    if sys.platform == "win32":
        return wanted
    import resource

    # Waitress keeps a large request or reply in a file, so a connection may take two.
    needed = 2 * wanted + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (needed if each == resource.RLIM_INFINITY else each for each in (soft, hard))
    if allowed < needed:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(needed, most), hard))
            allowed = min(needed, most)
    # Waitress counts its own few sockets as connections.
    return max(8, min(wanted, (allowed - _OTHER_FILES) // 2))
