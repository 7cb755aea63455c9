"""Links for other phones. The adapters are made up, and no socket is opened."""

import ifaddr
import pytest

from assistant.web.app import create_app
from assistant.web.http import links
from assistant.web.settings import Settings
from tests.support.visitor import Visitor

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "vboxnet0": "192.168.56.1",
    "eth0": "169.254.7.7",
    "wlan0": "192.168.1.23",
}
NO_REACH = "Other phones cannot reach this server."


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(addresses):
        six = ifaddr.IP(("fe80::1", 0, 1), 64, "")
        found = [
            ifaddr.Adapter(name, name, [six, ifaddr.IP(address, 24, name)])
            for name, address in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    plug_in(LAPTOP)
    return plug_in


@pytest.fixture
def invitation(data, adapters):
    """The origin of a table's link, and the page that shows it."""

    def open_as(origin, **settings):
        app = create_app(Settings(data, **settings))
        host = Visitor(app)
        table = host.open_table("carnuta")
        page = host.get(
            f"{table}/invite", base_url=origin, environ_overrides={"SERVER_PORT": "8123"}
        )
        app.extensions["library"].store.close()
        (link,) = page.attributes("input[readonly]", "value")
        assert links.qr_code(link) in page.html
        assert link.endswith(table)
        return link.removesuffix(table), page

    return open_as


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", "app.localhost"])
def test_opened_as_localhost_on_a_wildcard_bind_the_link_has_the_lan_address(invitation, name):
    origin, page = invitation(f"http://{name}:8123", host="0.0.0.0")
    assert origin == "http://192.168.1.23:8123"
    assert NO_REACH not in page.text


def test_an_address_that_reached_the_server_is_passed_on(invitation):
    assert invitation("http://table.test:8123", host="0.0.0.0")[0] == "http://table.test:8123"


def test_the_public_url_comes_before_any_other(invitation):
    origin, _ = invitation("http://other.test:8123", public_url="http://table.test")
    assert origin == "http://table.test"


def test_a_loopback_bind_does_not_offer_the_lan_address(invitation):
    origin, page = invitation("http://localhost:8123", host="127.0.0.1")
    assert origin == "http://127.0.0.1:8123"
    assert NO_REACH in page.text


def test_a_computer_off_every_network_says_so(invitation, adapters):
    adapters({"lo": "127.0.0.1"})
    assert NO_REACH in invitation("http://localhost:8123", host="0.0.0.0")[1].text


@pytest.mark.parametrize(
    ("other", "address"),
    [
        ("docker0", "172.17.0.1"),
        ("vboxnet0", "192.168.56.1"),
        ("utun3", "10.0.0.2"),
        ("bridge100", "192.168.64.1"),
        ("lxdbr0", "10.0.3.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
        ("VMware Network Adapter VMnet8", "192.168.80.1"),
        ("tailscale0", "100.101.102.103"),
    ],
)
def test_the_wifi_comes_before_a_virtual_adapter(adapters, other, address):
    adapters({other: address, "wlan0": "10.1.2.3"})
    assert links.lan_addresses() == ["10.1.2.3", address]
