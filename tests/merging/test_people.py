import io

import pytest

from assistant.formats.backup import read_file
from assistant.games.moves import Rename
from assistant.services.copies import versions
from assistant.services.group import looks, players
from assistant.services.transfer import who_is_who


def names(club):
    return sorted(table.state.names for table in club.tables().values())


def strangers(club, backup):
    contents = read_file(io.BytesIO(backup.encode()))
    return who_is_who.strangers(club.library, club.group.id, contents)


def test_a_rename_on_one_side_reaches_a_new_game_on_the_other(here, there):
    here.finished("Ana", "Beto")
    there.take_in(here.export())
    here.rename("Beto", "Alberto")
    there.finished("Beto", "Eva")
    assert there.take_in(here.export()).renamed == [("Beto", "Alberto")]
    here.exchange(there)
    assert (names(here), here.shown()) == ([("Alberto", "Eva"), ("Ana", "Alberto")], there.shown())


def test_a_name_that_was_given_up_can_be_someone_elses(here, there):
    key = here.open("Ana", "Beto")
    there.take_in(here.export())
    here.rename("Beto", "Alberto")
    here.finished("Alberto", "Eva")
    here.play(key, Rename(0, "Beto"))
    here.exchange(there)
    assert names(here) == names(there) == [("Alberto", "Eva"), ("Beto", "Alberto")]


def test_two_players_can_exchange_names(here, there):
    here.finished("Ana", "Luis")
    there.take_in(here.export())
    for old, new in (("Ana", "X"), ("Luis", "Ana"), ("X", "Luis")):
        here.rename(old, new)
    there.take_in(here.export())
    assert names(there) == [("Luis", "Ana")]


def test_two_who_were_given_one_name_stay_two(here, there):
    here.finished("Ana", "Luis")
    there.take_in(here.export())
    here.rename("Ana", "Mamá")
    there.rename("Luis", "Mamá")
    here.exchange(there)
    assert (sorted(here.players()), here.shown()) == (["Mamá", "Mamá (2)"], there.shown())


def test_two_who_were_merged_here_and_sat_together_there_keep_their_seats(here, there):
    here.finished("Luis", "Ana")
    here.finished("Lucho", "Ana")
    there.take_in(here.export())
    here.rename("Lucho", "Luis", merge_into="Luis")
    there.finished("Lucho", "Luis")
    files = here.export(), there.export()
    for club, file in zip((there, here) * 2, files * 2, strict=True):
        club.take_in(file)
    here.exchange(there)
    assert names(here) == names(there) == [("Lucho", "Luis"), ("Luis", "Ana"), ("Luis", "Ana")]


def test_of_two_new_names_one_stands_and_one_tap_takes_the_other(here, there):
    here.finished("Ana", "Beto")
    there.take_in(here.export())
    here.rename("Beto", "Alberto")
    there.rename("Beto", "Roberto")
    here.exchange(there)
    (offer,) = versions.of_group(here.library, here.group.id).names
    versions.choose_name(here.library, here.group.id, offer.player_id, offer.names[1])
    there.take_in(here.export())
    assert (sorted(offer.names), names(there)) == (
        ["Alberto", "Roberto"],
        [("Ana", offer.names[1])],
    )
    assert not versions.of_group(there.library, there.group.id).total


def test_a_look_and_putting_away_travel_and_an_older_file_undoes_neither(here, there):
    here.finished("Ana", "Luis")
    there.take_in(older := here.export())
    with there.library.store.writing() as db:
        looks.change(db, there.players()["Ana"].id, looks.Look(7, "cat"))
    players.put_away(here.library, here.players()["Ana"], away=True)
    here.exchange(there)
    here.take_in(older)
    assert here.shown()[1]["Ana"] == there.shown()[1]["Ana"] == (["Ana"], ["7 cat"], True)


@pytest.mark.parametrize(("same", "expected"), [(True, ["Ana"]), (False, ["Ana", "Ana (2)"])])
def test_unrelated_groups_are_asked_who_is_who_once(here, there, same, expected):
    here.finished("Ana", "Luis")
    there.finished("ana", "Eva")
    (ana,) = strangers(here, there.export())
    report = here.take_in(there.export(), who={ana.id: ana.guess.uid if same else ""})
    there.finished("Luis", "Eva")
    assert (
        report.by_name == strangers(here, there.export()) == strangers(there, here.export()) == []
    )
    here.exchange(there)
    assert [name.title() for name in there.players()] == [*expected, "Eva", "Luis"]


def test_with_nobody_to_ask_they_match_by_name_and_the_report_says_so(here, there):
    here.finished("Ana", "Luis")
    there.finished("Ana", "Eva")
    assert here.take_in(there.export()).by_name == ["Ana"]
    assert list(here.players()) == ["Ana", "Eva", "Luis"]


def test_two_chosen_looks_are_on_offer_and_two_that_were_handed_out_are_not(here, there):
    here.finished("Ana", "Beto")
    there.finished("Beto", "Ana")
    here.restyle("Ana", 5, "cat")
    here.exchange(there)
    assert not there.offers().total
    here.restyle("Beto", 6, "zap")
    there.restyle("Beto", 7, "star")
    here.exchange(there)
    (offer,) = here.offers().looks
    assert (offer.name, sorted(offer.looks)) == ("Beto", [(6, "zap"), (7, "star")])
    here.restyle("Beto", *offer.looks[1])
    here.exchange(there)
    assert (there.offers().total, there.shown()) == (0, here.shown())


def test_the_report_tells_of_two_who_became_one(here, there):
    here.finished("Ana", "Beto")
    here.finished("Ana María", "Beto")
    there.take_in(here.export())
    here.rename("Ana María", "Ana", merge_into="Ana")
    assert there.take_in(here.export()).renamed == [("Ana María", "Ana")]
