"""Whatever we export, we import."""

import json
import tracemalloc

import pytest

from assistant import clock
from assistant.formats.backup import read_file
from assistant.games.gatitos.moves import SetPile
from assistant.games.moves import Annotate, Finish
from assistant.games.timeline import MAX_ENTRIES, MAX_WITH_SHEET, Afterwards
from assistant.services.transfer import exports, imports
from tests.support import histories
from tests.support.sampling import sample


@pytest.mark.parametrize(
    ("seconds", "written"),
    [
        (0, "1970-01-01T00:00:00Z"),
        (-1, "1969-12-31T23:59:59Z"),
        (-(2**31), "1901-12-13T20:45:52Z"),
        (32_503_680_000, "3000-01-01T00:00:00Z"),
    ],
)
def test_a_game_played_by_a_wrong_clock_keeps_its_times(
    club, elsewhere, monkeypatch, seconds, written
):
    with monkeypatch.context() as wrong:
        wrong.setattr(clock, "now", lambda: seconds)
        club.finished()
    elsewhere.take_in(club.export())
    assert elsewhere.shown() == club.shown()
    (game,) = elsewhere.games()
    assert {game["created"], *(move["at"] for move in game["moves"])} == {written}


def test_a_zone_that_only_the_other_computer_knows_costs_no_game(club, elsewhere):
    club.finished()
    report = elsewhere.take_in(club.export().replace("America/Lima", "Mars/Olympus"))
    assert [game.verdict for game in report.games] == ["added"]


LARGEST_MOVES = {
    "emoji": Annotate("🐈" * 500),
    "marks": Annotate('{[,"\\' * 100),
    "sums": Afterwards(SetPile(0, "diners", (1,) * 30, "+".join(["1×1×1×1×1×1"] * 30))),
}


@pytest.mark.parametrize("name", sample(LARGEST_MOVES, quick=["marks"]))
def test_the_largest_tables_come_back(club, elsewhere, name):
    move = LARGEST_MOVES[name]
    club.play(club.open(game="gatitos"), *[move] * (MAX_WITH_SHEET - 1), Finish())
    backup = club.export()
    elsewhere.take_in(backup)
    assert elsewhere.games() == club.games()
    assert len(json.loads(backup)["games"][0]["moves"]) > MAX_ENTRIES


def test_odd_names_and_the_players_ids_come_back(club, elsewhere):
    club.finished('"a"\\', "سارة", "👨‍👩‍👧", None)
    club.finished("Straße", "İ", "\\u0000")
    elsewhere.take_in(club.export())
    assert elsewhere.shown() == club.shown()
    assert elsewhere.games() == club.games()
    assert len(elsewhere.players()) == 6


def test_a_history_goes_in_and_out_without_being_held_in_memory(club, tmp_path, monkeypatch):
    monkeypatch.setattr("assistant.formats.text.OPENING", 65_536)
    backup = histories.backup(1)
    note = {"do": "annotate", "note": "x" * 500}
    game = backup["games"][0] | {"moves": [note] * 20}
    backup["games"] = [game | {"id": f"sobremesa-{number:032}"} for number in range(250)]
    (file := tmp_path / "backup.json").write_text(json.dumps(backup))
    tracemalloc.start()
    try:
        with file.open("rb") as stream:
            imports.take_in(club.library, club.group.id, read_file(stream))
        exported = sum(map(len, exports.backup(club.library, club.group.id)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert exported > 2_500_000
    assert peak < exported / 2
