"""`serve`: the app behind waitress, and the link that phones scan."""

import errno
import io
import ipaddress
import logging
import signal
import sys
import threading
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import segno
from waitress.server import create_server

from assistant.cli.sockets import connection_limit, listen
from assistant.cli.terminal import data_option, fail, one_line_failures
from assistant.formats.files import MAX_FILE
from assistant.services.group import groups
from assistant.services.group.erasing import Sweeper
from assistant.web.app import create_app
from assistant.web.http import links
from assistant.web.http.protection import KeylessFormatter
from assistant.web.settings import Settings
from assistant.words.language import _

WAITRESS: dict[str, Any] = {
    # The app holds five long jobs at most, so three are always left for the tables.
    "threads": 8,
    # Idle connections count too, and a phone keeps up to six. Windows can watch only 512.
    "connection_limit": 500 if sys.platform == "win32" else 1000,
    "asyncore_use_poll": True,
    "channel_timeout": 20,
    "cleanup_interval": 5,
    # Room for the app to refuse a file that is too big in the player's own words.
    "max_request_body_size": MAX_FILE + 2_000_000,
    "max_request_header_size": 32_000,
    "ident": "",
}
# From the fixed part of the 256-colour palette: a theme may change the first sixteen.
_BLACK, _WHITE = 16, 231


def _origin(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url.rstrip("/"))
        reachable = parts.hostname and parts.port != 0
    except ValueError:
        reachable = False
    if not reachable or parts.scheme not in ("http", "https") or any(parts[2:]):
        raise click.BadParameter(_("Give an address with no path, such as https://example.org"))
    return parts.geturl()


def _peer(_context: click.Context, _option: click.Parameter, address: str | None) -> str | None:
    """Waitress compares it as text, so a name or a range would silently match nobody."""
    try:
        # With *, any peer: for a container that only its proxy can reach.
        return address if address in (None, "*") else str(ipaddress.ip_address(str(address)))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.option("--host", default="0.0.0.0", help="The address to listen on. By default, all.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@data_option
@click.option("--public-url", metavar="URL", callback=_origin, help="The address that phones use.")
@click.option(
    "--trusted-proxy", metavar="IP", callback=_peer, help="Believe X-Forwarded-* from this address."
)
def serve(
    host: str, port: int, data: Path, public_url: str | None, trusted_proxy: str | None
) -> None:
    """Start Sobremesa, and print the link and QR code that open it."""
    _set_up_log()
    settings = Settings(data, host, public_url)
    with one_line_failures():
        app = create_app(settings)
        library = app.extensions["library"]
        key = groups.host(library).key
    library.store.copy_once_a_day()
    app.extensions["sweeper"].sweep_if_due()
    options: dict[str, Any] = WAITRESS | {"url_scheme": "https" if settings.secure else "http"}
    options["connection_limit"] = connection_limit(WAITRESS["connection_limit"])
    if trusted_proxy:
        headers = "x-forwarded-for x-forwarded-proto x-forwarded-host"
        options |= {"trusted_proxy": trusted_proxy, "trusted_proxy_headers": headers}
    try:
        sockets = listen(host, port)
    except (OSError, ValueError) as error:
        fail(_cannot_listen(error, host, port))
    server = create_server(app, sockets=sockets, **options)
    _welcome(settings, sockets[0].getsockname()[1], key)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    stopped = threading.Event()
    sweeping = threading.Thread(target=keep_sweeping, args=(app.extensions["sweeper"], stopped))
    sweeping.start()
    try:
        # It returns on Ctrl+C, and on that exit.
        server.run()
    finally:
        stopped.set()
        sweeping.join()
    library.store.close()


def keep_sweeping(sweeper: Sweeper, stopped: threading.Event, seconds: float = 5) -> None:
    """So that the purges are on time even if nobody visits."""
    while not stopped.wait(seconds):
        sweeper.sweep_if_due()


def _set_up_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(KeylessFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    # It warns whenever a request waits at all, which a few polling phones are enough for.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


def _cannot_listen(error: Exception, host: str, port: int) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return _(
            "Port %(port)s is in use, perhaps by another Sobremesa. "
            "Stop that one, or add --port %(other)s.",
            port=port,
            other=port % 65535 + 1,
        )
    return _("Cannot listen on %(host)s:%(port)s: %(cause)s", host=host, port=port, cause=error)


def _show_code(link: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(link, error="l").terminal(drawing, compact=True, border=2)
    for line in drawing.getvalue().splitlines():
        # Its blocks are the light squares. The colours also go into a file, for `cat` to show.
        click.secho(line, fg=_WHITE, bg=_BLACK, color=True)


def _welcome(settings: Settings, port: int, key: str) -> None:
    link, *others = (f"{address}/g/{key}" for address in links.addresses(settings, port))
    _show_code(link)
    click.echo(_("Scan the code with a phone on the same network, or open this link:"))
    click.echo(f"  {link}")
    if others:
        click.echo(_("If that does not load, try:") + "".join(f"\n  {url}" for url in others))
    if links.is_local(link):
        click.echo(_("Only this computer can open it. For phones, join a network and omit --host."))
    click.echo(_("Your games are kept in %(folder)s", folder=settings.data.resolve()))
    click.echo(_("Press Ctrl+C to stop."))
