"""The manual's nginx.conf and the service's command line, with TLS, on loopback."""

import re
import socket
import ssl
import subprocess
import sys
from contextlib import closing
from http.client import HTTPSConnection

from tests.operations.support import ROOT, free_ports
from tests.support.server import LAN_NAME, Server

NAME = "sobremesa.example.org"

# The real command, with a rate limit that is soon reached.
PER_MINUTE = 10
STRICT = (
    sys.executable,
    "-c",
    "from assistant import cli; from assistant.web.http import protection; "
    f"protection.PER_MINUTE = {PER_MINUTE}; cli.main()",
)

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
        self.server = Server(prefix / "data", *options.split(), command=STRICT)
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
                "/var/www/sobremesa": prefix / "pocket",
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

    def status(self, path, headers=(), body=None):
        with closing(HTTPSConnection("127.0.0.1", self.port, context=self.tls)) as connection:
            connection.request("POST" if body else "GET", path, body, dict(headers))
            return connection.getresponse().status

    @property
    def logs(self):
        names = ("main.access", "main.error", "sobremesa.access", "sobremesa.error")
        return "".join((self.prefix / f"{name}.log").read_text() for name in names)
