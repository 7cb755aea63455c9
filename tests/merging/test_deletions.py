import io
import json

import pytest

from assistant import clock
from assistant.formats.kinds import read_any
from assistant.games import GAMES
from assistant.games.moves import Annotate
from assistant.services.group import erasing, groups
from assistant.services.history import games, logbook
from assistant.services.transfer import exports, past_plays
from assistant.words.sheets import group_csv


def deleted(club):
    return [game.uid for game in games.deleted(club.library, club.group.id)]


def verdicts(report):
    return [game.verdict for game in report.games]


def import_sheet(club, text):
    found = read_any(io.BytesIO(text.encode()))
    plan = past_plays.plan(club.library, club.group.id, found, {}, "America/Lima")
    return past_plays.bring_in(club.library, club.group.id, plan, "sheet.csv")


def take_back(club):
    (batch,) = past_plays.latest_imports(club.library, club.group.id)
    return past_plays.take_back(club.library, club.group.id, batch.id)


SHEET = "Date,Game,Ana,Luis\n2026-03-14,Carnuta,5,3\n2026-03-15,Carnuta,1,2\n"


def test_a_deletion_travels_and_waits_its_days_on_each_copy(copies, monkeypatch):
    here, there, restored, _ = copies
    table, now = here.finished(), clock.now()
    there.take_in(here.export())
    here.delete(table)
    restored.take_in(here.export())
    erasing.erase_deleted(here.library, here.group.id)
    monkeypatch.setattr(clock, "now", lambda: now + 20 * 86_400)
    assert verdicts(there.take_in(here.export())) == ["removed"]
    monkeypatch.setattr(clock, "now", lambda: now + 45 * 86_400)
    assert deleted(there) == deleted(restored) == [table.row.uid]
    for club in (there, restored):
        erasing.purge(club.library)
    assert (deleted(there), deleted(restored)) == ([table.row.uid], [])


def test_an_erased_game_leaves_only_its_id_and_stays_away_unless_asked_for(here, there):
    key = here.open("Confidencial", "Secreta")
    early = here.export()
    table = here.play(key, *[Annotate("Privado")] * 30)
    late = here.export()
    here.delete(table)
    erasing.erase_deleted(here.library, here.group.id)
    assert not any(word in here.export() for word in ("Confidencial", "Privado"))
    there.take_in(here.export())
    for club in (here, there):
        assert [verdicts(club.take_in(file)) for file in (early, late)] == [["erased"]] * 2
        assert (club.tables(), deleted(club), club.players()) == ({}, [], {})
    assert verdicts(here.take_in(late, bring_back=True)) == ["restored"]
    here.exchange(there)
    assert list(there.tables()) == [table.row.uid]


@pytest.mark.parametrize("erased", [False, True])
def test_a_game_that_was_edited_meanwhile_is_offered_back(here, there, erased):
    table = here.finished()
    (copy,) = there.take_in(here.export()).games
    there.play(copy.key, Annotate("Best game ever"))
    here.delete(table)
    if erased:
        erasing.erase_deleted(here.library, here.group.id)
    assert verdicts(here.take_in(there.export())) == ["changed"]
    here.exchange(there)
    for club in (here, there):
        assert (club.tables(), len(games.changed_meanwhile(club.library, club.group.id))) == ({}, 1)
    games.restore(there.library, there.group.id, table.row.uid)
    here.exchange(there)
    assert here.tables()[table.row.uid].state.note == "Best game ever"
    assert not games.changed_meanwhile(here.library, here.group.id)


def test_erasing_a_group_never_travels(here, there):
    here.group = groups.host(here.library)
    here.finished()
    here.exchange(there)
    before = json.loads(here.export())
    erasing.erase_group(here.library, here.group)
    after = json.loads(here.export())
    there.take_in(after)
    assert (after["group"] != before["group"], after["facts"], len(there.tables())) == (True, [], 1)


def test_taking_an_import_back_travels_but_spares_what_a_copy_had_by_itself(copies):
    here, follower, importer, _ = copies
    import_sheet(here, SHEET)
    import_sheet(importer, SHEET.rpartition("2026-03-15")[0])
    follower.take_in(before := here.export())
    assert take_back(here) == 2
    assert "sobremesa-" not in here.export()
    follower.take_in(here.export())
    assert (follower.tables(), deleted(follower)) == ({}, [])
    importer.take_in(before)
    importer.exchange(here)
    assert importer.results() == here.results() == [{"Ana": 5, "Luis": 3}]
    assert [game.verdict for game in import_sheet(here, SHEET)] == ["present", "added"]


