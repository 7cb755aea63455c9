import io
import json
from datetime import datetime
from urllib.parse import unquote
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import pytest

from assistant import clock
from assistant.services.group import erasing
from assistant.services.history import games, statistics
from tests.support import histories
from tests.support.visitor import Visitor, plain


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(*parts, zone="America/New_York"):
        moment = int(datetime(*parts, tzinfo=ZoneInfo(zone)).timestamp())
        monkeypatch.setattr(clock, "now", lambda: moment)

    return set_to


def listed(visitor, query=""):
    return visitor.get("/history" + query).texts('a.item[href^="/t/"]')


def wins(visitor):
    page = visitor.get("/stats/carnuta")
    return page.texts("#standings :is(.name > b, .unseen)") + page.texts("#scores p")


def test_a_rename_after_ten_games_is_followed_everywhere(host):
    tables = [host.finished_game({"Anna": 10 + n, "Luis": 15}) for n in range(10)]
    host.post(host.player_page("Anna"), {"name": "Ana"})
    assert wins(host) == [
        *("Luis", "6 of 10 won, average 15", "Ana", "5 of 10 won, average 14.5"),
        *("Luis average 15 · best 15", "Ana average 14.5 · best 19"),
    ]
    assert all("Ana " in game for game in listed(host))
    page = host.get(tables[-1])
    assert page.heading == "Ana wins"
    assert host.get(tables[-1] + "/menu").select("#undo:not([hidden])") == []


def test_two_spellings_merge_once_it_is_confirmed(host):
    host.finished_game({"Inigo": 4, "Luis": 1})
    host.finished_game({"Íñigo": 8, "luis": 1})
    path = host.player_page("Inigo")
    assert "cannot be undone" in host.post(path, {"name": "íñigo"}).notices[0]
    assert host.post(path, {"name": "íñigo", "merge": "Someone else"}).status == 422
    assert host.get(path).attributes("button[name=name]", "value") == ["Íñigo"]
    host.post(path, {"name": "íñigo", "merge": "Íñigo"})
    assert wins(host) == [
        *("Íñigo", "2 of 2 won, average 6", "Luis", "0 of 2 won, average 1"),
        *("Íñigo average 6 · best 8", "Luis average 1 · best 1"),
    ]


def test_players_who_have_met_cannot_be_merged(host):
    host.finished_game({"Ana": 4, "Luis": 1})
    page = host.post(host.player_page("Ana"), {"name": "Luis", "merge": "Luis"})
    assert "have sat in the same game" in page.notices[0]


def test_unfinished_abandoned_left_out_and_deleted_games_change_no_average(host):
    host.finished_game({"Ana": 10, "Luis": 20})
    before = wins(host)
    unfinished, abandoned = (host.open_table("carnuta", just_score=True) for _ in range(2))
    for table in (unfinished, abandoned):
        host.write(table, 0, "day1", "99")
    host.move(abandoned, "abandon")
    host.move(host.finished_game({"Ana": 99, "Luis": 1}), "leave_out")
    host.post(host.finished_game({"Ana": 98, "Luis": 1}) + "/delete")
    assert wins(host) == before
    assert [game.split(" · ")[-1] for game in listed(host)] == [
        *("not in the statistics", "abandoned", "unfinished", "today")
    ]
    assert host.get("/").attributes(".resume", "href") == [unfinished]


def test_a_deleted_game_can_be_brought_back_for_thirty_days(host, library, set_clock):
    set_clock(2026, 3, 1)
    table = host.finished_game({"Ana": 10, "Luis": 20})
    (restore,) = host.post(table + "/delete").attributes("main form", "action")
    assert host.get(table).status == 404
    set_clock(2026, 3, 30)
    erasing.purge(library)
    host.post(restore)
    assert host.get(table).heading == "Luis wins"
    host.post(table + "/delete")
    set_clock(2026, 4, 30)
    erasing.purge(library)
    assert host.post(restore).status == 404


