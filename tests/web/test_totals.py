"""A total that stands in for cards: it never goes unasked, and the result allows for it."""

import pytest

CARD = {"carnuta": ("add_card", "day1"), "gatitos": ("add_diner", "diners")}
both_games = pytest.mark.parametrize("game", CARD)


def add(host, table, game, seat, points):
    return host.move(table, CARD[game][0], seat=seat, ingredient="day1", points=points)


def with_a_total(host, game, cards=4):
    """Ana has one card. Luis has a card of 4, and has said 20."""
    table = host.open_table(game, "Ana", "Luis", just_score=True)
    add(host, table, game, 0, cards)
    add(host, table, game, 1, 4)
    host.move(table, "set_total", seat=1, points=20)
    return table


def finish(host, table):
    return host.move(table, "finish", repair=1)


def press(host, page, selector, at=0):
    return host.send(page.url, {"act": page.attributes(selector, "value")[at]})


@both_games
@pytest.mark.parametrize("place", ["cards/1", "alone/1", "recount/1"])
def test_a_player_with_a_total_gets_no_keys_until_they_ask(host, game, place):
    table = with_a_total(host, game)
    if place == "recount/1":
        finish(host, table)
    page = host.get(f"{table}/{place}")
    assert (page.texts(".own-total"), page.select(".counting-keys")) == (["20 points"], [])
    assert press(host, page, "[value*=drop_total]").select(".counting-keys")
    add(host, table, game, 1, 3)
    assert finish(host, table).scores[:2] == ["7", "4"]


@both_games
def test_a_card_asks_before_it_ends_a_total(host, library, game):
    table = with_a_total(host, game)
    asked = add(host, table, game, 1, 3)
    assert asked.notices == ["Luis has a typed total of 20. This would take that total away."]
    stored = library.table(table[3:])
    assert stored.game.typed_total(stored.state, 1) == 20
    host.send(table, {"act": asked.offer})
    assert finish(host, table).scores[:2] == ["7", "4"]


@both_games
def test_a_cell_asks_before_it_ends_a_total(host, game):
    table, cell = with_a_total(host, game), f"c-1-{CARD[game][1]}"
    assert "typed total of 20" in host.send(table, {cell: 9}).notices[0]
    assert finish(host, table).scores[:2] == ["20", "4"]
    assert host.send(table, {cell: 9, "drop": 1}).scores[:2] == ["9", "4"]


def test_the_answer_to_another_question_does_not_end_a_total(host):
    table = host.open_table("carnuta", just_score=True)
    host.move(table, "add_card", seat=0, ingredient="day1", points=2, per="day1")
    host.move(table, "take_token", seat=0, ingredient="day1")
    host.move(table, "set_total", seat=0, points=20)
    again = host.move(table, "take_token", seat=0, ingredient="day1")
    asked = host.send(table, {"act": again.offer})
    assert "typed total of 20" in asked.notices[0]
    host.send(table, {"act": asked.offer})
    assert finish(host, table).scores[0] == "6"


@both_games
def test_a_typed_total_has_its_column_on_the_result(host, game):
    page = finish(host, with_a_total(host, game))
    assert page.texts(".side-by-side thead .unseen") == ["Luis", "Ana"]
    assert page.texts(".side-by-side tfoot td") == ["20", "4"]


@pytest.mark.parametrize(("answer", "heading"), [(1, "Luis wins"), (2, "Ana and Luis win")])
def test_a_tie_that_a_total_hides_is_put_to_the_players(host, answer, heading):
    table = with_a_total(host, "carnuta", cards=20)
    page, rule = finish(host, table), "the most points in one single ingredient"
    assert (page.heading, rule in page.text) == ("A tie!", True)
    assert rule in host.get(page.links("Name the winner")[0]).text
    page = press(host, page, "#tie-break button", answer)
    assert (page.heading, page.select("#tie-break")) == (heading, [])
    assert press(host, page, "[value='do=name_winners']").heading == "A tie!"


def test_a_game_with_no_tie_break_shares_the_win(host):
    page = finish(host, with_a_total(host, "gatitos", cards=20))
    assert (page.heading, page.select("#tie-break")) == ("Ana and Luis win", [])


def test_the_answer_to_a_tie_lasts_only_as_long_as_the_tie(host):
    table = host.finished_game({"Ana": 21, "Beto": 24, "Abuela": 1})
    page = host.move(table, "set_total", seat=2, points=24)
    abuela = page.attributes("#tie-break .solid", "value")[1]
    assert host.send(table, {"act": abuela}).heading == "Abuela wins"
    for was, now, heading in ((21, 22, "Abuela wins"), (22, 27, "Ana wins"), (27, 24, "A tie!")):
        host.write(table, 0, "day1", str(now), was=str(was))
        assert host.get(table).heading == heading
