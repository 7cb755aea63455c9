"""The app on a host with no threads and no sockets, and under a path of its own."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.visitor import Page, Visitor
from tests.web.routes import every_route

ON_A_PHONE = """
import _thread, socket, sys, threading
from pathlib import Path

def missing(*args, **options):
    raise RuntimeError("A phone cannot do that.")

threading.Thread.start = _thread.start_new_thread = socket.socket.__init__ = missing
sys.modules.update(dict.fromkeys(["ifaddr", "limits", "waitress"]))

from assistant.web.app import create_app
from assistant.web.hosts import PhoneHost
from assistant.web.settings import Settings
from tests.support.visitor import Visitor
from tests.web.routes import every_route

app = create_app(Settings(Path(sys.argv[1])), PhoneHost())
visitor = Visitor(app)
table = visitor.finished_game({"Ana": 2, "Luis": 1})
for method, path in every_route(app, key=table[3:]):
    if method == "GET":
        page = visitor.get(path)
        invitations = page.select(".qr:not([data-code], [data-lid]), [href$=invite]")
        assert page.status < 500 and not invitations, path
# With no cookie at all, the games are still this phone's.
print(Visitor(app).get(Visitor(app).get("/history").tables[0]).heading)
"""


def test_the_whole_app_runs_without_threads_or_sockets(data):
    command = [sys.executable, "-c", ON_A_PHONE, data]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (ran.stdout, ran.stderr) == ("Ana wins\n", "")
    assert len(list(data.glob("backups/daily-*.db"))) == 1


def test_under_a_script_name_every_address_stays_under_it(app, host):
    finished, playing = host.finished_game({"Ana": 2, "Luis": 1}), host.open_table("gatitos")
    host.move(playing, "start", seat=0)
    under, found = {"base_url": "http://localhost/games"}, set()
    (link,) = Page(host.client.get("/group", **under)).attributes("[readonly]", "value")
    assert "/games/g/" in link
    routes = {route for t in (finished, playing) for route in every_route(app, key=t[3:])}
    # The GETs come first, and then the POSTs that end a table last.
    for method, path in sorted(routes, key=lambda r: (r[0], r[1].endswith(("delete", "relink")))):
        form = {"csrf_token": host.token, "name": ["Zoe", "Pau"]} if method == "POST" else None
        response = host.client.open(path, method=method, data=form, **under)
        page = Page(response)
        found.add(response.location)
        for name in ("href", "src", "action", "hx-post", "hx-get", "data-url"):
            found.update(page.attributes("*", name))
    manifest = host.client.get("/manifest.json", **under).json
    found.update([manifest["scope"], manifest["start_url"], manifest["icons"][0]["src"]])
    ours = {address for address in found if address and not address.startswith("https://app.bg")}
    outside = [each for each in ours if not urlsplit(each).path.startswith("/games/")]
    assert (outside, len(ours) > 60) == ([], True)


def test_a_static_file_has_the_security_headers_and_answers_head(app):
    visitor = Visitor(app)
    page = visitor.get("/")
    files = page.attributes("script", "src") + page.attributes("[rel=stylesheet]", "href")
    for file in files:
        response = visitor.client.head(file, headers={"Accept-Encoding": "gzip"})
        assert (response.status_code, response.data) == (200, b"")
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert "immutable" in response.headers["Cache-Control"]
        assert "Cookie" not in response.vary
    assert len(files) > 10
