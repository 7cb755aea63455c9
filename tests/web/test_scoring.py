"""From the last card to the result, and how the result tells the game."""

import json

import pytest

from tests.support.visitor import Visitor


@pytest.fixture
def cats(host):
    return host.open_table("gatitos", "Ana", "Luis", just_score=True)


@pytest.fixture
def potions(host):
    table = host.open_table("carnuta", "Ana", "Luis", just_score=True)
    host.move(table, "set_option", option="by_cards", on=1)
    return table


def finish(host, table, **fields):
    for seat in (0, 1):
        host.move(table, "cards_done", seat=seat)
    return host.move(table, "finish", **fields)


def test_gatitos_opens_on_the_cards_until_the_group_chooses_the_sheet(host, cats):
    assert host.get(cats).heading == "Ana’s cards"
    assert host.move(cats, "set_option", option="by_cards", on=0).totals == ["0", "0"]
    assert host.get(host.open_table("gatitos", just_score=True)).totals == ["0", "0"]


def test_cards_from_play_are_there_and_each_player_still_has_the_last_word(host):
    table = host.open_table("gatitos", "Ana", "Luis")
    host.move(table, "start", seat=0)
    host.move(table, "win_diner", seat=0, points=5, side=2)
    page = host.move(table, "to_scoring")
    assert (page.heading, page.texts("#board0 .piece")) == ("Ana’s cards", ["5", "2"])
    assert host.move(table, "cards_done", seat=0).heading == "Luis’s cards"
    page = host.move(table, "cards_done", seat=1)
    assert (page.texts(".main"), page.scores) == (["See who won"], [])


def test_taking_a_card_off_at_scoring_does_not_reopen_the_game(host):
    table = host.open_table("gatitos", "Ana", "Luis")
    host.move(table, "start", seat=0)
    host.move(table, "deck_empty", left=1)
    host.move(table, "win_diner", seat=0, points=5)
    page = host.move(table, "take_off", seat=0, row="diners", points=5)
    assert (page.heading, page.select("#board0 .piece")) == ("Ana’s cards", [])


def test_a_typed_total_outlasts_a_later_done(host, cats):
    host.move(cats, "set_total", seat=0, points=17)
    assert finish(host, cats).scores == ["17", "0"]


def test_a_typed_432_is_asked_about_once_along_with_the_blanks(host, cats):
    host.move(cats, "set_option", option="by_cards", on=0)
    host.send(cats, {"c-0-diners": "432", "c-1-diners": "5+5+5", "c-1-sides": "0"})
    page = host.move(cats, "finish")
    assert page.notices == [
        "Ana has 432 points, and the nearest score is 15. Is that right? "
        "1 cell is blank: Ana · Sides."
    ]
    assert host.send(cats, {"act": page.offer}).heading == "Ana wins"


def test_a_fix_that_is_absurd_is_pointed_out_as_it_is_typed(host):
    table = host.finished_game({"Ana": 9, "Luis": 15}, "gatitos")
    page = host.write(table + "/sheet", 0, "diners", "432")
    assert page.texts(".who-wins")[0].startswith("Ana has 432 points")


def test_a_token_noted_in_play_and_again_with_the_cards_counts_once(host):
    table = host.open_table("carnuta", "Ana", "Luis")
    host.move(table, "start", seat=0)
    host.move(table, "take_token", seat=0, ingredient="day2")
    host.move(table, "to_scoring")
    host.move(table, "add_card", seat=0, ingredient="day1", points=5, per="day2")
    page = host.move(table, "take_token", seat=0, ingredient="day2")
    assert page.notices == ["Ana already has the token of Triangle, so it counts once."]
    assert page.totals == ["5", "0"]
    assert host.send(table, {"act": page.offer}).totals == ["10", "0"]


def test_the_result_says_how_the_game_was_won(host, potions):
    for seat, row, points, per in (
        (0, "day1", 3, ["day2"]),
        (0, "day2", 1, []),
        (0, "day2", 5, ["day1", "day2"]),
        (0, "day2", 8, ["day1", "night1", "night2"]),
        (1, "day1", 2, []),
        (1, "day2", 4, []),
    ):
        host.move(potions, "add_card", seat=seat, ingredient=row, points=points, per=per)
    page = finish(host, potions)
    assert page.scores == ["15", "6"]
    assert page.texts(".side-by-side tbody tr")[:2] == ["Circle 9 2", "Triangle 6 4"]
    assert page.texts("#lead") == ["Ana’s biggest lead was in Circle: 9, to Luis’s 2."]
    assert page.texts(".hand[open] .best") == [
        "Best card: Circle, 3 for each Triangle. It scored 9."
    ]
    assert page.texts(".hand[open] li") == [
        "Circle: 3 for each Triangle Triangle: 3 in the potion 9",
        "Triangle: 1 point 1",
        "Triangle: 5 for each set of Circle + Triangle 1 complete set 5",
        "Triangle: 8 for each set of Circle + Cross + Arrow Missing: Cross and Arrow 0",
    ]


def test_the_reveal_counts_diners_then_sides_then_totals_given_alone(host):
    table = host.open_table("gatitos", "Ana", "Luis", "Marta", just_score=True)
    host.send(table, {"c-0-diners": "4+3", "c-1-diners": "5", "c-1-sides": "3"})
    host.move(table, "set_total", seat=2, points=9)
    page = finish(host, table)
    steps = map(json.loads, page.attributes("[data-step]:not(.screen)", "data-step"))
    assert page.texts("#reveal .steps li") == ["Diners", "Diners", "Sides", "Totals"]
    assert [(list(step["totals"].values()), step["leaders"]) for step in steps] == [
        ([4, 5, 0], [1]),
        ([7, 5, 0], [0]),
        ([7, 8, 0], [1]),
        ([7, 8, 9], [2]),
    ]


def test_a_phone_that_is_still_on_the_cards_follows_to_the_result(app, host, cats):
    host.move(cats, "add_diner", seat=1, points=3)
    finish(host, cats)
    assert Visitor(app).get(cats + "/cards/0").heading == "Luis wins"


@pytest.mark.parametrize("screen", ["", "/menu", "/fix", "/sheet", "/recount/0"])
def test_no_undo_reopens_a_result(host, cats, screen):
    host.move(cats, "add_diner", seat=1, points=3)
    finish(host, cats)
    assert host.get(cats + screen).select("#undo:not([hidden])") == []


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_two_swapped_columns_are_put_right_in_one_step(host, game):
    table = host.finished_game({"Ana": 30, "Luis": 20, "Marta": 10}, game)
    host.move(table, "set_total", seat=2, points=12)
    swaps = host.get(table + "/swap")
    assert swaps.texts("main button") == ["Ana and Luis", "Ana and Marta", "Luis and Marta"]
    page = host.send(table, {"act": swaps.attributes("main button", "value")[1]})
    assert page.texts(".ranking li") == ["1 Marta 30", "2 Luis 20", "3 Ana 12"]
