"""Who is best? Every figure here is worked out by hand."""

from datetime import datetime
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import pytest

from assistant import clock
from assistant.services.history import statistics
from assistant.words.environment import decimal
from tests.support.outcomes import store_game, store_order
from tests.support.visitor import Visitor, plain
from tests.web.test_past_games import log


def madrid(*parts):
    return int(datetime(*parts, tzinfo=ZoneInfo("Europe/Madrid")).timestamp())


def standings(visitor, path="/stats/carnuta"):
    return visitor.get(path).texts("#standings :is(.name > b, .unseen)")


def shares(visitor):
    return visitor.get("/stats/carnuta").texts("#fair .measure")


def leader(visitor, path):
    page = visitor.get(path)
    return page.texts(".leader span > b"), page.texts("h2 small")[0]


def test_games_wins_and_average_lead_and_the_share_is_folded_away(host, library):
    store_game(library, ("Ana", 40, 1), ("Luis", 39, 2), ("Pau", 10, 3))
    store_game(library, ("Ana", 21, 3), ("Luis", 44, 2), ("Pau", 45, 1))
    assert standings(host) == [
        *("Ana", "1 of 2 won, average 30.5", "Pau", "1 of 2 won, average 27.5"),
        *("Luis", "0 of 2 won, average 41.5"),
    ]
    page = host.get("/stats/carnuta")
    assert page.texts("#standings li:first-child a > [aria-hidden]") == ["2", "1", "30.5"]
    assert page.texts("#versus .versus") == ["Ana 1–1 Pau", "Ana 1–1 Luis", "Pau 1–1 Luis"]
    assert "%" not in page.texts(".answers")[0]
    assert page.select("details[open], #form, #records, #time") == []
    store_game(library, ("Ana", 8, 1), ("Luis", 5, 2), game="gatitos")
    assert standings(host, "/stats")[1] == (
        "2 of 3 won, average 30.5 in Carnuta, average 8 in Gatitos Glotones"
    )


def test_the_time_played_adds_up_the_games_that_have_one(host):
    for minutes in (40, 25, 70):
        log(host, {"Ana": 5, "Luis": 3}, minutes=minutes)
    assert host.get("/stats/carnuta").texts("#time") == ["Time played 135 minutes"]
    log(host, {"Pau": 5, "Luis": 3})
    log(host, {"Pau": 5, "Luis": 3}, minutes=500)
    assert host.get("/stats").texts("#time") == ["Time played Known for 4 of the 5 games 11 hours"]
    hers = "/stats?player=" + host.player_page("Ana").split("/")[-1]
    assert host.get(hers).texts("#time") == ["Time played 135 minutes"]


def test_playing_less_or_at_bigger_tables_costs_nothing(host, library):
    for _ in range(3):
        store_order(library, "Ana", "Luis")
        store_order(library, "Luis", "Ana")
        store_order(library, "Pau", "Marta", "Zoe", None)
    store_order(library, "Ana", "Luis")
    assert shares(host) == [
        "Pau ahead of 9 of 9 rivals 100%",
        # Second of four is ahead of two rivals in three, which is better than 4 duels in 7.
        "Marta ahead of 6 of 9 rivals 67%",
        "Ana ahead of 4 of 7 rivals 57%",
        "Luis ahead of 3 of 7 rivals 43%",
        "Zoe ahead of 3 of 9 rivals 33%",
    ]


def test_one_lucky_game_leads_an_evening_but_not_a_season(host, library):
    store_order(library, "Zoe", "Ana")
    assert shares(host)[0] == "Zoe ahead of 1 of 1 rival 100%"
    for _ in range(4):
        store_game(library, ("Ana", 9, 1), ("Luis", 9, 1))
    assert shares(host) == ["Luis ahead of 2 of 4 rivals 50%", "Ana ahead of 2 of 5 rivals 40%"]
    assert "It takes 3 games with a result" in host.get("/stats/carnuta").text


def test_a_period_goes_by_the_calendar_where_the_game_was_played(host, library, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: madrid(2026, 3, 15, 1, 30))
    for at in [
        (2025, 12, 31, 23, 50),
        (2026, 1, 1, 0, 10),
        (2026, 3, 1, 0, 10),
        (2026, 3, 14, 2, 0),
        (2026, 3, 14, 21, 0),
        (2026, 3, 15, 0, 30),
    ]:
        store_order(library, "Ana", "Luis", at=madrid(*at))
    # Still February in Lima.
    store_order(library, "Ana", "Luis", at=madrid(2026, 3, 1, 0, 10), zone="America/Lima")
    counts = [leader(host, f"/stats?when={when}")[1] for when in ("tonight", "month", "year", "x")]
    assert counts == ["2 games", "4 games", "6 games", "7 games"]


def test_by_game_player_count_and_location(host, library):
    store_order(library, "Ana", "Luis", location="Casa de Ana")
    store_order(library, "Ana", "Luis", location="casa de ana", game="gatitos")
    store_order(library, "Luis", "Ana", "Pau", location="Bar & <Co>", game="gatitos")
    assert leader(host, "/stats") == (["Ana"], "3 games")
    assert leader(host, "/stats/gatitos") == (["Ana", "Luis"], "2 games")
    assert leader(host, "/stats?size=3") == (["Luis"], "1 game")
    assert leader(host, "/stats?location=CASA DE ANA") == (["Ana"], "2 games")
    page = host.get("/stats?size=2&location=Bar %26 <Co>")
    assert page.texts("option[selected]") == ["2 players", "Bar & <Co>"]
    assert page.texts("[name=location] option") == ["Anywhere", "Casa de Ana", "Bar & <Co>"]
    assert ("No games here." in page.text, page.links("Clear the filters")) == (True, ["/stats"])
    assert page.links("Carnuta") == ["/stats/carnuta?size=2&location=Bar+%26+%3CCo%3E"]


