"""The manual's nginx.conf and the service's command line, with TLS, on loopback."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from assistant.web.links import qr_code
from assistant.web.protection import PER_MINUTE
from scripts.browser import LAN_NAME
from scripts.crashes import Client
from scripts.phone import Phone
from scripts.server import Server
from scripts.tour import SUMS, act
from tests.operations.support import ROOT, free_ports, record, wait_for

NAME = "sobremesa.example.org"
WRONG_LINK = "/t/" + "0" * 32

# What a distribution's own nginx.conf provides, with logs that would hold every key.
MAIN = """
daemon off;
master_process off;
pid {prefix}/nginx.pid;
error_log {prefix}/main.error.log;
events {{}}
http {{
    access_log {prefix}/main.access.log;
    client_body_temp_path {prefix}/body;
    proxy_temp_path {prefix}/proxy;
    fastcgi_temp_path {prefix}/fastcgi;
    uwsgi_temp_path {prefix}/uwsgi;
    scgi_temp_path {prefix}/scgi;
    include {prefix}/sobremesa.conf;
}}
"""


def replaced(text, replacements):
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


class Site:
    def __init__(self, prefix):
        self.prefix = prefix
        self.port, self.plain_port, upstream, *spare = free_ports(5)
        self.url = f"https://{LAN_NAME}:{self.port}"
        unit = (ROOT / "docs/sobremesa.service").read_text()
        options = replaced(re.search("--public-url .*", unit)[0], {f"https://{NAME}": self.url})
        self.server = Server(prefix / "data", *options.split())
        self.server.port = upstream
        config = replaced(
            (ROOT / "docs/nginx.conf").read_text(),
            {
                "listen 80": f"listen 127.0.0.1:{self.plain_port}",
                "listen 443": f"listen 127.0.0.1:{self.port}",
                "listen [::]:80": f"listen 127.0.0.1:{spare[0]}",
                "listen [::]:443": f"listen 127.0.0.1:{spare[1]}",
                "127.0.0.1:8000;": f"127.0.0.1:{upstream};",
                f"/etc/letsencrypt/live/{NAME}": prefix,
                "/var/log/nginx": prefix,
                f"https://{NAME}": self.url,
                NAME: LAN_NAME,
            },
        )
        assert set(re.findall(r"^\s*listen ([^:;]*)", config, re.MULTILINE)) == {"127.0.0.1"}
        (prefix / "sobremesa.conf").write_text(config)
        (prefix / "nginx.conf").write_text(MAIN.format(prefix=prefix))
        certify = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            f"-subj /CN={LAN_NAME} -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(certify.split(), cwd=prefix, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=prefix / "fullchain.pem")
        self.tls.check_hostname = False

    def listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def status(self, path, headers=()):
        with closing(HTTPSConnection("127.0.0.1", self.port, context=self.tls)) as connection:
            connection.request("GET", path, headers=dict(headers))
            return connection.getresponse().status

    @property
    def logs(self):
        names = ("main.access", "main.error", "sobremesa.access", "sobremesa.error")
        return "".join((self.prefix / f"{name}.log").read_text() for name in names)


@pytest.fixture(scope="module")
def nginx(request):
    found = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (found and shutil.which("openssl")):
        stop = pytest.fail if request.config.getoption("--hosted") else pytest.skip
        stop("The hosted tests need nginx and openssl. On Debian: apt install nginx-light openssl")
    return found


@pytest.fixture
def site(nginx, tmp_path):
    site = Site(tmp_path)
    with site.server:
        process = subprocess.Popen([nginx, "-p", tmp_path, "-c", tmp_path / "nginx.conf"])
        try:
            wait_for(lambda: process.poll() is not None or site.listening())
            assert process.poll() is None, "nginx did not start."
            yield site
        finally:
            process.kill()
            process.wait()
    assert "Traceback" not in site.server.output


@pytest.fixture
def new_phone(site, browser):
    phones = []

    def make():
        phones.append(Phone(browser, site.server, base_url=site.url, ignore_https_errors=True))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


def shown_link(phone):
    """The link on the screen, which its QR code must hold too."""
    link = phone.page.locator("input[readonly]").input_value()
    modules = BeautifulSoup(qr_code(link), "html.parser").select("path")[-1]["d"]
    expect(phone.page.locator(".qr path").last).to_have_attribute("d", modules)
    return link


def test_two_phones_play_a_game_to_the_winner_over_https(site, new_phone):
    group_link = f"{site.url}/g/{site.server.key}"
    assert f"  {group_link}\n" in site.server.output
    host = new_phone().open(group_link)
    assert shown_link(host.open("/group")) == group_link
    host.open("/").seat("carnuta", ["Ana", "Luis"])
    table = host.table
    link = shown_link(host.open(f"{table}/invite"))
    assert link == site.url + table

    guest = new_phone().open(link)
    act(host.open(table), "start&seat=0")
    expect(guest.heading).to_contain_text("Ana")
    act(guest, "end_turn")
    expect(host.heading).to_contain_text("Luis")
    act(host.open(f"{table}/menu"), "to_scoring")
    host.cell(0, "day1").focus()
    host.fill_in(SUMS[:8])
    expect(guest.totals().first).to_have_text("62")
    guest.cell(1, "day1").focus()
    guest.fill_in([5] * 8)
    for phone in (host, guest):
        expect(phone.heading).to_have_text("Ana wins")
        (cookie,) = phone.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Lax")

    assert " POST 200 " in site.logs
    assert not re.search("[0-9a-f]{32}", site.logs)


def test_a_file_over_nginxs_default_limit_is_imported(new_phone):
    phone = new_phone().join_host().open("/data")
    content = b" " * 2_000_000 + json.dumps(record()).encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    phone.page.set_input_files("[name=file]", file)
    phone.press(phone.page.locator("form.card button"))
    expect(phone.page.locator("main")).to_contain_text("Games added: 1.")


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
    with Server(data, *options) as server:
        client = Client(server).join_host()
        claims = {"X-Forwarded-Host": "other.test", "X-Forwarded-Proto": "https"}
        (link,) = client.request("/group", headers=claims).select("input[readonly]")
        assert link["value"] == f"http://127.0.0.1:{server.port}/g/{server.key}"
        tries = [client.request(WRONG_LINK, headers=from_address(n)) for n in range(PER_MINUTE + 1)]
    assert [reply.status for reply in tries] == [404] * PER_MINUTE + [429]
