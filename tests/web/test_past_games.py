"""Logging a game afterwards, unknown scores, and changing what is known of a game."""

import csv
import io
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from assistant import clock
from assistant.store import migrations
from tests.support.visitor import Visitor


def log(visitor, totals, **fields):
    form = {"game": "carnuta", "date": "2025-03-14", "zone": "Europe/Madrid", "nonce": "n"}
    rows = {"name": [*totals, ""], "total": [*totals.values(), ""]}
    return visitor.post("/log", form | rows | fields)


def edit(visitor, table, page=None, **changes):
    """Send the form as it was drawn, but for these changes."""
    page = page or visitor.get(table + "/details")
    form = page.form("#p input:not([type=checkbox]), #p :checked")
    return visitor.post(table + "/details", form | changes)


def exported(visitor, *columns):
    text = visitor.get("/data/results.csv").html.removeprefix("\ufeff")
    return [tuple(row[name] for name in columns) for row in csv.DictReader(io.StringIO(text))]


def bg_stats(page):
    (link,) = page.attributes('a[href*="bgstatsapp"]', "href")
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


def test_a_logged_game_has_its_date_its_totals_and_no_rows(host):
    page = log(
        host,
        {"Ana": "40+8", "Luis": "", "Pau": "0"},
        location="Bar",
        note="Rain",
        minutes="25",
        winner="0",
    )
    assert (page.heading, page.scores) == ("Ana wins", ["48", "0", "?"])
    assert page.select("#undo:not([hidden]), .ranking .chart") == []
    assert exported(host, "Points", "Place", "Won", "Carnuta: Day 1") == [
        *(("48", "1", "1", ""), ("", "", "0", ""), ("0", "2", "0", ""))
    ]
    assert set(exported(host, "Date", "Minutes", "Note", "Location")) == {
        ("2025-03-14 12:00", "25", "Rain", "Bar")
    }
    assert "– Luis: ?" in host.get(page.url + "/result.txt").text
    assert host.get(page.url + "/print").texts(".data tr")[1] == "Ana 48 1"


def test_a_double_tap_logs_once_and_add_another_keeps_the_table_but_not_the_totals(host):
    for _ in range(2):
        page = log(host, {"Ana": 3, "Luis": 5}, game="gatitos", location="Bar", another=1)
    assert len(exported(host, "Player")) == 2
    assert page.notices[0].endswith("Luis wins.")
    assert (page.field("date"), page.field("location")) == ("2025-03-14", "Bar")
    assert page.attributes("[name=name]", "value")[:3] == ["Ana", "Luis", ""]
    assert set(page.attributes("[name=total]", "value")) == {""}
    assert page.attributes(":checked", "value") == ["gatitos"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"date": "2025-02-30"}, "Give the date on which the game was played."),
        ({"date": "0025-02-03"}, "Give the date on which the game was played."),
        ({"date": "9000-01-01"}, "That date is in the future."),
        ({"total": ["4", "2,5"]}, "Luis: “2,5” is not a whole number"),
        ({"name": ["Ana", "ana"]}, "Two players are called “ana”"),
        ({"name": list("ABCDE")}, "Carnuta takes 2 to 4 players"),
        ({"minutes": "ages"}, "The duration is a number of minutes"),
        ({"location": "x" * 81}, "Location: That has 81 characters"),
    ],
)
def test_a_bad_entry_is_explained_and_nothing_typed_is_lost(host, fields, said):
    page = log(host, {"Ana": 4, "Luis": 2}, note="Kept", **fields)
    (notice,) = page.notices
    assert (page.status, said in notice, page.field("note")) == (422, True, "Kept")
    assert (page.field("total"), exported(host, "Player")) == ("4", [])


def test_a_tie_without_rows_is_shared_until_a_winner_is_named(host):
    page = log(host, {"Ana": 48, "Luis": 48, "Pau": 3})
    assert (page.heading, bool(page.links("Name the winner"))) == ("A tie!", True)
    page = edit(host, page.url, winner=["1"])
    assert (page.heading, page.texts(".place")) == ("Luis wins", ["1", "2", "3"])
    page = edit(host, page.url, total=["50", "48", "3"])
    assert "Named by hand, although Ana scored more." in page.text
    assert edit(host, page.url, winner=[]).heading == "Ana wins"


def test_with_no_score_there_is_no_winner_unless_one_is_named(host):
    table = log(host, {"Ana": "", "Luis": ""}).url
    assert host.get(table).heading == "No winner known"
    assert exported(host, "Points", "Place", "Won") == [("", "", "0")] * 2
    assert edit(host, table, winner=["1"]).heading == "Luis wins"
    assert exported(host, "Points", "Place", "Won") == [("", "2", "0"), ("", "1", "1")]


