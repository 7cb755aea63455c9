"""The pocket edition's Python, outside a browser."""

import io
import json
import sqlite3
from contextlib import closing

import pytest

from assistant import clock
from assistant.pocket import copies
from assistant.pocket.bridge import Bridge
from assistant.store.copies import make_copy
from assistant.store.failures import StoreFailure
from tests.support.histories import backup
from tests.support.sync import Pocket

HOUR = 3600


@pytest.fixture
def pocket(data):
    opened = Pocket(data)
    yield opened
    opened.close()


@pytest.fixture
def wait(monkeypatch):
    def move_on(seconds):
        later = clock.now() + seconds
        monkeypatch.setattr(clock, "now", lambda: later)

    return move_on


def test_the_cookie_comes_back_after_a_restart_under_a_path(data):
    root = "https://example.test/juegos/de%20mesa/"
    first = Bridge(str(data), root)
    head = json.loads(first.answer("GET", root + "language/es", "[]", None)[0])
    assert (head["status"], head["url"]) == (200, root)
    _, body = Bridge(str(data), root, head["cookie"]).answer("GET", root + "history", "[]", None)
    assert b"Historial" in body


def test_a_backup_is_offered_after_three_games_and_then_leaves_the_player_alone(pocket, wait):
    pocket.finish(2)
    assert not pocket.is_offered_a_backup
    pocket.finish()
    assert pocket.is_offered_a_backup
    assert pocket.post("/pocket/backup/later").heading == "Sobremesa"
    wait(HOUR)
    pocket.finish(9)
    assert not pocket.is_offered_a_backup
    pocket.finish()
    assert pocket.is_offered_a_backup
    pocket.post("/pocket/backup/made")
    assert not pocket.is_offered_a_backup
    wait(HOUR)
    pocket.finish(3)
    assert pocket.is_offered_a_backup


@pytest.mark.parametrize("own", [0, 3])
def test_imported_games_call_for_no_backup_and_hide_none_that_do(pocket, own):
    pocket.finish(own)
    pocket.post("/data", {"file": (io.BytesIO(json.dumps(backup(9)).encode()), "backup.json")})
    assert pocket.games == own + 9
    assert pocket.is_offered_a_backup == bool(own)


def test_games_from_a_sheet_are_not_in_the_last_backup(pocket, wait):
    pocket.finish()
    pocket.post("/pocket/backup/made")
    page = pocket.get("/data")
    assert ("Last backup: today." in page.text, page.select("#at-risk")) == (True, [])
    wait(60)
    sheet = "Date,Game,Ana,Luis\n2020-03-14,Carnuta,62,59\n"
    pocket.post("/data", {"pasted": sheet, "confirm": "1"})
    assert pocket.games == 2
    assert pocket.get("/data").select("#at-risk")


def test_a_game_is_under_way_until_it_ends_or_rests_for_three_hours(pocket, wait):
    def playing():
        return pocket.client.get("/pocket/playing").json["playing"]

    pocket.finish()
    assert not playing()
    table = pocket.open_table("carnuta")
    assert playing()
    wait(3 * HOUR)
    assert not playing()
    pocket.move(table, "start", seat=0)
    assert playing()


def test_restoring_a_copy_can_be_undone(pocket, data):
    table = pocket.open_table("gatitos", just_score=True)
    pocket.write(table, 0, "diners", "4")
    make_copy(data / "sobremesa.db", "daily", "2020-03-01")
    pocket.write(table, 0, "diners", "9", was="4")
    pocket.finish()
    assert (
        pocket.get("/pocket/copies").texts(".item")[-1] == "March 1, 2020 Start of the day · 1 game"
    )

    assert pocket.post("/pocket/copies/daily-2020-03-01").notices == ["The copy is restored."]
    assert (pocket.games, pocket.get(table).scores[0]) == (1, "4")
    page = pocket.get("/pocket/copies")
    assert page.texts(".item")[0].endswith("Before restoring a copy · 2 games")
    pocket.post(page.attributes(".item", "href")[0])
    assert (pocket.games, pocket.get(table).scores[0]) == (2, "9")


def test_a_copy_that_cannot_be_read_replaces_nothing(pocket, data):
    pocket.finish()
    (data / "backups" / "daily-2020-03-01.db").write_bytes(b"not a database" * 100)
    assert pocket.get("/pocket/copies").texts(".item")[-1].endswith("cannot be read")
    page = pocket.post("/pocket/copies/daily-2020-03-01")
    assert page.notices == ["This copy cannot be read. Nothing was changed: try another."]
    assert pocket.games == 1
    assert pocket.post("/pocket/copies/sobremesa").status == 404


def test_a_damaged_database_is_set_aside_and_its_copies_are_offered(pocket, data):
    pocket.finish()
    make_copy(data / "sobremesa.db", "daily", "2020-03-01")
    pocket.close()
    (data / "sobremesa.db").write_bytes(b"damaged" * 1000)
    with closing(Pocket(data)) as again:
        assert again.get("/").links("Restore a copy") == ["/pocket/copies"]
        assert [file.read_bytes() for file in data.glob("damaged-*/*.db")] == [b"damaged" * 1000]
        assert again.post("/pocket/copies/daily-2020-03-01").links("Restore a copy") == []
        assert again.games == 1


def test_a_database_from_a_newer_build_is_left_untouched(pocket, data):
    pocket.close()
    with closing(sqlite3.connect(data / "sobremesa.db")) as db, db:
        db.execute("UPDATE _sqlite_migrations SET name = 'from_the_future' WHERE rowid = 1")
    with pytest.raises(StoreFailure):
        Pocket(data)
    assert not copies.has_set_aside(data)


def test_a_write_that_the_browser_has_had_no_room_for_acknowledges_nothing(pocket):
    head, body = pocket.bridge.no_room("[]")
    assert json.loads(head)["status"] == 503
    assert "X-Entry" not in head
    assert "storage is full" in body.decode()


def test_a_backup_made_in_mid_game_does_not_cover_its_end(pocket, wait):
    table = pocket.open_table("gatitos", just_score=True)
    pocket.post("/pocket/backup/made")
    wait(HOUR)
    for seat, row in [(0, "diners"), (0, "sides"), (1, "diners"), (1, "sides")]:
        pocket.write(table, seat, row, "4")
    pocket.move(table, "finish")
    assert pocket.get("/data").select("#at-risk")


def test_no_screen_sends_the_player_to_a_server_or_another_phones_code(pocket):
    table = pocket.finished_game({"Ana": 5, "Luis": 3})
    seen, found = set(), ["/", "/t/mistyped", pocket.open_table("gatitos"), table]
    while found:
        seen.add(path := found.pop())
        page = pocket.get(path)
        assert page.status == (404 if "mistyped" in path else 200), path
        if page.select(".screen:not(#s-server)"):
            assert not any(words in page.text for words in ("QR", "the server", "Wi-Fi")), path
        links = {link.partition("?")[0] for link in page.attributes('a[href^="/"]', "href")}
        links -= {"/language/es", "/licences.txt", *seen, *found}
        found += [link for link in links if not link.endswith(("/move", "/card"))]
    assert {"/pocket/copies", "/group", f"{table}/share"} <= seen
