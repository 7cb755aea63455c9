"""Putting a player away, and merges that last."""

import io
import json

import pytest

from tests.support.visitor import Visitor

LISTS = ("/new/carnuta", "/stats/carnuta", "/stats", "/standings.svg")


def where_listed(host, name):
    found = [path for path in LISTS if name in host.get(path).html]
    found += ["filter"] * (name in host.get("/history").texts("option"))
    return found + ["group"] * (name in host.get("/group").texts("main > .chips a"))


@pytest.fixture
def guest(host):
    """The page of a guest who came once, and won."""
    host.finished_game({"Zoe": 30, "Ana": 20})
    host.finished_game({"Ana": 9, "Luis": 5})
    return host.player_page("Zoe")


def test_a_guest_is_put_away_with_their_games_kept_and_brought_back(host, guest):
    everywhere, backup = [*LISTS, "filter", "group"], host.get("/data/backup.json").html
    assert where_listed(host, "Zoe") == everywhere
    assert host.post(guest + "/put-away").texts("#put-away a") == ["Zoe"]
    assert where_listed(host, "Zoe") == []
    assert "Zoe" not in host.get(host.player_page("Luis")).text
    assert "Ana 1 of 2 won, average 14.5" in host.get("/stats").text
    assert json.loads(host.get("/data/backup.json").html)["games"] == json.loads(backup)["games"]
    page = host.get(guest)
    games = host.get(page.links("Their games")[0])
    assert (len(games.tables), games.texts("option[selected]")) == (1, ["Zoe"])
    assert "Zoe 1 of 1" in host.get(page.links("Their statistics")[0]).text
    host.post(guest + "/bring-back")
    assert where_listed(host, "Zoe") == everywhere


def test_a_new_game_brings_a_player_back_and_fixing_an_old_one_does_not(host, guest):
    host.post(guest + "/put-away")
    host.write(host.get("/history").tables[-1], 0, "day2", "4")
    assert where_listed(host, "Zoe") == []
    host.finished_game({"zoe": 1, "Ana": 2})
    assert "group" in where_listed(host, "Zoe")


def test_another_group_cannot_put_a_player_away(app, host, guest):
    assert Visitor(app).post(guest + "/put-away").status == 404


@pytest.mark.parametrize(
    ("do", "fields"), [("strike", {}), ("amend", {"move": "rename", "seat": 0, "name": "Inigo"})]
)
def test_a_merge_that_a_release_wrote_into_a_game_stays_merged(host, library, do, fields):
    table = host.finished_game({"Inigo": 4, "Luis": 1})
    host.finished_game({"Íñigo": 8, "Luis": 1})
    host.move(table, "respell", seat=0, name="Íñigo")
    respelling = len(library.table(table[3:]).timeline.entries)
    page = host.move(table, do, target=respelling, **fields)
    assert page.notices == [f"There is no move {respelling} to correct."]
    assert host.get("/group").texts(".chips a") == ["Íñigo", "Luis"]


def test_a_stored_game_that_struck_its_rename_is_still_imported(host):
    moves = [{"do": "respell", "seat": 0, "name": "Anita"}, {"do": "strike", "target": 1}]
    record = {"format": 1, "game": "carnuta", "players": ["Ana", "Luis"], "moves": moves}
    host.post("/data", {"file": (io.BytesIO(json.dumps(record).encode()), "game.json")})
    assert host.get("/group").texts(".chips a") == ["Ana", "Luis"]
