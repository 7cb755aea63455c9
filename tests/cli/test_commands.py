import csv
import errno
import io
import json
import os
import subprocess
import sys

import pytest

from assistant.services.transfer import exports
from tests.support import histories
from tests.support.server import COMMAND
from tests.support.visitor import Visitor

RECORD = {
    "format": 1,
    "game": "carnuta",
    "players": ["Ana", "Íñigo"],
    "moves": [{"do": "start", "seat": 1}, {"do": "play_card"}],
}


def test_replay_prints_a_readable_sheet(sobremesa):
    moves = [{"do": "to_scoring"}, {"do": "score", "seat": 1, "ingredient": "day2", "points": -3}]
    lines = sobremesa("replay", RECORD | {"moves": [*moves, {"do": "finish"}]}).stdout.splitlines()
    assert lines[0] == "Carnuta: Ana wins"
    assert ["Day", "2", "-", "-3"] in [line.split() for line in lines]
    assert lines[-1].split() == ["Place", "1", "2"]


def test_a_refusal_is_one_line_in_the_terminals_language(sobremesa):
    result = sobremesa(
        "replay",
        RECORD | {"moves": RECORD["moves"] + [{"do": "take_card"}] * 2},
        lang="es_MX.UTF-8",
    )
    assert result.stderr == (
        "sobremesa: move 4: Un turno son 2 acciones; Íñigo ya hizo las dos. (regla C2)\n"
    )


