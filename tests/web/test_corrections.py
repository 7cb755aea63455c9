"""A correction changes what it names, and asks before it moves the turn, the end or the winner."""

import pytest

from tests.support.visitor import Visitor


class Table:
    def __init__(self, host, game, *names):
        self.host, self.path = host, host.open_table(game, *names or ("Ana", "Beto"))
        self.tap("start", seat=0)

    def tap(self, do, times=1, **fields):
        for _ in range(times):
            self.page = self.host.move(self.path, do, **fields)
        return self.page

    def correct(self, do, **fields):
        """The answers that it offers, each with its consequence."""
        return self.tap(do, ask=1, **fields).texts(".question [name=act]")

    def answer(self, index=0):
        act = self.page.attributes(".question [name=act]", "value")[index]
        self.page = self.host.send(self.path, {"act": act})
        return self.page

    def left(self):
        return self.page.attributes("#left", "data-cue")

    def log(self):
        return self.host.get(self.path + "/log").texts(".log .item > span")


@pytest.fixture
def carnuta(host):
    return Table(host, "carnuta")


@pytest.fixture
def gatitos(host):
    return Table(host, "gatitos")


@pytest.fixture
def counted(gatitos):
    """Two wins, and then the deck has run out with 5 on the table."""
    gatitos.tap("win_diner", 2, seat=0, points=4)
    gatitos.tap("deck_empty")
    return gatitos


def test_back_or_forward_is_the_players_choice_and_each_shows_the_turns_left(carnuta):
    carnuta.tap("fix_board", seat=0, cards=10)
    carnuta.tap("play_card")
    before = carnuta.tap("end_turn", 2)
    assert carnuta.correct("match_table", seat=1, cards=[11, 1]) == [
        "Ana, in their most recent turn Beto plays now; 3 turns left",
        "Ana, a turn before that Beto plays now; 1 turn left",
        "Longer ago than that The game is over",
    ]
    assert carnuta.page.field("seen") == before.field("seen")
    page = carnuta.answer(0)
    assert (page.texts(".turns"), page.texts(".bar small")) == (
        ["1 turn left", "2 turns left"],
        ["round 1"],
    )


@pytest.mark.parametrize("tapped", [12, 10], ids=["one too many", "one missed"])
def test_a_count_set_to_eleven_asks_in_which_turn_the_card_came(carnuta, tapped):
    carnuta.tap("fix_board", seat=0, cards=tapped)
    carnuta.tap("end_turn", 2)
    assert carnuta.correct("match_table", seat=0, cards=[11, 7])[:2] == [
        "Ana, in this turn Ana plays now; 4 turns left",
        "Ana, in their previous turn Ana plays now; 2 turns left",
    ]


def test_an_end_that_was_a_slip_goes_on_with_the_next_player(host, carnuta):
    carnuta.tap("eleventh_card", seat=0)
    carnuta.tap("end_turn", 4)
    assert host.get(carnuta.path + "/match").attributes("[checked]", "value") == ["0"]
    assert carnuta.correct("match_table", seat=0, cards=[10, 0]) == [
        "Yes, that is right Ana plays now; nobody has 11 cards"
    ]
    assert (carnuta.answer().heading, carnuta.page.select("#ending")) == ("Ana’s turn", [])


def test_on_the_first_turn_the_turn_goes_with_the_ancestor(carnuta):
    carnuta.correct("pick_starter", seat=1)
    page = carnuta.answer()
    assert (page.heading, page.texts(".bar small")) == ("Beto’s turn", ["round 1"])


def test_the_right_ancestor_after_the_eleventh_card_keeps_the_turns_equal(host):
    table = Table(host, "carnuta", "Ana", "Beto", "Carla")
    table.tap("eleventh_card", seat=0)
    table.tap("end_turn")
    # Ana was really last in her round, so Beto is beginning the extra one.
    assert table.correct("pick_starter", seat=1)[0].endswith("Beto plays now; 3 turns left")


