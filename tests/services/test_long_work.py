"""Long work lets others write as it goes. No store here may start a thread."""

import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from assistant.formats.backup import BadGame
from assistant.games.moves import Annotate
from assistant.games.reasons import Reason
from assistant.services.group import groups
from assistant.services.history.games import all_results
from assistant.services.transfer import exports
from assistant.store import database, tables
from tests.support import histories


@pytest.fixture
def one_game_a_turn(monkeypatch):
    monkeypatch.setattr(database, "TURN_SECONDS", 0)
    monkeypatch.setattr(database, "REST_SECONDS", 0)
    monkeypatch.delattr(threading.Thread, "start")


def test_another_process_can_write_between_the_games_of_an_import(club, one_game_a_turn):
    seen = []

    def progress(done, total):
        with closing(sqlite3.connect(club.library.store.path, timeout=0)) as db:
            db.execute("BEGIN IMMEDIATE")
            seen.append((done, total, *db.execute("SELECT count(*) FROM tables").fetchone()))

    club.take_in(histories.backup(3), progress=progress)
    assert seen == [(1, 6, 0), (2, 6, 0), (3, 6, 0), (4, 6, 1), (5, 6, 2), (6, 6, 3)]


def test_a_bad_last_game_imports_nothing(club, one_game_a_turn):
    backup = histories.backup(5)
    backup["games"][-1]["moves"].append({"do": "fly"})
    with pytest.raises(BadGame):
        club.take_in(backup)
    assert club.games() == []


def test_an_import_that_is_cut_short_is_completed_by_the_next(club, elsewhere, one_game_a_turn):
    def interrupt(done, _total):
        if done == 5:
            raise KeyboardInterrupt

    elsewhere.take_in(histories.backup(3))
    with pytest.raises(KeyboardInterrupt):
        club.take_in(elsewhere.export(), progress=interrupt)
    report = club.take_in(elsewhere.export())
    assert [game.verdict for game in report.games] == ["present", "present", "added"]
    assert club.games() == elsewhere.games()
    assert [each[1:] for each in club.players().values()] == [
        each[1:] for each in elsewhere.players().values()
    ]


def test_a_table_plays_on_while_its_games_are_brought_along(club, one_game_a_turn):
    club.take_in(histories.backup(2))
    key, other, seen = club.open("Ana", "Zoe"), club.neighbour(), []
    names = list(club.players())

    def progress(done, total):
        seen.append((done, total, len(other.games())))
        club.play(key, Annotate(f"after {done}"))

    groups.bring_along(club.library, club.group, other.group, progress=progress)
    assert seen == [(1, 3, 1), (2, 3, 2), (3, 3, 3)]
    assert (club.games(), club.players(), list(other.players())) == ([], {}, names)
    assert other.games()[-1]["moves"][-1]["note"] == "after 3"


def test_a_move_lands_in_the_middle_of_an_export_on_the_same_thread(club):
    first, gone, last = (club.finished() for _ in range(3))
    pieces = exports.backup(club.library, club.group.id)
    results = all_results(club.library, club.group.id)
    text = next(pieces) + next(pieces)
    assert next(results).uid == first.row.uid
    club.play(last.row.key, Annotate("meanwhile"))
    club.delete(gone)
    games = json.loads(text + "".join(pieces))["games"]
    assert [game["id"] for game in games] == [first.row.uid, last.row.uid]
    assert [game.note for game in results] == ["meanwhile"]


def test_a_rename_leaves_no_games_for_the_next_table_to_replay(club):
    club.take_in(histories.backup(10))
    club.rename("Ana", "Anita")
    for game in ("carnuta", "gatitos"):
        assert tables.unlearnt(club.library.store.db, club.group.id, game) == []


def test_waiting_too_long_for_ourselves_blames_no_other_program(club, monkeypatch):
    key = club.open()
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    with club.library.store.writing(), ThreadPoolExecutor() as pool:
        failure = pool.submit(club.play, key, Annotate("")).exception()
    assert failure.code == Reason.DATABASE_BUSY


def test_all_who_queue_behind_another_program_are_told_of_it(club):
    key = club.open()
    with closing(sqlite3.connect(club.library.store.path)) as db, ThreadPoolExecutor(3) as pool:
        db.execute("BEGIN IMMEDIATE")
        tries = [pool.submit(club.play, key, Annotate("")) for _ in range(3)]
        assert {each.exception().code for each in tries} == {Reason.DATABASE_LOCKED}
