"""On every screen, what players typed stays text and turns nothing else round."""

import io
import re
from xml.etree import ElementTree

from tests.support.visitor import Visitor
from tests.web.policy import inline_or_foreign
from tests.web.routes import PANELS

HEBREW = "[\u05d0-\u05ea]"
# Any other panel is tried as it is, and for a seat.
QUERIES = {"card": ("", "/0", "/0?i=day1", "/0?n=0&row=diners"), "move": ("", "?n=4", "?n=5")}
GROUPS_PAGES = (
    *("/", "/history", "/history/deleted", "/group", "/players/1", "/new/gatitos"),
    *("/stats/carnuta", "/stats/gatitos", "/stats/gatitos?player=1"),
    *(f"/box/carnuta/{piece}" for piece in ("ingredients", "ingredient", "cards", "card")),
)


def every_page(host, text):
    """Of both games, in each phase, with `text` in every name and in the note."""
    names = [f"{text}{end}" for end in "123"]
    labels = {f"names.{n}": f"{text}{n}" for n in range(8)}
    host.move("/box/carnuta", "name_ingredients", **labels)
    card = {"ingredient": "day1", "points": 2, "per": ["day2", "day3"]}
    games = {
        "carnuta": [
            [("pick_starter", {"seat": 0}), *(("tick", {"item": n}) for n in range(1, 6))],
            [("start", {"seat": 0}), ("guide", {"level": "follow"}),
             ("eleventh_card", {"seat": 1}), *[("take_card", {})] * 3],
            [("to_scoring", {}), *(("add_card", {"seat": n, **card}) for n in (0, 1)),
             ("score", {"seat": 0, "ingredient": "day1", "points": 0}), ("finish", {})],
        ],
        "gatitos": [
            [("tick", {"item": 1}), ("rename", {"seat": 0, "name": names[1]})],
            [("start", {"seat": 0}), ("guide", {"level": "follow"}),
             *[("win_diner", {"seat": 0, "points": 5})] * 2,
             ("steal_diner", {"seat": 1, "from": 0, "points": 5})],
            [("to_scoring", {})],
        ],
    }  # fmt: skip
    for game, phases in games.items():
        table = host.open_table(game, *names)
        host.move(table, "annotate", note=text)
        for moves in [*phases, [("finish", {"repair": 1})]]:
            yield from (host.move(table, do, **fields) for do, fields in moves)
            yield host.get("/")
            for panel in PANELS:
                for query in QUERIES.get(panel, ("", "/0")):
                    yield host.get(f"{table}/{panel}{query}")
        yield host.write(table, 0, "day1" if game == "carnuta" else "diners", text)
        yield host.get(f"{table}/result.svg")
    host.post(host.finished_game(dict.fromkeys(names, 1)) + "/delete")
    yield from map(host.get, GROUPS_PAGES)
    yield host.get("/rules/carnuta", query_string={"q": text})
    yield host.post("/new/carnuta", {"name": [text, text]})
    yield host.post("/players/1", {"name": names[1]})
    backup = host.get("/data/backup.json").html.encode()
    yield Visitor(host.app).post("/data", {"file": (io.BytesIO(backup), "backup.json")})


def drawn(pages, mark):
    """Those that show it, each once."""
    found = {(page.status, page.text): page for page in pages if mark in page.html}
    assert [page for page in found.values() if page.status >= 500] == []
    assert len(found) > 90
    return found.values()


def test_no_page_has_inline_code_and_no_typed_text_becomes_markup_or_is_escaped_twice(host):
    text = """"' zz="1"><zz>&amp;%s{{1}}"""
    pages = list(every_page(host, text))
    assert [tag for page in pages if page.is_html for tag in inline_or_foreign(page.html)] == []
    for page in drawn(pages, "zz"):
        assert not re.search('<zz|zz="', page.html), page.url
        if page.is_html:
            tags = page.select("*")
            shown = [page.text, *(value or "" for tag in tags for value in tag.attrs.values())]
        else:
            shown = list(ElementTree.fromstring(page.html).itertext())
        assert all(part.count("<zz") + part.count("lt;zz") == part.count(text) for part in shown)


def test_right_to_left_text_is_isolated_where_it_is_shown_and_bare_where_it_is_sent(host):
    for page in drawn(every_page(host, "עומר"), "עומר"):
        sent = re.findall(r'<(?:input|button)\b[^>]*?\svalue="([^"]*)"', page.html)
        assert not re.search("[\u2068\u2069]", "".join(sent))
        shown = re.sub(r'\svalue="[^"]*"', "", page.html)
        # An avatar has only the first letter, and a refused cell names the letter at fault.
        bare = re.sub("\u2068(עומר[0-9]?|ע)\u2069", "", shown)
        assert re.findall(f".{{0,60}}{HEBREW}.{{0,20}}", bare) == []


def test_the_terminal_and_the_spreadsheet_get_names_as_they_were_typed(host, sobremesa):
    host.move("/box/carnuta", "name_ingredients", **{f"names.{n}": f"עלה{n}" for n in range(8)})
    table = host.finished_game({"עומר": 3, "Ana": 1})
    sheet = sobremesa("replay", host.get(f"{table}/record.json").html.encode()).stdout
    csv = host.get("/data/results.csv").html
    assert ("Carnuta: עומר wins" in sheet, "Carnuta: עלה0," in csv) == (True, True)
