"""Erasing, the purges, the expiry of empty groups, and the quota."""

import io
import json
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from assistant import clock
from assistant.cli.serve import keep_sweeping
from assistant.services.group import erasing, groups
from assistant.services.library import Library
from assistant.store import database, quota
from assistant.store.copies import make_copy
from assistant.store.folder import DATABASE
from tests.operations.support import wait_for
from tests.pocket.test_app import Pocket
from tests.support import histories
from tests.support.histories import as_released
from tests.support.visitor import Visitor
from tests.test_stored_data import FIRST
from tests.web.test_past_imports import bring_in

DAY = 86_400


@pytest.fixture
def days_later(monkeypatch):
    start = clock.now()
    return lambda days: monkeypatch.setattr(clock, "now", lambda: start + int(days * DAY))


def on_disk(data, word, files="sobremesa.db*"):
    return any(word.encode() in path.read_bytes() for path in data.rglob(files))


def secret_game(visitor):
    table = visitor.finished_game({"Secreta": 7, "Ana": 5})
    visitor.move(table, "annotate", note="Confidencial")
    return table


def upload(visitor, backup):
    return visitor.post("/data", {"file": (io.BytesIO(json.dumps(backup).encode()), "b.json")})


def erase_group(visitor):
    return visitor.post("/group/erase", {"sure": visitor.get("/group/erase").field("sure")})


def group_count(library):
    return library.store.db["groups"].count


def test_a_deleted_game_is_erased_now_from_the_file_too(app, host, library, data):
    kept, other = host.finished_game({"Ana": 1, "Luis": 2}), host.open_table("gatitos")
    host.post(other + "/delete")
    table = secret_game(host)
    erase = f"/history/erase/{library.table(table[3:]).row.uid}"
    host.post(erase)
    assert host.get(table).status == 200, "Only a deleted game can be erased."
    assert erase in host.post(table + "/delete").links("Erase now")
    assert "leaves the automatic copies too" in host.get(erase).text
    Visitor(app).post(erase)
    assert on_disk(data, "Confidencial")
    page = host.post(erase)
    assert (page.notices, len(page.links("Erase now"))) == (["Erased."], 1)
    assert [word for word in ("Confidencial", "Secreta", table[3:]) if on_disk(data, word)] == []
    assert "There are no deleted games" in host.post("/history/erase").text
    assert host.get("/history").tables == [kept]


def test_a_group_erases_itself_once_it_confirms_and_no_other_is_touched(app, host, library, data):
    kept, stranger = host.finished_game({"Ana": 1, "Luis": 2}), Visitor(app)
    table = secret_game(stranger)
    stranger.move("/box/gatitos", "note_total", total=30)
    link = stranger.get("/manifest.json").response.json["start_url"]
    assert stranger.get("/group/erase").attributes("[data-file]", "href") == ["/data/backup.json"]
    for form in ({}, {"sure": groups.host(library).id}):
        assert stranger.post("/group/erase", form).status == 422
    assert stranger.get(table).status == 200
    assert erase_group(stranger).notices == ["Everything is erased."]
    assert (Visitor(app).get(link).status, stranger.get(table).status) == (404, 404)
    assert [word for word in ("Confidencial", "Secreta", link[3:]) if on_disk(data, word)] == []
    assert (group_count(library), host.get("/history").tables) == (1, [kept])


def test_the_hosts_group_is_emptied_and_its_backup_brings_it_back(host, library, data):
    secret_game(host)
    group, backup = groups.host(library), json.loads(host.get("/data/backup.json").html)
    erase_group(host)
    assert (host.get("/history").tables, on_disk(data, "Secreta")) == ([], False)
    assert groups.host(library) == group
    upload(host, backup)
    assert as_released(json.loads(host.get("/data/backup.json").html)) == as_released(backup)