def test_one_known_score_is_no_win(host):
    page = log(host, {"Luis": "", "Ana": 3, "Pau": ""})
    assert (page.heading, page.scores) == ("No winner known", ["3", "?", "?"])
    assert exported(host, "Place", "Won") == [("", "0")] * 3
    assert host.get("/history").texts(".scoreline") == ["Ana 3 · Luis ? · Pau ?"]
    stats = host.get("/stats/carnuta")
    assert (stats.select(".leader, #fair"), "has no known winner" in stats.text) == ([], True)
    assert edit(host, page.url, total=["1", "3", "2"]).heading == "Ana wins"


def test_a_released_databases_unearned_wins_go_and_named_ones_stay(host, library):
    tables = [log(host, {"Ana": 3, "Luis": "", "Pau": ""}, nonce=n).url for n in range(5)]
    _never_named, _named, unnamed, undone, struck = tables
    for table in tables[1:]:
        edit(host, table, winner=["0"])
    naming = len(library.table(undone[3:]).timeline.entries)
    edit(host, unnamed, winner=[])
    host.move(undone, "undo", target=naming)
    host.move(struck, "strike", target=naming)
    log(host, {"Ana": 3, "Luis": 1})
    right = exported(host, "Place")
    assert [place for (place,) in right[::3]] == ["", "1", "", "", "", "1"]
    with library.store.writing() as db:
        db.execute("UPDATE seats SET place = 1 WHERE seat = 0")
        migrations.unknown_winners(db)
    assert exported(host, "Place") == right


def test_a_blank_column_can_be_called_unknown_until_a_cell_is_typed(host):
    table = host.open_table("carnuta", just_score=True)
    host.write(table, 0, "day1", "30")
    _as_zero, unknown = host.move(table, "finish").attributes(".notice [name=act]", "value")
    assert host.send(table, {"act": unknown}).scores == ["30", "?"]
    assert exported(host, "Points", "Carnuta: Day 2") == [("30", "0"), ("", "")]
    assert host.write(table, 1, "day2", "31").heading == "Luis wins"


def test_a_wholly_blank_sheet_is_not_passed_off_as_a_win(host):
    table = host.open_table("gatitos", just_score=True)
    page = host.move(table, "finish")
    assert page.notices == ["The sheet is blank, so it names no winner."]
    assert host.send(table, {"act": page.offer}).heading == "No winner known"
    assert exported(host, "Won") == [("0",), ("0",)]


def test_any_games_date_location_and_duration_can_be_changed_and_undone(host, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: clock.read_time("2025-07-05T21:30:00+02:00"))
    table = host.finished_game({"Ana": 5, "Luis": 3}, zone="Europe/Madrid")
    page = edit(host, table, date="2025-01-04", location="Bar", minutes="40")
    columns = ("Date", "Location", "Minutes", "Carnuta: Day 1")
    assert exported(host, *columns)[0] == ("2025-01-04 21:30", "Bar", "40", "5")
    assert bg_stats(page)["playDate"] == "2025-01-04 20:30:00"
    for _ in range(3):
        host.send(table, {"act": host.get(table + "/menu").attributes("#undo", "value")[0]})
    assert exported(host, *columns)[0] == ("2025-07-05 21:30", "", "", "5")


def test_a_form_left_open_changes_only_what_was_changed_in_it(app, host):
    table = log(host, {"Ana": 5, "Luis": 3}, location="Our secret den").url
    guest = Visitor(app)
    opened = guest.get(table + "/details")
    edit(host, table, total=["5", "9"], location="Bar")
    edit(guest, table, opened, minutes="20")
    assert exported(host, "Points", "Location", "Minutes")[1] == ("9", "Bar", "20")
    assert (opened.select("datalist option"), len(host.get("/log").select("option"))) == ([], 1)


def test_the_bg_stats_link_has_the_location_and_the_catalogues_id_and_no_false_score(host):
    play = bg_stats(log(host, {"Ana": 5, "Luis": ""}, location="Bar"))
    assert (play["location"], play["game"]["bggId"]) == ("Bar", 457386)
    assert [each.get("score") for each in play["players"]] == [5, None]
    play = bg_stats(log(host, {"Ana": 5, "Luis": 2}, game="gatitos"))
    assert ("location" in play, "bggId" in play["game"]) == (False, False)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ({}, False),
        ({"date": "2025-03-15"}, True),
        ({"name": ["Ana", "Pau"]}, True),
        ({"minutes": "20"}, True),
    ],
)
def test_after_add_another_a_game_needs_no_totals_but_something_new(host, typed, saved):
    page = log(host, {"Ana": 3, "Luis": 5}, another=1)
    form = page.form("#p input:not([type=radio], [type=checkbox]), #p :checked")
    page = host.post(page.attributes("#p", "action")[0], form | typed)
    assert ("so no further game was saved" in page.text) is not saved
    assert len(exported(host, "Player")) == (4 if saved else 2)
