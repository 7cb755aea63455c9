"""Links that work from another phone, and their QR codes."""

import ipaddress
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from assistant.web.settings import Settings, settings

DENSEST_CODE = 25
"""The highest version of QR code that is drawn."""

_VIRTUAL = (
    *("docker", "podman", "br-", "bridge", "veth", "lxc", "lxd"),
    *("virbr", "vbox", "virtual", "vmnet", "tun", "tap", "wg"),
)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the Wi-Fi's first."""
    # Imported here, since it cannot be imported where there are no sockets.
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.ip_address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    home = ip.ip.startswith("192.168.")
                    found.append((virtual, not address.is_private, not home, ip.ip))
    return [address for *_, address in sorted(found)]


def is_local(url: str) -> bool:
    """Whether it can only ever mean the computer that opens it."""
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def addresses(server: Settings, port: int) -> list[str]:
    """Where phones can reach this server, best first."""
    if server.public_url:
        return [server.public_url]
    hosts = [server.host]
    if server.host in ("0.0.0.0", "::"):
        hosts = lan_addresses() or ["127.0.0.1"]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]


def for_other_phones(path: str) -> str:
    origin = request.host_url.rstrip("/")
    if settings().public_url or is_local(origin):
        origin = addresses(settings(), int(request.environ["SERVER_PORT"]))[0]
    return origin + path


def qr_code(link: str) -> Markup:
    """Nothing, if a camera would not read it."""
    address, mark, fragment = link.partition("#")
    try:
        # In two parts, so that the fragment's capitals and digits are stored in fewer bits.
        code = segno.make_qr([address + mark, fragment] if fragment else link, error="l")  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return Markup()
    if int(code.version) > DENSEST_CODE:
        return Markup()
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
