"""One game, changed on two copies."""

import json

import pytest

from assistant import clock
from assistant.games.carnuta.moves import AddCard, Score
from assistant.games.gatitos.moves import SetPile, StealDiner, WinDiner
from assistant.games.moves import Annotate, EndTurn, Finish, Rename, SetLocation, Start, ToScoring
from assistant.games.timeline import Afterwards, Amend, Strike, Undo
from assistant.services.copies import versions
from tests.merging.model import wins


def pile(seat, row, *cards):
    return Afterwards(SetPile(seat, row, cards))


@pytest.fixture
def fork(here, there):
    """Plays the shared moves, then each copy's own, and exchanges. It gives our table."""

    def make(shared, ours, theirs, game="gatitos"):
        key = here.open(game=game, just_score=False)
        here.play(key, *shared)
        (copy,) = there.take_in(here.export()).games
        here.play(key, *ours)
        there.play(copy.key, *theirs)
        here.exchange(there)
        assert here.shown() == there.shown()
        return here.library.table(key)

    return make


FINISHED = (ToScoring(), SetPile(0, "diners", (10,)), SetPile(1, "diners", (9,)), Finish())
PLAYED = (Start(0), WinDiner(0, 5), WinDiner(1, 4), ToScoring(), Finish())


@pytest.mark.parametrize(
    ("shared", "ours", "theirs", "totals"),
    [
        (FINISHED, [pile(0, "sides", 2)], [pile(1, "sides", 5)], [12, 14]),
        (FINISHED, [pile(0, "sides", 2)], [pile(0, "diners", 1)], [3, 9]),
        (FINISHED, [Annotate("a"), pile(0, "sides", 2)], [pile(0, "sides", 2)], [12, 9]),
        (FINISHED, [pile(0, "sides", 2), Undo(5)], [pile(0, "sides", 3)], [13, 9]),
        (PLAYED, [Amend(2, WinDiner(0, 3))], [Annotate("b"), Strike(3)], [3, 0]),
        (FINISHED[:1], [FINISHED[1], Finish()], [FINISHED[2], Finish()], [10, 9]),
        (PLAYED[:2], [Annotate("c"), WinDiner(1, 4)], PLAYED[2:], [5, 4]),
    ],
)
def test_changes_to_different_things_both_stand(fork, here, shared, ours, theirs, totals):
    table = fork(shared, ours, theirs)
    assert [list(each.values()) for each in here.results()] == [totals]
    assert (table.row.offers, versions.of_table(here.library, table)) == (0, [])


def test_a_note_a_location_a_name_and_a_score_all_stand(fork, here):
    table = fork(
        FINISHED, [Annotate("Rain"), Rename(1, "Eva")], [SetLocation("Bar"), pile(1, "sides", 3)]
    )
    assert (table.state.note, table.state.location) == ("Rain", "Bar")
    assert here.results() == [{"Ana": 10, "Eva": 12}]


def test_two_players_cards_both_stand_and_one_players_are_never_added_together(fork, here):
    ours = [AddCard(0, ingredient="day1", points=3), AddCard(1, ingredient="day1", points=1)]
    theirs = [AddCard(1, ingredient="day2", points=2), Score(0, "day1", 7)]
    table = fork([ToScoring()], [*ours, Finish()], theirs, game="carnuta")
    assert (here.results(), table.row.offers) == ([{"Ana": 3, "Luis": 1}], 1)


def test_of_two_continuations_the_finished_one_stands_and_the_other_is_on_offer(fork, here):
    longer = [WinDiner(1, 1), EndTurn(), StealDiner(1, 0, 5), EndTurn(), WinDiner(0, 2)]
    table = fork(PLAYED[:2], longer, PLAYED[2:])
    (other,) = versions.of_table(here.library, table)
    assert (wins(table.timeline), wins(other.timeline)) == ((5, 4), (5, 1, 2))


def test_a_score_that_came_late_can_be_corrected_afterwards(fork, here):
    table = fork(PLAYED[:4], [Finish()], [SetPile(1, "sides", (3,))])
    here.play(table.row.key, Amend(2, WinDiner(0, 6)))
    assert here.results() == [{"Ana": 6, "Luis": 7}]


def choose(club, key, *, use):
    offered = [each.id for each in versions.of_table(club.library, club.library.table(key))]
    assert versions.choose(club.library, key, offered[0] if use else None, offered)


def test_a_choice_travels_outlasts_a_copy_that_had_not_heard_and_can_be_turned_round(fork, copies):
    here, there, stale, _ = copies
    key = fork(FINISHED, [pile(1, "diners", 11)], [pile(1, "diners", 8)]).row.key
    (standing,) = here.results()
    (copy,) = stale.take_in(here.export()).games
    stale.play(copy.key, Annotate("one"), Annotate("two"), SetLocation("Bar"))
    choose(here, key, use=True)
    here.exchange(stale)
    here.exchange(there)
    table = here.library.table(key)
    assert there.results() == stale.results() == [{"Ana": 10, "Luis": 19 - standing["Luis"]}]
    assert (table.state.note, table.row.offers) == ("two", 0)
    choose(here, key, use=True)
    assert (here.results(), here.library.table(key).state.note) == ([standing], "two")


def test_two_copies_that_chose_differently_are_asked_again(fork, here, there):
    key = fork(FINISHED, [pile(1, "diners", 11)], [pile(1, "diners", 8)]).row.key
    choose(here, key, use=True)
    choose(there, next(iter(there.tables().values())).row.key, use=False)
    here.exchange(there)
    assert (here.library.table(key).row.offers, here.shown()) == (1, there.shown())


def test_a_choice_between_versions_that_have_changed_since_does_nothing(fork, here):
    table = fork(FINISHED, [pile(1, "diners", 11)], [pile(1, "diners", 8)])
    assert not versions.choose(here.library, table.row.key, None, ["another"])
    assert here.library.table(table.row.key).row.offers


def test_branches_that_do_not_give_the_moves_cost_no_move(fork, here, copies):
    fork(FINISHED, [pile(0, "sides", 2)], [pile(1, "sides", 5)])
    (game,) = here.games()
    game["moves"][1]["cards"] = [50]
    copies[2].take_in(json.dumps(game))
    assert copies[2].results() == [{"Ana": 52, "Luis": 14}]


def test_a_change_of_mind_does_not_overrule_another_copys_choice_in_silence(fork, here, there):
    key = fork(FINISHED, [pile(1, "diners", 11)], [pile(1, "diners", 8)]).row.key
    choose(here, key, use=True)
    choose(here, key, use=True)
    choose(there, next(iter(there.tables().values())).row.key, use=True)
    here.exchange(there)
    assert (here.library.table(key).row.offers, here.shown()) == (1, there.shown())


def test_games_of_the_same_second_are_in_one_order_on_every_copy(here, there, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: 1_800_000_000)
    for points in range(1, 5):
        here.scored(points, 0)
        there.scored(0, points)
    here.exchange(there)
    assert here.results() == there.results()
    assert [each["Ana"] for each in there.results() if each["Ana"]] == [1, 2, 3, 4]