def test_a_card_taken_off_gives_its_action_back_and_no_second_bonus(carnuta):
    carnuta.tap("set_option", option="teaching", on=1)
    carnuta.tap("fix_board", seat=0, cards=5)
    carnuta.tap("play_card")
    carnuta.tap("take_token", seat=0, ingredient="day1")
    carnuta.tap("play_card")
    assert carnuta.correct("match_table", seat=0, cards=[6, 2]) == []
    assert (carnuta.page.select("#bonus"), "1 action left" in carnuta.page.text) == ([], True)


@pytest.mark.parametrize(("do", "after"), [("missed_card", 4), ("mistaken_card", 6)])
def test_what_the_players_counted_stands_unless_the_win_came_after(counted, do, after):
    answers = counted.correct(do, seat=0, row="diners", points=4)
    assert answers == [
        "Before we counted the diners Ana plays now; 5 diners left",
        f"After the count Ana plays now; {after} diners left",
    ]
    counted.answer(0)
    assert counted.left() == ["5"]


def test_stealing_an_unlisted_diner_does_not_end_the_game_unasked(host, counted):
    counted.tap("deck_empty", left=1)
    counted.correct("steal_diner", seat=0, points=9, **{"from": 1})
    counted.page = host.send(counted.path, {"act": counted.page.offer})
    assert counted.page.texts(".question small") == [
        "Ana plays now; 1 diner left",
        "The game is over",
    ]
    assert (counted.answer(0).heading, counted.left()) == ("Ana’s turn", ["1"])


def test_a_forgotten_win_leaves_the_turn(gatitos):
    assert gatitos.correct("win_diner", seat=1, points=5) == [
        "Just now Beto plays now",
        "In an earlier turn Ana plays now",
    ]
    assert (gatitos.answer(1).heading, gatitos.page.scores) == ("Ana’s turn", ["0", "5"])


def test_a_table_that_ends_no_turn_stops_being_asked_until_the_end_is_at_stake(gatitos):
    for seat in (1, 0):
        gatitos.correct("win_diner", seat=seat, points=1)
        gatitos.answer(0)
    assert gatitos.correct("win_diner", seat=1, points=1) == []
    gatitos.tap("deck_empty", left=1)
    assert gatitos.correct("win_diner", seat=0, points=1)[:2] == [
        "Just now The game is over",
        "Before we counted the diners Beto plays now; 1 diner left",
    ]


@pytest.mark.parametrize("winner", [0, 1])
def test_changing_or_removing_an_old_win_leaves_the_turn_and_the_log(host, winner):
    table = Table(host, "gatitos", "Ana", "Beto", "Carla")
    table.tap("win_diner", seat=winner, points=5)
    heading, later = table.tap("end_turn", 2).heading, table.log()[:2]
    assert table.correct("amend", target=2, move="win_diner", seat=2, points=5) == []
    assert (table.page.heading, table.page.scores) == (heading, ["0", "0", "5"])
    assert table.log()[:2] == later
    assert table.correct("strike", target=2) == []
    assert (table.page.heading, table.page.scores, table.log()[:2]) == (heading, ["0"] * 3, later)


def test_a_correction_in_the_log_shows_the_turn_or_the_winner_that_it_would_bring(gatitos):
    gatitos.tap("win_diner", seat=0, points=5)
    gatitos.tap("end_turn")
    assert gatitos.correct("strike", target=3) == ["Yes, that is right Ana plays now"]
    gatitos.tap("to_scoring")
    gatitos.tap("finish")
    assert gatitos.correct("missed_card", seat=1, row="sides", points=9) == [
        "Yes, that is right Beto wins"
    ]
    assert gatitos.page.heading == "Ana wins"


def test_the_winning_ingredient_counts_once_and_the_screen_agrees_with_the_engine(gatitos):
    gatitos.tap("set_option", option="teaching", on=1)
    gatitos.tap("extra_ingredient")
    gatitos.tap("win_diner", seat=0, points=1)
    assert "No more ingredients" in gatitos.tap("play_ingredient").text
    gatitos.tap("end_turn")
    assert "No more ingredients" in gatitos.tap("win_diner", seat=1, points=1).text
    assert gatitos.tap("play_ingredient").status == 422


