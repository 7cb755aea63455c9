from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import codec
from assistant.formats.record import uid_from, write_opening, write_record
from assistant.games import GAMES
from assistant.games.timeline import Entry, Timeline
from assistant.services.history import games
from assistant.web.http import protection
from tests.games.playing import ANY_MOVE, timelines
from tests.support.sampling import sample
from tests.support.visitor import Visitor
from tests.web.routes import PANELS, every_route

KINDS = [k for g in GAMES.values() for k in (*codec.entry_kinds(g).values(), *g.box.edits)]
FIELDS = st.sampled_from(
    [
        *sorted({slot.key for kind in KINDS for slot in codec.slots_of(kind)}),
        "then",
        "sid",
        "seen",
        "step",
        "late",
        "repair",
        "nonce",
        "zone",
        "count",
        "add",
        "up",
        "remove",
        "link",
        "merge",
        "file",
        "q",
        "back",
        "phase",
        "n",
        "i",
        "row",
        "skip",
        "game",
        "player",
        "before",
        "for",
        "names.0",
        "c-0-day1",
        "was-0-day1",
        "c-1-diners",
    ]
)
VALUES = st.text(max_size=8) | st.sampled_from(
    [
        *[
            "0",
            "1",
            "2",
            "-1",
            "99",
            "random",
            "day1",
            "diners",
            "play_card",
            "table",
            "{}",
            "[]",
            "null",
            "1e999",
            "%s",
            "²",
            "../x",
        ],
        *PANELS,
        "9" * 30,
        "9" * 5000,
        "",
        "[" * 2000,
        "cards/0?i=day1",
        '{"ingredient":"day1","points":1}',
    ]
)
FORMS = st.dictionaries(FIELDS, VALUES, max_size=8)


def test_no_form_on_any_route_is_a_server_error(app, host, monkeypatch):
    monkeypatch.setattr(protection, "PER_MINUTE", 10**6)
    routes = []
    for game in GAMES:
        playing = host.open_table(game)
        host.move(playing, "start", seat=0)
        for table in (playing, host.open_table(game, just_score=True)):
            routes += every_route(app, key=table[3:])
    # These would leave the later tries nothing to aim at; the privacy tests post to them.
    routes = [route for route in routes if not route[1].endswith(("/delete", "/relink"))]
    routes = sample(routes, quick=routes[::3])

    @settings(max_examples=sample(5, quick=2))
    @given(st.lists(st.tuples(st.sampled_from(KINDS), FORMS), min_size=25, max_size=25))
    def try_everywhere(forms):
        for index, (method, path) in enumerate(dict.fromkeys(routes)):
            kind, form = forms[index % len(forms)]
            if method == "GET":
                page = host.get(f"{path}?{urlencode(form)}")
            else:
                plausible = {slot.key: "1" for slot in codec.slots_of(kind)}
                page = host.post(path, plausible | {"do": kind.do} | form)
            assert page.status < 500, (method, path)
            assert all(page.notices), (method, path)

    try_everywhere()


def test_every_screen_draws_for_any_game_even_one_that_the_rules_would_refuse(
    host, data, sobremesa
):
    @settings(max_examples=sample(25, quick=5))
    @given(timelines(), st.data())
    def draw_everything(game, more):
        unjudged = more.draw(st.lists(ANY_MOVE[game.game.id], max_size=6))
        game = Timeline.restore(game.game, game.opening, (*game.entries, *map(Entry, unjudged)))
        moves = [(codec.dump(entry.move), None) for entry in game.entries]
        opening = write_opening(game.opening)
        uid = uid_from(moves, opening, game.game.id)
        record = write_record(uid, game.game.id, opening, 10**9, "UTC", moves)
        assert sobremesa("replay", record).exit_code == 0
        table = sobremesa("import", record, "--data", data).stdout.split()[-1]
        paths = [table, *(f"{table}/{panel}/1?n=1&row=diners" for panel in PANELS)]
        for path in [*paths, "/", "/history", f"/stats/{game.game.id}"]:
            assert host.get(path).status in (200, 404), path

    draw_everything()


def test_an_unknown_link_gets_a_helpful_page_in_the_players_language(app):
    page = Visitor(app, "es").get("/t/nada")
    assert (page.status, page.heading) == (404, "Este enlace no lleva a ninguna parte")


def test_a_server_error_gets_a_helpful_page_without_a_traceback(host, monkeypatch):
    monkeypatch.setattr(games, "unfinished", lambda *_: 1 / 0)
    page = host.get("/")
    assert (page.status, page.heading) == (500, "Something went wrong on our side")
    assert "ZeroDivision" not in page.html


def test_a_form_whose_cookie_was_lost_can_be_sent_again(app, host):
    table = host.open_table("carnuta", just_score=True)
    visitor = Visitor(app)
    visitor.client.delete_cookie("sobremesa")
    page = visitor.post(table, {"c-0-day1": "7"}, headers={"Origin": "http://localhost"})
    again = {name: page.field(name) for name in ("csrf_token", "c-0-day1")}
    assert visitor.post(table, again).totals == ["7", "0"]


@pytest.mark.parametrize("what", ["wrong links", "new tables"])
def test_one_address_gets_three_hundred_a_minute(host, what):
    table = host.open_table("carnuta")

    def status(**options):
        if what == "wrong links":
            return host.client.get("/t/wrong", **options).status_code
        form = {"csrf_token": host.token}
        return host.client.post("/new/carnuta", data=form, **options).status_code

    allowed = 300 - (what == "new tables")
    assert [status() for _ in range(allowed + 1)].index(429) == allowed
    assert status(environ_base={"REMOTE_ADDR": "127.0.0.2"}) != 429
    assert host.get(table).status == 200


def test_a_form_past_its_limit_is_refused_as_that(host):
    page = host.post("/new/carnuta", {"name": "x" * 64_001})
    assert (page.status, "64 kB" in page.text) == (413, True)


def test_a_full_table_refuses_one_more_and_still_opens(host, sobremesa, data):
    moves = [{"do": "start", "seat": 0}] + [{"do": "end_turn"}] * 4999
    record = {"format": 1, "game": "gatitos", "players": ["Ana", "Luis"], "moves": moves}
    page = host.move(sobremesa("import", record, "--data", data).stdout.split()[-1], "end_turn")
    assert (page.heading, "5000 entries" in page.notices[0]) == ("Luis’s turn", True)


def test_a_forty_first_card_is_refused(host):
    table = host.open_table("carnuta", just_score=True)
    for _ in range(41):
        page = host.move(table, "add_card", seat=0, ingredient="day1", points=1)
    assert (page.totals[0], "40 cards" in page.notices[0]) == ("40", True)
