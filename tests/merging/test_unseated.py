"""One copy renames a player in Our group, while another renames their seat at its table."""

import pytest

from assistant.games.moves import Rename
from assistant.games.timeline import Undo
from assistant.services.copies import versions
from assistant.services.table.submissions import NO_SUBMISSION, SubmissionId
from assistant.services.table.taking_back import withdraw
from assistant.store import spellings

TAP = SubmissionId("me-1")


def reseat(club, uid, name):
    return club.play(club.tables()[uid].row.key, Rename(1, name))


def names_on_offer(club):
    return {
        timeline.state.names[1]
        for table in club.tables().values()
        for timeline in (
            table.timeline,
            *(n.timeline for n in versions.of_table(club.library, table)),
        )
    }


@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize("first_to_hear", [0, 1])
@pytest.mark.parametrize("wanted", ["Martita", "Tita"])
def test_both_names_are_there_and_either_can_stand(copies, games, first_to_hear, wanted):
    here, there, *_ = copies
    uids = [here.finished("Ana", "Marta").row.uid for _ in range(games)]
    there.take_in(here.export())
    here.rename("Marta", "Martita")
    for uid in uids:
        reseat(there, uid, "Tita")
    files = [here.export(), there.export()]
    club, other = copies[first_to_hear], copies[1 - first_to_hear]
    report = club.take_in(files[1 - first_to_hear])
    assert [game.verdict for game in report.games].count("forked") == 1
    assert (names_on_offer(club), club.offers().total) == ({"Martita", "Tita"}, 1)

    table = club.library.table(club.offers().games[0].key)
    (version,) = versions.of_table(club.library, table)
    use = version.id if version.timeline.state.names[1] == wanted else None
    assert versions.choose(club.library, table.row.key, use, [version.id])
    club.exchange(other)
    for file in files:
        other.take_in(file)
    club.exchange(other)
    assert other.tables()[table.row.uid].state.names == ("Ana", wanted)
    assert (other.offers().total, other.shown()) == (0, club.shown())


def test_both_changes_stand_if_she_has_another_game(here, there):
    uid = here.finished("Ana", "Marta").row.uid
    there.take_in(here.export())
    here.finished("Eva", "Marta")
    here.rename("Marta", "Martita")
    reseat(there, uid, "Tita")
    here.exchange(there)
    assert (sorted(there.players()), there.offers().total) == (["Ana", "Eva", "Martita", "Tita"], 0)


def test_a_name_that_the_table_had_seen_is_not_offered_nor_taken_for_the_newcomers(here, there):
    uid = here.finished("Ana", "Marta").row.uid
    here.rename("Marta", "Martita")
    there.take_in(here.export())
    reseat(there, uid, "Tita")
    here.exchange(there)
    assert (names_on_offer(here), here.offers().total) == ({"Tita"}, 0)
    assert spellings.of_group(here.library.store.db, here.group.id) == {}


@pytest.mark.parametrize("renamed_first", [True, False])
def test_undo_gives_a_seat_back_to_its_player_under_todays_name(here, there, renamed_first):
    uid = here.finished("Ana", "Marta").row.uid
    here.finished("Eva", "Marta")
    there.take_in(here.export())
    here.rename("Marta", "Martita")
    club = here if renamed_first else there
    reseat(club, uid, "Tita")
    here.exchange(there)
    table = club.tables()[uid]
    assert club.play(table.row.key, Undo(table.timeline.undoable)).state.names[1] == "Martita"
    here.exchange(there)
    assert (sorted(here.players()), here.shown()) == (["Ana", "Eva", "Martita"], there.shown())


def test_a_rename_at_the_table_can_be_withdrawn(here):
    key = here.finished("Ana", "Marta").row.key
    here.rename("Marta", "Martita")
    here.library.change(key, TAP, lambda _table: [Rename(1, "Tita")])
    assert withdraw(here.library, key, TAP.tap, NO_SUBMISSION).state.names[1] == "Martita"


def test_an_undone_rename_stays_undone_though_the_group_had_renamed_that_player(here, there):
    uid = here.finished("Ana", "Papá").row.uid
    table = reseat(here, uid, "Pa")
    there.take_in(here.export())
    there.rename("Pa", "Roberto")
    here.exchange(there)
    here.play(table.row.key, Undo(table.timeline.undoable))
    here.exchange(there)
    assert (names_on_offer(there), there.shown()) == ({"Papá"}, here.shown())


def test_an_import_that_is_cut_short_after_the_game_still_offers_her_name(here, there):
    uid = here.finished("Ana", "Marta").row.uid
    there.take_in(here.export())
    here.rename("Marta", "Martita")
    reseat(there, uid, "Tita")

    def cut(done, total):
        if done == total:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        here.take_in(there.export(), progress=cut)
    here.take_in(there.export())
    assert names_on_offer(here) == {"Martita", "Tita"}