def test_matching_diners_brings_a_game_back_or_ends_it(counted):
    counted.correct("match_table", seat=1, left=0)
    assert counted.answer().totals == ["8", "0"]
    counted.correct("match_table", seat=1)
    assert (counted.answer().heading, counted.left()) == ("Beto’s turn", [])


def test_a_match_made_while_others_played_is_asked_about(app, host, carnuta):
    saw = carnuta.page
    Visitor(app).move(carnuta.path, "play_card")
    page = host.move(carnuta.path, "match_table", saw=saw, ask=1, seat=0, cards=[1, 3])
    assert page.notices[0].startswith("Another phone has entered something meanwhile.")
    assert page.cards == ["2", "1"]


def test_after_the_result_undo_passes_over_a_sum_that_was_typed_slowly(host):
    table = host.finished_game({"Ana": 6, "Luis": 9})
    typed = ["6", "2", "2×4", "2×4+6"]
    for count, text in enumerate(typed[1:], 1):
        page = host.write(table + "/sheet", 0, "day1", text, was=typed[:count])
    assert "With these scores: Ana wins" in page.text
    undo = page.attributes("#undo", "value")[0]
    assert host.send(table + "/sheet", {"act": undo}).totals == ["6", "9"]


def test_a_fresh_sheet_has_no_undo_and_one_diner_added_changes_only_its_cell(host):
    table = host.open_table("gatitos", just_score=True)
    assert host.get(table).select("#undo:not([hidden])") == []
    page = host.move(table, "add_diner", seat=0, points=5)
    assert page.select(".done") == []
    assert "3 cells are blank" in host.move(table, "finish").notices[0]


def test_a_miscount_and_anyone_still_entering_cards_are_pointed_out_before_the_result(host):
    table = Table(host, "carnuta", "Ana", "Beto", "Carla")
    table.tap("fix_board", seat=0, cards=11)
    table.tap("to_scoring")
    for seat in (0, 1):
        table.tap("add_card", seat=seat, ingredient="day1", points=2)
    table.tap("cards_done", seat=0)
    (notice,) = table.tap("finish").notices
    assert notice.startswith("Ana has 1 card here, and 11 were counted in play. Is that right? 8 ")
    assert notice.endswith("Still counting: Beto.")


@pytest.mark.parametrize(("game", "row"), [("carnuta", "day1"), ("gatitos", "diners")])
def test_a_seat_is_added_and_one_without_entries_is_removed_without_a_trace(host, game, row):
    table = Table(host, game, "Ana", "Oops", "Beto")
    table.tap("end_turn")
    assert table.correct("remove_seat", seat=1)[0].startswith("Yes, that is right Beto plays now")
    table.answer()
    table.correct("join", seat=2, name="Carla")
    assert table.tap("end_turn").heading == "Carla’s turn"
    table.tap("to_scoring")
    host.send(table.path, {f"c-0-{row}": "-1", f"c-2-{row}": "-2", f"c-3-{row}": "-3"})
    assert "has cards or points" in table.tap("remove_seat", seat=3).notices[0]
    page = table.tap("finish", repair=1)
    assert (page.texts(".ranking .clip"), page.texts(".place")) == (
        ["Ana", "Beto", "Carla"],
        ["1", "2", "3"],
    )
    for path in ("/history", "/group", f"/stats/{game}", "/data/results.csv", f"/new/{game}"):
        text = host.get(path).text
        assert ("Carla" in text, "Oops" in text) == (True, False), path


def test_two_seats_must_stay(carnuta):
    assert "needs 2 players" in carnuta.tap("remove_seat", seat=1).notices[0]


def test_thefts_are_credited_to_the_right_players_after_a_seat_is_removed(host):
    table = Table(host, "gatitos", "Oops", "Ana", "Beto")
    table.tap("remove_seat", seat=0)
    table.tap("steal_unrecorded", seat=1, points=3, **{"from": 2})
    table.tap("to_scoring")
    table.tap("finish", repair=1)
    assert "Ana robs Beto" in host.get("/stats/gatitos").text
