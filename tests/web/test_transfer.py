import io
import json
import shutil
from contextlib import closing

from assistant.services.transfer import imports
from assistant.web.app import create_app
from assistant.web.http import long_work
from assistant.web.settings import Settings
from tests.support import histories
from tests.support.visitor import Visitor


def upload(visitor, backup, **fields):
    return visitor.post("/data", {"file": (io.BytesIO(json.dumps(backup).encode()), "b"), **fields})


def test_what_needs_a_look_is_listed_first_and_never_cut_off(host):
    backup = json.loads("".join(histories.long_backup(60)))
    upload(host, backup)
    for note in ("Written here", "Written elsewhere"):
        games = [
            g | {"moves": [*g["moves"], {"do": "annotate", "note": note}]}
            for g in backup["games"][35:]
        ]
        page = upload(host, backup | {"games": backup["games"][:35] + games})
    verdicts = [line.partition(":")[0] for line in page.texts('.list a[href^="/t/"]')]
    assert (
        verdicts
        == ["Changed on both sides, so it has another version"] * 25 + ["Already here"] * 20
    )
    assert ("25 things have other versions" in page.text, "And 15 more" in page.text) == (
        True,
        True,
    )


def test_a_browser_with_no_group_is_told_that_there_is_nothing_to_save(app):
    for path in ("/data", "/data/backup.json"):
        page = Visitor(app).get(path)
        assert ("There is nothing to save" in page.text, page.select("[data-file]")) == (True, [])


def test_an_import_shows_how_far_it_is(app, host, monkeypatch):
    shown, take_in, watcher = [], imports.take_in, app.test_client()

    def watched(*arguments, progress, **options):
        def look(done, total):
            progress(done, total)
            shown.append(watcher.get("/progress/abc").text)

        return take_in(*arguments, progress=look, **options)

    monkeypatch.setattr(imports, "take_in", watched)
    assert "Games added: 8." in upload(host, histories.backup(8), job="abc").text
    assert (len(set(shown)) > 2, "100%" in shown[-1]) == (True, True)
    assert "%" not in watcher.get("/progress/abc").text


def test_visitors_long_work_takes_turns_and_never_holds_up_the_host(app, host, monkeypatch):
    monkeypatch.setattr(long_work, "WAIT_SECONDS", 0)
    stranger = Visitor(app)
    table = stranger.open_table("carnuta")
    host.open_table("gatitos")
    with app.extensions["long_work"].visitors.turn():
        page = stranger.get("/data/backup.json")
        assert (page.status, "Others are importing or exporting" in page.text) == (503, True)
        assert stranger.move(table, "start", seat=0).status == 200
        assert host.get("/data/backup.json").status == 200
    assert {each.get("/data/backup.json").status for each in (host, stranger) * 4} == {200}


def test_a_visitor_cannot_hand_the_server_a_database(app):
    file = (io.BytesIO(b'{"sobremesa_rescue": 1}'), "sobremesa-rescue.json")
    assert "Only the server’s own group" in Visitor(app).post("/data", {"file": file}).notices[0]


def test_rematches_on_two_copies_of_a_game_are_two_games(host, data, tmp_path):
    first = host.finished_game({"Ana": 30, "Luis": 20})
    app = create_app(Settings(shutil.copytree(data, tmp_path / "copy")))
    with closing(app.extensions["library"].store):
        other = Visitor(app).join_host()
        host.total_up(host.post(first + "/again").url, 11, 12)
        other.total_up(other.post(first + "/again").url, 41, 40)
        backups = [json.loads(each.get("/data/backup.json").html) for each in (other, host)]
        for copy, backup in zip((host, other), backups, strict=True):
            upload(copy, backup)
            results = [copy.get(table).scores for table in copy.get("/history").tables]
            assert sorted(results) == [["12", "11"], ["30", "20"], ["41", "40"]]
