"""A browser without scripts, on Flask's test client."""

import secrets
from functools import cached_property
from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser

from assistant.services.group import groups

# The marks that set a name apart from the text around it, which nobody sees.
ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


def plain(text):
    return " ".join(text.translate(ISOLATES).split())


def text_of(element):
    """What it says, with one space wherever a tag or any white space stands."""
    return plain(element.text(separator=" "))


def first_text(element):
    """A label, without the small print that follows it."""
    nodes = element.traverse(include_text=True, skip_empty=True)
    return plain(next(node.text() for node in nodes if node.is_text_node))


class Page:
    """A reply, read with CSS selectors."""

    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.html = response.get_data(as_text=True)
        self.is_html = response.mimetype == "text/html"

    @cached_property
    def document(self):
        """Without what a browser keeps off the screen in a <template>."""
        document = LexborHTMLParser(self.html if self.is_html else "")
        # A name is part of its sentence: "<bdi>Ana</bdi>’s turn" has no gap.
        document.unwrap_tags(["bdi"])
        document.merge_text_nodes()
        return document

    def select(self, selector):
        return self.document.css(selector)

    def texts(self, selector):
        return [text_of(element) for element in self.select(selector)]

    def attributes(self, selector, name):
        """This attribute of each match that has it."""
        return [each.attrs.sget(name) for each in self.select(selector) if name in each.attrs]

    def links(self, text):
        """Where the links that say exactly this lead."""
        return [link.attrs["href"] for link in self.select("a[href]") if text_of(link) == text]

    def field(self, name):
        return self.attributes(f'[name="{name}"]', "value")[0]

    def form(self, selector):
        """What these inputs send: each name, with its values."""
        sent = {}
        for field in self.select(selector):
            sent.setdefault(field.attrs["name"], []).append(field.attrs.sget("value"))
        return sent

    @property
    def text(self):
        return text_of(self.document) if self.is_html else plain(self.html)

    @property
    def heading(self):
        return self.texts("h1")[0]

    @property
    def notices(self):
        return self.texts(".notice > p")

    @property
    def url(self):
        return self.attributes(".screen", "data-url")[0]

    @property
    def totals(self):
        return self.texts("td.total")

    @property
    def scores(self):
        """The figure beside each player, in play or in the result."""
        return self.texts("b.score")

    @property
    def cards(self):
        """How many each player of Carnuta has played."""
        return [text.split()[0] for text in self.texts(".player .count")]

    @property
    def tables(self):
        """The paths of the games in a list."""
        return self.attributes('a[href^="/t/"]', "href")

    @property
    def offer(self):
        """The move that a notice's button makes."""
        return self.attributes(".notice [name=act]", "value")[0]


class Visitor:
    def __init__(self, app, language="en"):
        self.app = app
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.sender = secrets.token_hex(4)
        self.token = self.get("/data").field("csrf_token")

    def join_host(self):
        self.client.get("/g/" + groups.host(self.app.extensions["library"]).key)
        return self

    def get(self, path, **options):
        return Page(self.client.get(path, follow_redirects=True, **options))

    def post(self, path, fields=(), *, follow=True, **options):
        form = {"csrf_token": self.token, **dict(fields)}
        return Page(self.client.post(path, data=form, follow_redirects=follow, **options))

    def player_page(self, name):
        """The path of a player of the group."""
        links = self.get("/group").select('a[href^="/players/"]')
        return next(link.attrs["href"] for link in links if first_text(link) == name)

    def open_table(self, game, *names, just_score=False, **fields):
        """The new table's path."""
        path = f"/new/{game}" + "?score=1" * just_score
        return self.post(path, {"name": list(names or ("Ana", "Luis")), **fields}).url

    def playing(self, game, *names, level="follow"):
        """The path of a table at which seat 0 has started. The start is its second entry."""
        table = self.open_table(game, *names)
        self.send(table, {"act": f"do=guide&level={level}"}, follow=False)
        self.send(table, {"act": "do=start&seat=0"}, follow=False)
        return table

    def send(self, table, fields, **options):
        sid = f"{self.sender}.{secrets.token_hex(4)}"
        return self.post(table, {"sid": sid, **fields}, **options)

    def move(self, table, do, /, *, saw=None, envelope=(), **fields):
        """`saw` is the page that the move is made from, which may be out of date."""
        seen = {name: saw.field(name) for name in ("edition", "seen", "step")} if saw else {}
        act = urlencode({"do": do, **fields}, doseq=True)
        return self.send(table, {"act": act, **seen, **dict(envelope)})

    def write(self, table, seat, row, typed, was=None):
        earlier = {} if was is None else {f"was-{seat}-{row}": was}
        return self.send(table, {f"c-{seat}-{row}": typed, **earlier})

    def total_up(self, table, *totals, game="carnuta"):
        """Write one figure for each seat, and finish."""
        row = {"carnuta": "day1", "gatitos": "diners"}[game]
        cells = {f"c-{seat}-{row}": total for seat, total in enumerate(totals)}
        self.send(table, cells, follow=False)
        return self.move(table, "finish", repair=1)

    def finished_game(self, totals, game="carnuta", **fields):
        """A game that is only scored, from names and totals."""
        table = self.open_table(game, *totals, just_score=True, **fields)
        self.total_up(table, *totals.values(), game=game)
        return table