def test_a_groups_own_backup_brings_back_an_import_that_was_taken_back(here):
    import_sheet(here, SHEET)
    backup = here.export()
    take_back(here)
    assert verdicts(here.take_in(backup)) == ["added", "added"]


@pytest.mark.parametrize("source", ["sheet", "our CSV"])
@pytest.mark.parametrize("edited", [False, True])
def test_the_fuller_record_replaces_a_sheets(copies, source, edited):
    here, there, follower, _ = copies
    table = here.scored(5, 3)
    day = f"{clock.local(table.row.created_at, table.row.zone):%Y-%m-%d}"
    csv = "".join(group_csv(here.library, here.group.id))
    (thin,) = import_sheet(there, csv if source != "sheet" else SHEET[:19] + day + ",Carnuta,5,3")
    if edited:
        there.play(thin.key, Annotate("From memory"))
    follower.take_in(old := there.export())
    assert verdicts(there.take_in(here.export()))[0] == "replaced"
    for club in (here, there):
        club.take_in(old)
    follower.take_in(there.export())
    for club in (here, there, follower):
        assert [each.timeline.entries for each in club.tables().values()] == [
            table.timeline.entries
        ]
        assert len(deleted(club)) == edited


def test_a_game_that_was_fixed_while_its_import_was_taken_back_can_return_everywhere(here, there):
    import_sheet(here, SHEET)
    fixed, _ = there.take_in(here.export()).games
    there.play(fixed.key, Annotate("Fixed"))
    take_back(here)
    here.exchange(there)
    assert [len(games.changed_meanwhile(c.library, c.group.id)) for c in (here, there)] == [1, 1]
    games.restore(there.library, there.group.id, fixed.uid)
    here.exchange(there)
    assert here.results() == there.results() == [{"Ana": 5, "Luis": 3}]


def test_a_line_of_a_sheet_and_the_same_game_logged_elsewhere_are_one(here, there):
    import_sheet(here, SHEET)
    (play, _) = read_any(io.BytesIO(SHEET.encode())).plays
    logbook.log_game(there.library, there.group.id, GAMES["carnuta"], play, "America/Lima", "tap")
    files = here.export(), there.export()
    for club, file in zip((there, here), files, strict=True):
        club.take_in(file)
    here.exchange(there)
    assert (len(here.results()), here.shown()) == (2, there.shown())
    take_back(here)
    here.exchange(there)
    assert here.results() == there.results() == [{"Ana": 5, "Luis": 3}]


def test_two_lines_of_one_sheet_that_are_alike_stay_two_though_they_come_apart(here, there):
    import_sheet(here, SHEET.replace("15,Carnuta,1,2", "14,Carnuta,5,3"))
    for table in here.tables().values():
        there.take_in("".join(exports.backup(here.library, here.group.id, [table.row.id])))
    assert there.results() == [{"Ana": 5, "Luis": 3}] * 2


def test_a_game_logged_on_two_copies_is_one_unless_the_players_bring_the_other_back(here, there):
    (play, _) = read_any(io.BytesIO(SHEET.encode())).plays
    for club, tap in ((here, "one"), (there, "other")):
        logbook.log_game(club.library, club.group.id, GAMES["carnuta"], play, "America/Lima", tap)
    here.exchange(there)
    assert here.results() == there.results() == [{"Ana": 5, "Luis": 3}]
    games.restore(here.library, here.group.id, uid := deleted(here)[0])
    there.take_in("".join(exports.backup(here.library, here.group.id, [here.tables()[uid].row.id])))
    assert len(there.results()) == 2


def test_a_game_whose_other_version_ended_long_ago_is_simply_deleted(here, there):
    table = here.finished()
    there.take_in(here.export())
    there.play(there.tables()[table.row.uid].row.key, Annotate("Short"))
    here.play(table.row.key, *(Annotate(f"Long {n}") for n in range(20)))
    here.exchange(there)
    here.delete(here.tables()[table.row.uid])
    here.exchange(there)
    settled = here.export()
    here.exchange(there)
    assert (here.export(), deleted(there)) == (settled, [table.row.uid])
    assert not games.changed_meanwhile(there.library, there.group.id)


def test_a_deletion_is_news_once_and_never_on_the_copy_that_made_it(here, there):
    table = here.finished()
    there.take_in(here.export())
    here.delete(table)
    assert [verdicts(there.take_in(here.export())) for _ in range(2)] == [["removed"], ["gone"]]
    assert verdicts(here.take_in(there.export())) == ["gone"]
