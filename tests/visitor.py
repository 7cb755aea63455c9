"""A browser without scripts, on Flask's test client."""

import re
import secrets
from html import unescape
from urllib.parse import urlencode

from markupsafe import Markup

from assistant.services import groups


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.html = response.get_data(as_text=True)

    def find(self, pattern):
        """The text of each match's group."""
        return [Markup(found).striptags() for found in re.findall(pattern, self.html, re.DOTALL)]

    def field(self, name):
        return unescape(re.search(f'name="{re.escape(name)}"[^>]* value="(.*?)"', self.html)[1])

    @property
    def text(self):
        return Markup(self.html.replace("><", "> <")).striptags()

    @property
    def heading(self):
        return self.find(r"<h1.*?>(.*?)</h1>")[0]

    @property
    def notices(self):
        return self.find(r'<div class="notice .*?<p>(.*?)</p>')

    @property
    def url(self):
        return self.find(r'data-url="(.*?)"')[0]

    @property
    def totals(self):
        return self.find(r'<td class="total">(.*?)</td>')

    @property
    def offer(self):
        """The move that a notice's button makes."""
        return unescape(re.search(r'class="notice .*?name="act" value="(.*?)"', self.html, re.S)[1])


class Visitor:
    def __init__(self, app, language="en"):
        self.app = app
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.sender = secrets.token_hex(4)
        self.token = self.get("/group").field("csrf_token")

    def join_host(self):
        self.get("/g/" + groups.host(self.app.extensions["library"]).key)
        return self

    def get(self, path, **options):
        return Page(self.client.get(path, follow_redirects=True, **options))

    def post(self, path, fields=(), **options):
        form = {"csrf_token": self.token, **dict(fields)}
        return Page(self.client.post(path, data=form, follow_redirects=True, **options))

    def open_table(self, game, *names, just_score=False, **fields):
        """The new table's path."""
        path = f"/new/{game}" + "?score=1" * just_score
        return self.post(path, {"name": list(names or ("Ana", "Luis")), **fields}).url

    def send(self, table, fields):
        return self.post(table, {"sid": f"{self.sender}.{secrets.token_hex(4)}", **fields})

    def move(self, table, do, /, *, saw=None, envelope=(), **fields):
        """`saw` is the page that the move is made from, which may be out of date."""
        seen = {name: saw.field(name) for name in ("seen", "step")} if saw else {}
        act = urlencode({"do": do, **fields}, doseq=True)
        return self.send(table, {"act": act, **seen, **dict(envelope)})

    def write(self, table, seat, row, typed, was=None):
        earlier = {} if was is None else {f"was-{seat}-{row}": was}
        return self.send(table, {f"c-{seat}-{row}": typed, **earlier})

    def finished_game(self, totals, game="carnuta", **fields):
        """A game that is only scored, from names and totals."""
        table = self.open_table(game, *totals, just_score=True, **fields)
        row = {"carnuta": "day1", "gatitos": "diners"}[game]
        self.send(table, {f"c-{seat}-{row}": total for seat, total in enumerate(totals.values())})
        self.move(table, "finish", repair=1)
        return table
