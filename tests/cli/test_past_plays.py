import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"
EITHER_WAY = b"Date,Ana,Luis\n03/04/2025,5,4\n"


def test_what_is_ambiguous_is_named_with_the_option_that_settles_it(sobremesa, data):
    refused = sobremesa("import", EITHER_WAY, "--data", data)
    (line,) = refused.stderr.splitlines()
    assert (refused.exit_code, data.exists()) == (1, False)
    assert all(words in line for words in ("--game carnuta", "03/04/2025", "--dates mdy"))
    taken = sobremesa("import", EITHER_WAY, "--game", "carnuta", "--dates", "dmy", "--data", data)
    assert taken.stdout.startswith("Added: Carnuta, 2025-04-03 (Ana, Luis) /t/")


def test_games_go_to_standard_output_and_what_was_skipped_to_standard_error(sobremesa, data):
    sheet = b"Date,Game,A,B\n2025-01-01,Carnuta,1,2\nsoon,Carnuta,1,2\n2025-01-01,Azul,1,2\n"
    result = sobremesa("import", sheet, "--data", data)
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 1)
    assert result.stderr.splitlines() == [
        "Skipped. Row 3 (soon): “soon” is not a date with a day, a month and a year.",
        "Plays of other games, skipped: 1. Azul (1).",
    ]
    assert sobremesa("import", sheet, "--data", data).stdout.startswith("Already here")
    assert "Use sobremesa import" in sobremesa("replay", sheet).stderr


def lines(exported, code):
    """In any order, since a CSV has no zones. Its winner also settles an unknown score's place."""
    text = io.StringIO(exported.decode("utf-8-sig"))
    rows = csv.reader(text, delimiter={"en": ",", "es": ";"}[code])
    return sorted(row if row[3] else row[:4] + row[5:] for row in rows)


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("version", ["format-1", "whole-record"])
def test_our_own_csv_comes_back_as_it_went(sobremesa, data, tmp_path, code, version):
    backup = json.loads((FIXTURES / version / "backup.json").read_bytes())
    sobremesa("import", backup | {"boxes": {}}, "--data", data)
    ours = sobremesa("export", "--csv", "--language", code, "--data", data).stdout_bytes
    assert sobremesa("import", ours, "--data", tmp_path / "other").stderr == ""
    again = sobremesa("export", "--csv", "--language", code, "--data", tmp_path / "other")
    assert lines(again.stdout_bytes, code) == lines(ours, code)


@pytest.mark.parametrize("created", ["2026-11-03T00:30:00+01:00", "2026-11-03T23:30:00-08:00"])
def test_a_record_with_no_zone_is_dated_by_its_own_offset(sobremesa, data, created):
    record = {"format": 1, "game": "carnuta", "players": ["A", "B"], "moves": []}
    assert "2026-11-03" in sobremesa("import", record | {"created": created}, "--data", data).stdout


def test_replay_gives_null_for_what_is_unknown_and_a_plain_finish_still_counts_0(sobremesa):
    def replayed(**finish):
        moves = [{"do": "to_scoring"}, {"do": "add_diner", "seat": 0, "points": -2}]
        record = {"format": 1, "game": "gatitos", "players": ["A", "B"]}
        result = sobremesa(
            "replay", record | {"moves": [*moves, {"do": "finish"} | finish]}, "--json"
        )
        return [json.loads(result.stdout)[key] for key in ("totals", "places")]

    assert replayed() == [[-2, 0], [2, 1]]
    assert replayed(unknown=True) == [[-2, None], [None, None]]


def test_a_backup_restores_how_players_look_where_the_group_has_not_said(sobremesa, data):
    backup = FIXTURES / "whole-record" / "backup.json"
    sobremesa("import", backup, "--data", data)
    with closing(sqlite3.connect(data / "sobremesa.db")) as db:
        with db:
            db.execute("UPDATE players SET put_away = 0, colour = 1, icon = NULL")
        sobremesa("import", backup, "--data", data)
        sql = "SELECT put_away, colour, icon FROM players WHERE name = 'Abuela'"
        assert db.execute(sql).fetchall() == [(0, 1, "cat")]