def test_an_erasure_that_is_cut_short_is_finished_by_the_sweep(
    app, library, data, monkeypatch, days_later
):
    stranger = Visitor(app)
    table = secret_game(stranger)
    with monkeypatch.context() as broken:
        broken.setattr(library.store, "write_each", lambda *_: 1 / 0)
        assert erase_group(stranger).status == 500
    assert stranger.get(table).status == 404
    days_later(0.01)
    stranger.get("/")
    assert (group_count(library), on_disk(data, "Secreta")) == (0, False)


def test_a_reader_only_delays_the_clearing_of_the_file(host, library, data, days_later):
    host.post(secret_game(host) + "/delete")
    with closing(sqlite3.connect(library.store.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM tables").fetchall()
        assert host.post("/history/erase").notices == ["Erased."]
    days_later(0.01)
    host.get("/")
    assert not on_disk(data, "Confidencial")


def test_a_large_file_is_rebuilt_only_once_nobody_is_playing(host, library, monkeypatch):
    monkeypatch.setattr(database, "REBUILT_AT_ONCE_BYTES", 0)
    upload(host, histories.backup(60))
    erase_group(host)
    size = library.store.path.stat().st_size
    library.store.finish_scrub()
    assert library.store.path.stat().st_size == size
    monkeypatch.setattr(database, "QUIET_SECONDS", 0)
    library.store.finish_scrub()
    assert library.store.path.stat().st_size < size


def test_a_purge_is_on_time_with_no_restart(host, days_later):
    host.post(secret_game(host) + "/delete")
    days_later(29.9)
    assert "Secreta" in host.get("/history/deleted").text
    days_later(30.1)
    assert "Secreta" not in host.get("/history/deleted").text


@pytest.mark.parametrize("jump", [365, -365])
@pytest.mark.parametrize("stays", [True, False], ids=["for good", "for a day"])
def test_a_deleted_game_gets_its_days_when_the_clock_jumps(host, library, days_later, jump, stays):
    empty = groups.create(library)
    host.post(secret_game(host) + "/delete")
    days_later(jump)
    host.post(host.finished_game({"Later": 1, "Ana": 2}) + "/delete")
    days_later(jump * stays + 0.5)
    host.get("/")
    days_later(jump * stays + 29)
    assert {"Secreta", "Later"} <= set(host.get("/history/deleted").text.split())
    assert groups.find(library, empty.key)
    days_later(jump * stays + 32)
    assert "There are no deleted games" in host.get("/history/deleted").text


def test_copies_from_a_wrong_clock_push_out_no_recent_one(data, library):
    for year, days in ((2031, 7), (2030, 3)):
        for day in range(1, days + 1):
            make_copy(data / DATABASE, "daily", f"{year}-01-0{day}")
    assert len(list(data.glob("backups/daily-203*.db"))) == 10


@pytest.mark.parametrize("what", ["game", "group", "import"])
def test_what_is_erased_leaves_the_log_at_once_and_the_copies_soon(
    app, host, data, days_later, what
):
    host.finished_game({"Guardada": 1, "Luis": 2})
    stranger = Visitor(app)
    page = bring_in(stranger, "Date,Game,Secreta,Ana\n2025-01-01,Carnuta,7,5", "Confidencial.csv")
    make_copy(data / DATABASE, "daily", "2020-01-01")
    (data / "backups" / "daily-2020-01-02.db").write_text("Damaged" * 100)
    if what == "game":
        stranger.post(page.tables[0] + "/delete")
        stranger.post("/history/erase")
    elif what == "group":
        erase_group(stranger)
    else:
        stranger.post(page.attributes(".asks form", "action")[0])
    assert (on_disk(data, "Secreta"), on_disk(data, "Secreta", "daily*")) == (False, True)
    days_later(0.1)
    host.get("/")
    app.extensions["library"].store.close()
    assert not any(on_disk(data, word, "*.*") for word in ("Secreta", "Confidencial"))
    assert on_disk(data, "Guardada", "daily-2020-01-01.db")


def test_a_copy_from_before_an_upgrade_forgets_too(data):
    data.mkdir()
    shutil.copy(FIRST / DATABASE, data)
    with closing((library := Library(data, threads=False)).store):
        assert on_disk(data, "Luis", "before-upgrade*")
        erasing.erase_group(library, groups.host(library))
    assert not on_disk(data, "Luis", "*.*")


def test_a_server_purges_even_if_nobody_visits(app, host, data, days_later):
    host.post(secret_game(host) + "/delete")
    days_later(45)
    stopped = threading.Event()
    sweeping = threading.Thread(
        target=keep_sweeping, args=(app.extensions["sweeper"], stopped, 0.01)
    )
    sweeping.start()
    try:
        wait_for(lambda: not on_disk(data, "Confidencial"))
    finally:
        stopped.set()
        sweeping.join()


def test_only_a_group_with_nothing_in_it_and_no_visit_expires(app, host, library, days_later):
    idle, visiting, released = (groups.create(library) for _ in range(3))
    with library.store.writing() as db:
        db.execute("UPDATE groups SET used_at = NULL WHERE id = ?", [released.id])
    with_game, with_box, visitor = Visitor(app), Visitor(app), Visitor(app)
    table = with_game.open_table("carnuta")
    with_box.move("/box/gatitos", "note_total", total=30)
    days_later(20)
    visitor.get(f"/g/{visiting.key}")
    days_later(31)
    host.get("/")
    assert [bool(groups.find(library, g.key)) for g in (idle, visiting, released)] == [
        *(False, True, True)
    ]
    days_later(90)
    host.get("/")
    assert (group_count(library), with_game.get("/history").tables) == (3, [table])
    assert with_box.get("/box/gatitos/total").field("total") == "30"


@pytest.mark.parametrize(("limit", "most"), [("MOST_GAMES", 2), ("MOST_ENTRIES", 3)])
def test_a_full_group_adds_no_game_plays_on_and_makes_room_by_erasing(
    app, host, monkeypatch, limit, most
):
    stranger = Visitor(app)
    running, done = stranger.open_table("gatitos"), secret_game(stranger)
    monkeypatch.setattr(quota, limit, most)
    for page in (
        stranger.post("/new/carnuta", {"name": ["Zoe", "Pau"]}),
        stranger.post(done + "/again"),
        upload(stranger, histories.backup(1)),
    ):
        assert (page.status, page.heading) == (409, "No room for more games")
    assert stranger.get("/history").tables == [done, running]
    assert stranger.move(running, "start", seat=1).heading == "Enjoy the game"
    upload(host, histories.backup(5))
    assert len(host.get("/history").tables) == 5
    stranger.post(done + "/delete")
    stranger.post("/history/erase")
    assert stranger.open_table("carnuta").startswith("/t/")


def test_one_import_cannot_pass_the_quota(app, monkeypatch):
    monkeypatch.setattr(quota, "MOST_GAMES", 3)
    stranger = Visitor(app)
    assert upload(stranger, histories.backup(5)).status == 409
    assert len(stranger.get("/history").tables) <= 3


def test_a_full_server_takes_only_the_hosts_new_games(app, host, library, monkeypatch):
    stranger = Visitor(app)
    running = stranger.open_table("gatitos")
    monkeypatch.setattr(quota, "MOST_BYTES", 1)
    for visitor in (stranger, Visitor(app)):
        assert "it is full" in visitor.post("/new/carnuta", {"count": 2}).text
    assert stranger.move(running, "start", seat=1).heading == "Enjoy the game"
    assert (host.open_table("carnuta").startswith("/t/"), group_count(library)) == (True, 2)


def test_a_phone_purges_and_erases_its_copies_too(data, days_later):
    with closing(Pocket(data)) as pocket:
        pocket.post(secret_game(pocket) + "/delete")
        make_copy(data / DATABASE, "daily", "2031-01-01")
        pocket.finish()
        days_later(erasing.DAYS_KEPT_DELETED + 1)
        pocket.get("/")
        assert (on_disk(data, "Secreta", "*.db"), pocket.games) == (False, 1)
        make_copy(data / DATABASE, "daily", "2031-01-02")
        erase_group(pocket)
        assert (on_disk(data, "Luis", "*.db*"), pocket.games) == (False, 0)
        pocket.finish()
        assert pocket.games == 1
