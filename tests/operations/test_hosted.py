"""What nginx logs and forwards, and what the server believes of it."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.operations.hosted import PER_MINUTE, STRICT
from tests.operations.support import wait_for
from tests.support.crashes import Client
from tests.support.histories import backup
from tests.support.server import Server

WRONG_LINK = "/t/" + "0" * 32


def test_nginx_logs_no_key_when_it_redirects_or_the_app_is_down(site):
    path = f"/g/{site.server.key}"
    with closing(HTTPConnection("127.0.0.1", site.plain_port)) as plain:
        plain.request("GET", path)
        assert plain.getresponse().getheader("Location") == site.url + path
    site.server.kill()
    assert site.status(path, {"Referer": site.url + path}) == 502
    wait_for(lambda: " GET 301 " in site.logs and " GET 502 " in site.logs)
    assert site.server.key not in site.logs


def from_address(number):
    """An address kept for documentation. It only ever goes in a header."""
    return {"X-Forwarded-For": f"2001:db8::{number:x}"}


def test_rate_limits_count_each_forwarded_address_apart(site):
    proxy = Client(site.server)
    tries = [proxy.request(WRONG_LINK, headers=from_address(1)) for _ in range(PER_MINUTE + 1)]
    assert [reply.status for reply in tries] == [404] * PER_MINUTE + [429]
    assert proxy.request(WRONG_LINK, headers=from_address(2)).status == 404
    assert site.status(WRONG_LINK) == 404


def test_nginx_forwards_the_address_that_it_sees_and_not_the_one_it_is_told(site):
    statuses = [site.status(WRONG_LINK, from_address(n)) for n in range(PER_MINUTE + 1)]
    assert statuses == [404] * PER_MINUTE + [429]


@pytest.mark.parametrize("options", [(), ("--trusted-proxy", "192.0.2.1")], ids=["none", "other"])
def test_forwarded_headers_from_an_untrusted_peer_are_ignored(data, options):
    with Server(data, *options, command=STRICT) as server:
        client = Client(server).join_host()
        claims = {"X-Forwarded-Host": "other.test", "X-Forwarded-Proto": "https"}
        (link,) = client.request("/group", headers=claims).select("input[readonly]")
        assert link.attrs["value"] == f"http://127.0.0.1:{server.port}/g/{server.key}"
        tries = [client.request(WRONG_LINK, headers=from_address(n)) for n in range(PER_MINUTE + 1)]
    assert [reply.status for reply in tries] == [404] * PER_MINUTE + [429]


def test_nginx_serves_a_pocket_and_passes_its_parcels_on_without_logging_the_key(site):
    (site.prefix / "pocket").mkdir(exist_ok=True)
    (site.prefix / "pocket" / "index.html").write_text("Sobremesa")
    assert site.status("/pocket/?at=/history") == 200
    parcel = json.dumps(backup(1)) + "\n" * 1_000 + " " * 999_000
    assert site.status("/sync", {"Authorization": f"Bearer {site.server.key}"}, parcel) == 200
    assert site.server.key not in site.logs
