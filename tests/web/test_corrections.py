"""A correction changes what it names. Only the latest win takes the turn and the count with it."""

import pytest

from tests.support.visitor import Visitor, first_text


class Table:
    def __init__(self, host, game, *names, level="follow"):
        self.host, self.path = host, host.playing(game, *names or ("Ana", "Beto"), level=level)
        self.page = host.get(self.path)

    def tap(self, do, times=1, **fields):
        for _ in range(times):
            self.page = self.host.move(self.path, do, **fields)
        return self.page

    def control(self, name, selector):
        for each in self.page.select(selector):
            label = each.parent if each.tag == "input" else each
            if name == (each.attrs.get("aria-label") or first_text(label)):
                return each.attrs
        raise AssertionError(f"Nothing is called {name}")

    def press(self, name, within="main"):
        self.page = self.host.send(
            self.path, {"act": self.control(name, f"{within} button[name=act]")["value"]}
        )
        return self.page

    def follow(self, selector):
        self.page = self.host.get(self.page.attributes(selector, "href")[0])
        return self

    def pick(self, picked, button, within, when="Just won a diner"):
        """A player or a card, and then a button of the prompt that it opens."""
        form = {
            "when": self.control(when, "[name=when]")["value"],
            "pick": self.control(picked, "[name=pick]")["value"],
            "act": self.control(button, f"{within} [name=act]")["value"],
        }
        self.page = self.host.send(self.path, form)
        return self.facts

    @property
    def facts(self):
        left = "".join(self.page.texts("#left .count"))
        return self.page.heading.removesuffix("’s turn"), " ".join(self.page.scores), left

    def log(self):
        return self.host.get(self.path + "/log").texts(".log .item > span")


@pytest.fixture
def carnuta(host):
    return Table(host, "carnuta")


@pytest.fixture
def gatitos(host):
    return Table(host, "gatitos", "Ana", "Beto", "Dani")


@pytest.fixture
def near_the_end(gatitos):
    """Ana has a 5 with a side of 2, and a 3. It is Beto's turn, and one diner is left."""
    gatitos.tap("win_diner", seat=0, points=5)
    gatitos.tap("play_side", seat=0, points=2)
    gatitos.tap("count_diners", left=2)
    gatitos.tap("win_diner", seat=0, points=3)
    gatitos.tap("end_turn")
    return gatitos


@pytest.mark.parametrize(
    ("picked", "button", "within", "scores"),
    [
        ("Ana’s diner worth 5", "Stolen by Dani", ".for-steal", "5 0 5"),
        ("Ana’s diner worth 5", "It belongs to Dani", ".for-player", "3 0 7"),
        ("Ana’s diner worth 5", "8", ".for-points", "13 0 0"),
        ("Ana’s diner worth 5", "It was tapped by mistake", ".for-remove", "3 0 0"),
        ("Ana’s diner worth 5", "An action card took it away", ".for-remove", "5 0 0"),
        ("Ana’s side worth 2", "It belongs to Beto", ".for-player", "8 2 0"),
        ("Ana’s side worth 2", "It was tapped by mistake", ".for-remove", "8 0 0"),
    ],
)
def test_a_card_takes_its_side_where_that_is_true_and_moves_nothing_else(
    near_the_end, picked, button, within, scores
):
    assert near_the_end.pick(picked, button, within) == ("Beto", scores, "1")


def test_a_win_missed_long_ago_leaves_the_last_diner_and_takes_a_side(near_the_end):
    facts = near_the_end.pick("Dani", "a diner worth 4", ".for-diner", "We forgot one earlier")
    assert facts == ("Beto", "10 0 4", "1")
    assert near_the_end.page.texts("#sides:not([hidden]) p") == ["Did Dani add a side?"]


def test_a_diner_is_corrected_where_it_lies_after_a_steal_and_its_side_stays(near_the_end):
    near_the_end.pick("Ana’s diner worth 5", "Stolen by Beto", ".for-steal")
    assert near_the_end.pick("Beto’s diner worth 5", "6", ".for-points") == ("Beto", "5 6 0", "1")
    facts = near_the_end.pick("Beto’s diner worth 6", "It belongs to Dani", ".for-player")
    assert facts == ("Beto", "5 0 6", "1")


def test_a_side_stays_with_its_diner_when_the_points_of_either_change(near_the_end):
    near_the_end.pick("Ana’s diner worth 5", "6", ".for-points")
    near_the_end.pick("Ana’s side worth 2", "1", ".for-points")
    assert (
        near_the_end.pick("Ana’s diner worth 6", "It belongs to Beto", ".for-player")[1] == "3 7 0"
    )


