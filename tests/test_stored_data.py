"""What a released version stored opens whole. The fixtures hold every move of their format."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from operator import itemgetter
from pathlib import Path

import pytest

from assistant import clock
from assistant.store.folder import prepare
from assistant.web.app import create_app
from assistant.web.settings import Settings
from tests.support.histories import as_released
from tests.support.visitor import Visitor

FIRST = Path(__file__).parent / "fixtures" / "format-1"
TRAILS = FIRST.with_name("trails")
WHOLE_RECORD = FIRST.with_name("whole-record")
COPIES = FIRST.with_name("copies")
FIRST_POCKET = FIRST.with_name("first-pocket")


def install(fixture, source, data, sobremesa):
    if source == "database":
        data.mkdir()
        shutil.copy(fixture / "sobremesa.db", data)
    else:
        assert sobremesa("import", fixture / "backup.json", "--data", data).exit_code == 0


@pytest.fixture
def app_with_trails(data, request):
    data.mkdir()
    shutil.copy(TRAILS / "sobremesa.db", data)
    return request.getfixturevalue("app")


@pytest.mark.parametrize("source", ["database", "backup"])
def test_the_first_format_opens_whole(source, data, sobremesa):
    install(FIRST, source, data, sobremesa)
    exported = json.loads(sobremesa("export", "--data", data).stdout)
    assert as_released(exported) == json.loads((FIRST / "backup.json").read_bytes())

    app = create_app(Settings(data))
    with closing(app.extensions["library"].store):
        host = Visitor(app).join_host()
        pages = [host.get(table) for table in host.get("/history").tables]
        assert [(page.heading, page.scores) for page in pages] == [
            ("Luis’s turn", ["0", "0"]),
            ("Ana and Luis win", ["1", "1"]),
            # Ana: a stolen 5 and a side of 3. Luis: a 4, and the side of the diner that was stolen.
            ("Ana wins", ["8", "6", "4", "4"]),
            # Ana: 2 for each of a double, a salt and a token, and a flat 3.
            ("Íñigo wins", ["14", "11", "-3"]),
        ]
        assert "Íñigo 1 of 1" in host.get("/stats/carnuta").text
        assert "Ana robs Luis" in host.get("/stats/gatitos").text
        assert "Seta, 2 for each Huevo de dragón" in host.get("/box/carnuta/cards").text


def rows(database, columns):
    """Every table's rows, in these columns."""
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as db:
        return {
            table: db.execute(f"SELECT {', '.join(names)} FROM {table}").fetchall()
            for table, names in columns.items()
        }