def test_a_game_across_midnight_is_dated_by_the_tables_own_zone(host, set_clock):
    set_clock(2026, 3, 14, 23, 50)
    table = host.open_table("gatitos", zone="America/New_York")
    host.move(table, "start", seat=1)
    host.move(table, "win_diner", seat=0, points=3)
    host.move(table, "annotate", note="Pi day & 100% fun")
    set_clock(2026, 3, 15, 0, 10)
    host.move(table, "to_scoring")
    host.move(table, "finish", repair=1)
    set_clock(2026, 6, 1)
    assert "Mar 14, 2026 · 20 min Pi day & 100% fun" in listed(host)[0]
    assert "2026-03-14 23:50" in host.get("/data/results.csv").html

    (address,) = host.get(table).attributes('a[href^="https:"]', "href")
    site, _, link = address.partition("?data=")
    assert site == "https://app.bgstatsapp.com/createPlay.html"
    play = json.loads(unquote(link))
    ids = [play.pop("sourcePlayId"), *(player.pop("sourcePlayerId") for player in play["players"])]
    assert ("%20" in link, "+" in link, table[3:] in link, len(set(ids))) == (True, False, False, 3)
    assert play == {
        "sourceName": "Sobremesa",
        "playDate": "2026-03-15 04:10:00",
        "durationMin": 20,
        "comments": "Pi day & 100% fun",
        "game": {
            "name": "Gatitos Glotones",
            "sourceGameId": "gatitos",
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {"name": "Ana", "startPlayer": False, "winner": True, "rank": 1, "score": 3},
            {"name": "Luis", "startPlayer": True, "winner": False, "rank": 2, "score": 0},
        ],
    }


def test_an_old_result_offers_no_undo_and_a_night_between_moves_is_not_play(host, set_clock):
    set_clock(2026, 3, 1, 20, 0)
    table = host.open_table("gatitos")
    host.move(table, "start", seat=0)
    set_clock(2026, 3, 1, 20, 25)
    host.move(table, "to_scoring")
    set_clock(2026, 3, 2, 9, 0)
    host.move(table, "finish", repair=1)
    assert "Undo" in host.move(table + "/sheet", "set_total", seat=0, points=3).text
    set_clock(2026, 3, 3)
    assert "Undo" not in host.get(table + "/sheet").text
    assert "25 min" in host.get(table).text


def test_history_is_paged_newest_first_and_filtered(host):
    backup = histories.backup(120)
    host.post("/data", {"file": (io.BytesIO(json.dumps(backup).encode()), "b.json")})
    player = host.player_page("Ana").split("/")[-1]
    path, seen = [f"/history?game=gatitos&player={player}"], []
    while path:
        page = host.get(path[0])
        seen += page.tables
        path = page.links("Earlier games")
    dates = [json.loads(host.get(table + "/record.json").html)["created"] for table in seen]
    hers = [g for g in backup["games"] if g["game"] == "gatitos" and "Ana" in g["players"]]
    assert dates == [game["created"] for game in reversed(hers)]
    assert len(listed(host)) == games.PAGE < len(hers)


def test_records_start_with_a_fifth_game_and_are_against_earlier_games_only(app, host, library):
    tables = [host.finished_game({"Ana": 27 + n, "Luis": 7 + n}) for n in range(3)]
    tables.append(host.finished_game({"Ana": 30, "Luis": 10, "Pau": 1}))
    fifth = host.finished_game({"Ana": 31, "Luis": 12, "Pau": 9})
    assert host.get(fifth).texts(".feat") == [
        "Group record for Ana! The best before was 30.",
        "Personal best for Luis, up from 10.",
    ]
    assert [statistics.feats(library, library.table(table[3:])) for table in tables] == [[]] * 4
    assert Visitor(app).get(fifth).texts(".feat") == []


def test_the_picture_of_a_tie_says_what_broke_it(host):
    table = host.open_table("carnuta", just_score=True)
    host.send(table, {"c-0-day1": 5, "c-0-day2": 5, "c-1-day1": 7, "c-1-day2": 3})
    host.move(table, "finish", repair=1)
    said = plain(" ".join(ElementTree.fromstring(host.get(table + "/result.svg").html).itertext()))
    assert ("Luis wins" in said, "Luis has 7 in" in said, "Ana has 5 in" in said) == (True,) * 3


def test_a_shared_result_has_the_names_as_typed_and_no_link(host):
    table = host.finished_game({"<b>&": 9, "100%": -3})
    text, picture = host.get(table + "/result.txt").html, host.get(table + "/result.svg").html
    assert text.splitlines()[0] == "🏆 <b>& wins"
    assert "1. <b>&: 9\n2. 100%: -3\nBy 12 points." in text
    assert "<b>& wins" in ElementTree.fromstring(picture).itertext()
    assert table[3:] not in text + picture


def test_a_name_stays_text_on_the_share_screen(host):
    page = host.get(host.finished_game({'"><b>x</b>': 9, 'Ana "la Jefa"': 3}) + "/share")
    assert "<b>x</b>" not in page.html
    assert '2. Ana "la Jefa": 3' in plain(page.attributes("img", "alt")[0])


def test_a_bad_upload_says_why_and_adds_nothing(host):
    page = host.post("/data", {"file": (io.BytesIO(b'{"format": 1,,}'), "x.json")})
    assert page.notices == ["Nothing was imported. The file is not valid JSON near line 1."]
    assert listed(host) == []