def test_the_latest_win_is_corrected_as_if_it_had_been_tapped_right(near_the_end):
    table, before = near_the_end, near_the_end.log()
    table.tap("count_diners", left=3)
    table.tap("win_diner", seat=2, points=4)
    table.tap("play_side", seat=2, points=1)
    assert table.facts == ("Dani", "10 0 5", "2")
    assert table.pick("Dani’s diner worth 4", "It belongs to Beto", ".for-player") == (
        "Beto",
        "10 5 0",
        "2",
    )
    facts = table.pick("Beto’s diner worth 4", "It was tapped by mistake", ".for-remove")
    assert (facts, table.log()) == (("Beto", "10 0 0", "3"), ["3 diners left", *before])


def test_the_diners_left_are_stepped_down_to_the_count_and_may_be_unknown(near_the_end):
    table = near_the_end
    assert table.press("One diner more").texts(".main") == ["End turn"]
    table.press("One diner fewer")
    page = table.press("One diner fewer")
    assert (table.facts, page.texts(".main")) == (("Beto", "10 0 0", "0"), ["Count the scores"])
    assert table.pick("Ana’s diner worth 5", "6", ".for-points") == ("Beto", "11 0 0", "0")
    table.follow("#left a").press("We do not know")
    assert table.facts == ("Beto", "11 0 0", "")


def test_an_end_that_came_too_soon_asks_how_many_are_left(near_the_end):
    near_the_end.tap("win_diner", seat=1, points=1)
    assert near_the_end.press("No, there are more", ".last-diner").heading == "Diners left"
    near_the_end.press("2")
    assert near_the_end.facts == ("Beto", "10 1 0", "2")


def test_steps_made_from_one_screen_add_up(carnuta):
    more = carnuta.control("One card more for Beto", ".stepper button")["value"]
    for _ in range(3):
        page = carnuta.host.send(carnuta.path, {"act": more, "seen": 2})
    assert (page.heading, page.cards) == ("Ana’s turn", ["1", "4"])


def test_the_end_follows_a_count_to_eleven_and_back(carnuta):
    carnuta.follow("#seat1 .count").press("10")
    assert carnuta.press("One card more for Beto").select("#ending")
    page = carnuta.press("One card fewer for Beto")
    assert (page.heading, page.select("#ending")) == ("Ana’s turn", [])


def test_the_ending_is_put_right_by_tapping_the_turn_that_is_being_played(host):
    table = Table(host, "carnuta", "Ana", "Beto", "Carla", level="ending")
    table.tap("eleventh_card", seat=0)
    table.follow("#ending").press("It was not Ana who reached 11")
    assert table.press("Beto").heading == "Beto’s turn"
    assert (
        table.press("The last round: Carla")
        .texts("#ending span")[0]
        .endswith("Last turn of the game!")
    )
    page = table.press("Finishing the round: Carla")
    assert page.texts(".last-turns button:not(.played)") == ["Carla", "Ana", "Beto", "Carla"]


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_before_anything_is_tapped_the_turn_goes_with_whoever_started(host, game):
    table = Table(host, game, level="ending")
    table.follow(".ring li + li a").press("It was Beto who started")
    assert table.tap("guide", level="follow").heading == "Beto’s turn"


def test_the_right_ancestor_after_the_eleventh_card_keeps_the_turns_equal(host):
    table = Table(host, "carnuta", "Ana", "Beto", "Carla")
    table.tap("eleventh_card", seat=0)
    table.tap("end_turn")
    # Ana was really last in her round, so Beto is beginning the extra one.
    page = table.tap("pick_starter", seat=1, fix=1)
    assert page.texts(".turns") == ["1 turn left", "last turn", "1 turn left"]


def test_the_winning_ingredient_counts_once_and_the_screen_agrees_with_the_engine(gatitos):
    gatitos.tap("set_option", option="teaching", on=1)
    gatitos.tap("extra_ingredient")
    gatitos.tap("win_diner", seat=0, points=1)
    assert "No more ingredients" in gatitos.tap("play_ingredient").text
    gatitos.tap("end_turn")
    assert "No more ingredients" in gatitos.tap("win_diner", seat=1, points=1).text
    assert gatitos.tap("play_ingredient").status == 422


def test_a_count_that_waited_while_others_played_is_handed_back(app, host, carnuta):
    Visitor(app).move(carnuta.path, "end_turn")
    fix = {"seat": 0, "cards": 7, "fix": 1}
    page = host.move(carnuta.path, "fix_board", saw=carnuta.page, envelope={"late": 1}, **fix)
    assert (page.cards, host.send(carnuta.path, {"act": page.offer}).cards[0]) == (["1", "1"], "7")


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
    assert table.tap("remove_seat", seat=1).heading == "Beto’s turn"
    table.tap("join", seat=2, name="Carla")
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