def test_pages_draw_in_a_process_that_has_worded_a_sheet_first(data):
    program = f"""
from pathlib import Path
from assistant.words.environment import words_of
words_of("carnuta")
from assistant.web.app import create_app
from assistant.web.settings import Settings
print(create_app(Settings(Path({str(data)!r}))).test_client().get("/box/carnuta").status_code)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert result.stdout.strip() == b"200"


def test_a_missing_file_is_named(sobremesa, tmp_path):
    result = sobremesa("replay", tmp_path / "nothing.json")
    assert result.exit_code == 1
    assert "nothing.json" in result.stderr


def test_an_imported_record_opens_in_any_browser_and_is_added_once(sobremesa, data, app):
    dated = RECORD | {"created": "2026-01-01T02:00:00Z", "zone": "America/Lima"}
    first, again = (sobremesa("import", dated, "--data", data).stdout for _ in range(2))
    path = first.split()[-1]
    assert first == f"Added: Carnuta, 2025-12-31 (Ana, Íñigo) {path}\n"
    assert again == f"Already here: Carnuta, 2025-12-31 (Ana, Íñigo) {path}\n"
    assert Visitor(app).get(path).heading == "Íñigo’s turn"


def test_a_backup_with_one_bad_game_adds_none(sobremesa, data, host):
    backup = histories.backup(3)
    backup["games"][2]["moves"].insert(0, {"do": "end_turn"})
    result = sobremesa("import", backup, "--data", data)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "game 3, move 1:" in result.stderr
    assert json.loads(sobremesa("export", "--data", data).stdout)["games"] == []


def test_an_older_backup_loses_nothing_and_doubles_nothing(sobremesa, data, host):
    table = host.open_table("carnuta", just_score=True)
    host.write(table, 0, "day1", "5")
    older = sobremesa("export", "--data", data).stdout_bytes
    host.write(table, 0, "day1", "9")
    host.finished_game({"Ana": 3, "Pau": 4})
    newer = sobremesa("export", "--data", data).stdout
    assert sobremesa("import", older, "--data", data).stdout.startswith("Already here")
    assert sobremesa("export", "--data", data).stdout == newer


def test_a_newer_copy_brings_a_game_up_to_date_and_a_different_one_is_kept_beside_it(
    sobremesa, data, host
):
    table = host.open_table("carnuta", just_score=True)
    record = json.loads(host.get(table + "/record.json").html)

    def take_in(points):
        move = {"do": "score", "seat": 0, "ingredient": "day1", "points": points}
        longer = record | {"moves": record["moves"] + [move] * points}
        return sobremesa("import", longer, "--data", data).stdout

    assert take_in(1).startswith("Brought up to date")
    assert take_in(2).startswith("Changed on both sides")
    assert host.get(table + "/versions").texts(".version dd") == ["2", "1"]


def test_a_long_import_shows_progress_in_a_terminal_apart_from_its_lines(data, tmp_path):
    (file := tmp_path / "backup.json").write_text(json.dumps(histories.backup(50)))
    screen, terminal = os.openpty()
    command = [*COMMAND, "import", file, "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"50/50" not in shown:
            shown += os.read(screen, 4096)
        assert len(process.stdout.readlines()) == 50
    os.close(screen)
    assert b"25/50" in shown


@pytest.mark.parametrize(
    ("lang", "separator", "heading"), [("en_US", ",", "Points"), ("es_ES", ";", "Puntos")]
)
def test_csv_keeps_names_as_text_and_scores_as_numbers(
    sobremesa, data, host, lang, separator, heading
):
    host.finished_game({"=1+1": -3, "Íñigo": 7, '"a";@b,+c': 0})
    host.open_table("gatitos")
    content = sobremesa("export", "--csv", "--data", data, lang=lang).stdout_bytes
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert rows[0][3] == heading
    assert [row[2:6] for row in rows[1:]] == [
        ["'=1+1", "-3", "3", "0"],
        ["Íñigo", "7", "1", "1"],
        ["\"a\";'@b,'+c", "0", "2", "0"],
    ]
    assert {len(row) for row in rows} == {len(rows[0])}


def test_one_record_and_one_box_can_be_exported_alone(sobremesa, data, host):
    table = host.finished_game({"Ana": 1, "Luis": 2})
    host.move("/box/gatitos", "note_total", total=24)
    record = sobremesa("export", "--game", f"http://x{table}/log", "--data", data).stdout_bytes
    assert json.loads(sobremesa("replay", record, "--json").stdout)["totals"] == [1, 2]
    box = json.loads(sobremesa("export", "--box", "gatitos", "--data", data).stdout)
    assert box == {"format": 1, "kind": "box", "boxes": {"gatitos": {"total": 24}}}


def test_json_on_standard_output_is_ascii_which_no_shell_recodes(sobremesa, data):
    link = sobremesa("import", RECORD, "--data", data).stdout.split()[-1]
    box = {"format": 1, "kind": "box", "boxes": {"carnuta": {"names": ["Íñigo", *[""] * 7]}}}
    sobremesa("import", box, "--data", data)
    for arguments in ([], ["--game", link], ["--box", "carnuta"]):
        content = sobremesa("export", *arguments, "--data", data).stdout_bytes
        assert content.isascii()
        assert "Íñigo" in str(json.loads(content))
    assert sobremesa("replay", RECORD, "--json").stdout.isascii()


@pytest.mark.parametrize("arguments", [[], ["--csv"]])
def test_output_replaces_a_file_with_what_would_be_printed(sobremesa, data, tmp_path, arguments):
    sobremesa("import", histories.backup(3), "--data", data)
    (file := tmp_path / "copy").write_text("older")
    result = sobremesa("export", *arguments, "--output", file, "--data", data)
    assert (result.exit_code, result.stdout) == (0, "")
    assert file.read_bytes() == sobremesa("export", *arguments, "--data", data).stdout_bytes


def test_an_export_that_fails_half_way_leaves_the_good_file(sobremesa, data, tmp_path, monkeypatch):
    def until_the_disk_is_full(*_):
        yield "{"
        raise OSError(errno.ENOSPC, "No space left on device")

    sobremesa("import", RECORD, "--data", data)
    (folder := tmp_path / "copies").mkdir()
    (file := folder / "backup.json").write_text("good")
    monkeypatch.setattr(exports, "backup", until_the_disk_is_full)
    result = sobremesa("export", "--output", file, "--data", data)
    assert result.exit_code == 1
    assert result.stderr == f"sobremesa: Cannot write {str(file)!r}: No space left on device\n"
    assert [each.read_text() for each in folder.iterdir()] == ["good"]


def test_export_says_which_games_it_leaves_behind_and_how_to_get_them(sobremesa, data, app):
    Visitor(app).finished_game({"Eva": 1, "Pau": 2})
    result = sobremesa("export", "--data", data)
    assert (json.loads(result.stdout)["games"], "--group 1 (1)" in result.stderr) == ([], True)
    (game,) = json.loads(sobremesa("export", "--group", 1, "--data", data).stdout)["games"]
    assert game["players"] == ["Eva", "Pau"]
    assert sobremesa("export", "--group", 7, "--data", data).exit_code == 1


def test_export_reads_a_folder_that_it_may_not_write(sobremesa, data, host, monkeypatch):
    host.finished_game({"Eva": 1, "Pau": 2})
    before = (data / "sobremesa.db").read_bytes()
    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda _path, mode: mode != os.W_OK)
    assert len(json.loads(sobremesa("export", "--data", data).stdout)["games"]) == 1
    assert (data / "sobremesa.db").read_bytes() == before


def test_export_from_a_mistyped_folder_says_so_and_makes_nothing(sobremesa, data):
    assert "no Sobremesa data" in sobremesa("export", "--data", data).stderr
    assert not data.exists()