def test_the_first_database_is_migrated_with_every_value_and_a_copy(data):
    with closing(
        sqlite3.connect(f"{(FIRST / 'sobremesa.db').as_uri()}?immutable=1", uri=True)
    ) as db:
        columns = {
            table: [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
            for table in ("groups", "boxes", "players", "tables", "entries", "seats")
        }
    released = rows(FIRST / "sobremesa.db", columns)
    data.mkdir()
    shutil.copy(FIRST / "sobremesa.db", data)
    migrated = prepare(data)
    (copy,) = data.glob("backups/before-upgrade*.db")
    assert all(released.values())
    assert rows(migrated, columns) == rows(copy, columns) == released
    assert set(rows(migrated, {"tables": ["trail", "sealed", "shared"]})["tables"]) == {
        (None, 0, 0)
    }


def test_a_database_with_trails_keeps_them(app_with_trails, monkeypatch):
    """Of three games in a row, the second's link was replaced and the third is on."""
    host = Visitor(app_with_trails).join_host()
    third, second, first = host.get("/history").tables
    started = app_with_trails.extensions["library"].table(third[3:]).row.created_at
    monkeypatch.setattr(clock, "now", lambda: started + 60)
    guest = Visitor(app_with_trails)
    assert guest.get(second + "/next").url == host.get(first + "/next").url == third
    assert third not in Visitor(app_with_trails).get(first + "/next").html
    assert host.get(second).texts("#tally li") == ["Ana 1 win", "Luis 1 win"]


@pytest.mark.parametrize("source", ["database", "backup"])
def test_the_whole_record_opens_whole(source, data, sobremesa):
    install(WHOLE_RECORD, source, data, sobremesa)
    exported = json.loads(sobremesa("export", "--data", data).stdout)
    assert as_released(exported) == json.loads((WHOLE_RECORD / "backup.json").read_bytes())
    abuela = exported["players"][0]
    assert (abuela["put_away"], abuela["colour"], abuela["icon"]) == (True, 5, "cat")
    sheet = csv.reader(sobremesa("export", "--csv", "--data", data).stdout.splitlines()[1:])
    # Date, player, points, place, minutes, the first row of Carnuta's sheet, and location.
    assert [itemgetter(0, 2, 3, 4, 7, 10, 21)(row) for row in sheet] == [
        # Luis's score is unknown, and nobody was named the winner.
        ("2026-01-10 21:30", "Ana", "30", "", "40", "30", "'=Bar"),
        ("2026-01-10 21:30", "Luis", "", "", "40", "", "'=Bar"),
        ("2026-03-14 12:00", "Ana", "48", "2", "", "", "Casa de Íñigo"),
        ("2026-03-14 12:00", "Luis", "48", "1", "", "", "Casa de Íñigo"),
        ("2026-03-14 12:00", "Abuela", "", "", "", "", "Casa de Íñigo"),
        ("2026-04-25 12:00", "Luis", "", "", "", "", ""),
        ("2026-04-25 12:00", "Player 2", "", "", "", "", ""),
    ]


@pytest.mark.parametrize("source", ["database", "backup"])
@pytest.mark.parametrize("edition", ["server", "pocket"])
def test_what_the_first_pocket_release_stored_opens_whole(edition, source, data):
    """The pocket's database is as it lay on the phone, with its games still in the log."""
    stored = FIRST_POCKET / edition
    backup = (stored / "backup.json").read_bytes()
    if source == "database":
        shutil.copytree(stored, data)
    app = create_app(Settings(data))
    with closing(app.extensions["library"].store) as store:
        host = Visitor(app).join_host()
        if source == "backup":
            host.post("/data", {"file": (io.BytesIO(backup), "backup.json")})
        else:
            (key,) = store.db.execute("SELECT key FROM groups ORDER BY id DESC").fetchone()
            host.get(f"/g/{key}")
        assert as_released(json.loads(host.get("/data/backup.json").html)) == json.loads(backup)
        # That release gave places to two 48s beside an unknown score, which may have beaten them.
        results = (stored / "results.csv").read_bytes().replace(b",48,1,1,", b",48,,0,")
        assert host.get("/data/results.csv").response.data == results
        keys = store.db.execute("SELECT key FROM tables WHERE deleted_at IS NULL").fetchall()
        assert {host.get(f"/t/{key}").status for (key,) in keys} == {200}


@pytest.mark.parametrize("source", ["database", "backup"])
def test_merged_copies_open_whole(source, data, sobremesa):
    """Two drifted copies, merged. Then a rename, a deletion, an erasure and an edit of a box."""
    install(COPIES, source, data, sobremesa)
    stored = json.loads((COPIES / "backup.json").read_bytes())
    exported = json.loads(sobremesa("export", "--data", data).stdout)
    assert all(fact in exported["facts"] for fact in stored["facts"])
    for key in ("players", "boxes", "games", "deleted"):
        assert exported[key] == stored[key]

    app = create_app(Settings(data))
    with closing(app.extensions["library"].store):
        host = Visitor(app).join_host()
        assert host.get("/history").texts(".scoreline") == [
            "Alberto 7 · Eva 6",
            "Alberto 21 · Anita 20",
            "Alberto 14 · Anita 12",
        ]
        assert host.get("/history/versions").texts(".version dd") == ["21", "18"]
        assert host.get("/history/deleted").texts(".scoreline") == ["Anita 30 · Alberto 1"]
