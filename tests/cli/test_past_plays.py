import csv
import io
import json
from pathlib import Path

import pytest

from tests.support import play_files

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
    sheet = b"Date,Game,A,B\n2025-01-01,Carnuta,5,2\n2025-01-02,Carnuta,5,\n2025-01-01,Azul,5,2\n"
    result = sobremesa("import", sheet, "--data", data)
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 1)
    assert result.stderr.splitlines() == [
        "Skipped. Row 3 (2025-01-02): Carnuta takes 2 to 4 players here.",
        "Plays of other games, skipped: 1. Azul (1).",
    ]
    assert sobremesa("import", sheet, "--data", data).stdout.startswith("Already here")
    assert "Use sobremesa import" in sobremesa("replay", sheet).stderr


@pytest.mark.parametrize(
    ("sheet", "flags", "added"),
    [
        ("Date,Eva,Pau\n26-03-14,50,40", "--dates ymd", "2026-03-14 (Eva, Pau)"),
        ("Date,Eva,Pau\n14 March,50,40", "--year 2025", "2025-03-14 (Eva, Pau)"),
        ("Date,Eva,Pau,Zumos\n2025-03-14,50,40,3", "--players Eva,Pau", "(Eva, Pau)"),
        ("Date,Eva,Pau,Leo\n2025-03-14,50,40,3", "--players eva,Pau,Leo", "(Eva, Pau, Leo)"),
    ],
)
def test_a_doubt_stores_nothing_and_names_its_flag(sobremesa, data, sheet, flags, added):
    command = ("import", sheet.encode(), "--game", "carnuta", "--data", data)
    refused = sobremesa(*command)
    assert (refused.exit_code, data.exists(), flags.split()[0] in refused.stderr) == (
        1,
        False,
        True,
    )
    assert added in sobremesa(*command, *flags.split()).stdout


def test_an_odd_cell_stores_nothing_and_names_its_edit(sobremesa, data):
    sheet = b"Date,Game,Eva,Pau\n2025-01-01,Carnuta,50,40\n2025-01-02,Carnuta,50-3,40"
    assert sobremesa("import", sheet, "--data", data).stderr == (
        "sobremesa: Nothing was imported. Row 3 (2025-01-02): “50-3” is not one score. "
        "What should it be? Write one number in the cell, or ? if it is not known.\n"
    )
    assert not data.exists()


@pytest.fixture
def take(sobremesa, data):
    """Imports rows of day and scores, and gives the verdicts with all that is then stored."""

    def take(*rows, changed=None, heading="Eva,Pau"):
        sheet = "\n".join([f"Date,{heading}", *(f"2025-01-{row}" for row in rows)]).encode()
        flags = ["--changed", changed] if changed else []
        result = sobremesa("import", sheet, "--game", "carnuta", *flags, "--data", data)
        if "--changed fix, --changed add" in result.stderr:
            assert (result.exit_code, result.stdout) == (1, "")
            return "asks"
        stored = list(csv.reader(sobremesa("export", "--csv", "--data", data).stdout.splitlines()))
        verdicts = [line.split()[0].strip(":") for line in result.stdout.splitlines()]
        return verdicts, " ".join(row[3] + "*" * int(row[5]) for row in stored[1:])

    return take


def test_a_corrected_score_corrects_once_and_the_older_file_changes_nothing(take):
    take("01,50,40", "02,30,35")
    assert take("01,50,60", "02,30,35") == "asks"
    assert take("01,50,60", "02,30,35", changed="fix") == (["Brought", "Already"], "50 60* 30 35*")
    assert take("01,50,60") == (["Already"], "50 60* 30 35*")
    assert take("01,50,40") == (["Different"], "50 60* 30 35*")
    assert take("01,50,40", "01,50,60") == (["Added", "Already"], "50 60* 50* 40 30 35*")


def test_another_game_of_that_day_is_added_once(take):
    take("01,50,40")
    assert take("01,50,40", "01,31,32") == (["Already", "Added"], "50* 40 31 32*")
    assert take("01,20,21", changed="add") == (["Added"], "50* 40 31 32* 20 21*")
    assert take("01,20,21")[0] == ["Already"]


def test_of_two_changed_rows_the_closer_one_corrects(take):
    take("01,50,40")
    assert take("01,31,32", "01,50,41", changed="fix") == (["Added", "Brought"], "50* 41 31 32*")


def test_a_corrected_date_name_or_winner_is_not_a_second_game(take):
    take("01,50,40", "02,30,30")
    assert take("01,50,40", "09,30,30") == take("01,50,40", heading="Eva,Paula") == "asks"
    assert take("01,50,40", "09,30,30", changed="fix")[0] == ["Already", "Brought"]
    fixed = take("09,30,30,Pau", heading="Eva,Pau,Winner", changed="fix")
    assert fixed == (["Brought"], "50* 40 30 30*")


def test_a_play_with_an_id_is_corrected_too(sobremesa, data):
    (play,) = play_files.made_up(1)
    sobremesa("import", play_files.bgg([play]).encode(), "--data", data)
    changed = play_files.bgg([play._replace(scores=play.scores | {play.winner: 99})]).encode()
    assert "--changed" in sobremesa("import", changed, "--data", data).stderr
    sobremesa("import", changed, "--changed", "fix", "--data", data)
    assert sobremesa("export", "--csv", "--data", data).stdout.count(",99,") == 1
    assert sobremesa("import", changed, "--data", data).stdout.startswith("Already here")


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