def test_a_player_has_no_games_of_a_game_that_they_never_played(host, library):
    store_order(library, "Ana", "Luis")
    store_order(library, "Pau", "Luis", game="gatitos")
    page = host.get("/stats/gatitos?player=" + host.player_page("Ana").split("/")[-1])
    assert (page.heading, page.texts(".empty")) == ("Ana", ["Ana has no games here."])
    assert "Luis" not in page.text


def test_what_is_unknown_counts_in_no_average_record_or_row(host, library):
    store_game(library, ("Ana", 16, 2, (2,) * 8), ("Luis", 30, 1, (30, *(0,) * 7)))
    store_game(library, ("Ana", 20, 1), ("Luis", None, None), ("Pau", None, None))
    store_game(library, ("Ana", None, None), ("Luis", None, None), ("Zoe", None, None))
    for _ in range(2):
        store_game(library, (None, None, None), (None, None, None))
    page = host.get("/stats/carnuta")
    assert page.texts("#scores p") == ["Luis average 30 · best 30", "Ana average 18 · best 20"]
    assert standings(host) == [
        *("Luis", "1 of 3 won, average 30", "Ana", "1 of 3 won, average 18"),
        *("Pau", "0 of 1 won", "Zoe", "0 of 1 won"),
    ]
    assert "3 games have no known winner." in page.text
    assert "Points by ingredient 1 game Circle 16 Triangle 1" in page.text
    assert "How the ancestor fares 2 games" in page.text
    assert page.texts("#records a") == [
        "Highest score Luis · today 30",
        "Widest win, in points Luis · today 14",
    ]


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_a_history_with_no_score_at_all_has_every_page_and_no_feat(host, library, game):
    for _ in range(5):
        store_game(library, ("Ana", None, None), ("Luis", None, None), game=game)
    for path in (f"/stats/{game}", f"/stats/{game}?player=1", "/stats", "/standings"):
        page = host.get(path)
        assert (page.status, "None" in page.text, page.select(".leader")) == (200, False, [])
    table = host.finished_game({"Ana": 5, "Luis": 3}, game)
    assert statistics.feats(library, library.table(table[3:])) == []


def test_records_streaks_and_form(host, library):
    first = store_game(library, ("Ana", 70, 1), ("Luis", 31, 2), at=clock.now() - 86_400)
    store_order(library, "Ana", "Luis")
    store_order(library, "Pau", "Zoe")
    store_game(library, ("Ana", None, None), ("Luis", None, None))
    store_order(library, "Ana", "Luis")
    for _ in range(2):
        store_order(library, "Luis", "Ana")
    page = host.get("/stats/carnuta")
    assert page.texts("#records a") == [
        "Highest score Ana · yesterday 70",
        "Widest win, in points Ana · yesterday 39",
        "Most wins in a row Ana · today 3",
        "Wins in a row, and counting Luis · today 2",
    ]
    assert page.tables[0] == first
    store_order(library, "Luis", "Ana")
    # Ana's first win has left her last five games.
    assert host.get("/stats/carnuta").texts(".lanes > :is(b, span)") == [
        *("Ana", "40%", "Luis", "60%")
    ]


def test_the_picture_has_the_chosen_standings_as_typed_and_no_link(app, host, library):
    at = madrid(2026, 3, 4, 20, 0)
    table = store_order(library, "<b>&", 'A "x"', location="<Bar>", at=at)
    store_order(library, "Pau", "Zoe", at=at)
    (share,) = host.get("/stats/carnuta?location=<Bar>").attributes(".bar [href^='/stand']", "href")
    page = host.get(share)
    assert plain(page.attributes("img", "alt")[0]) == (
        "Carnuta · All time · 1 game · <Bar>. <b>&: 1 of 1 won, average 50. "
        'A "x": 0 of 1 won, average 40.'
    )
    (address,) = page.attributes("#share-picture", "href")
    picture = host.get(address).html
    assert plain(" ".join(ElementTree.fromstring(picture).itertext())).startswith(
        "<b>& leads Carnuta All time · 1 game · <Bar> Games Wins Average <b>& 1 1 50"
    )
    assert ("Pau" in picture, table[3:] in picture) == (False, False)
    assert Visitor(app).get(address).status == 404


@pytest.mark.parametrize(
    ("number", "shown"), [(8.25, "8.3"), (7.25, "7.3"), (23 / 20, "1.2"), (-0.04, "0"), (None, "–")]
)
def test_a_half_rounds_up(number, shown):
    assert decimal(number) == shown


@pytest.mark.parametrize(
    ("tags", "date"),
    [
        ("en-GB,en;q=0.9", "4 Mar 2026"),
        ("en-AU", "4 Mar 2026"),
        ("en-US", "Mar 4, 2026"),
        ("en-QQ", "Mar 4, 2026"),
        ("es-ES,en-US;q=0.5", "4 mar 2026"),
    ],
)
def test_a_date_is_written_as_the_readers_region_writes_it(app, library, tags, date):
    store_order(library, "Ana", "Luis", at=madrid(2026, 3, 4, 20, 0))
    assert date in Visitor(app, tags).join_host().get("/history").text
