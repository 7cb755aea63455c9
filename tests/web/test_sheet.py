import pytest

from tests.support.visitor import Visitor


@pytest.fixture
def sheet(host):
    return host.open_table("carnuta", "Ana", "Luis", just_score=True)


def test_a_bad_cell_keeps_its_text_and_the_good_ones_beside_it_are_saved(host, sheet):
    page = host.send(sheet, {"c-0-day1": "2x4+6", "c-1-day1": "4 8", "act": "do=finish"})
    assert page.notices == ["Luis, Circle: Two numbers need a sign between them, such as 4+8."]
    assert (page.totals, page.field("c-1-day1")) == (["14", "0"], "4 8")
    assert page.attributes("[aria-invalid]", "name") == ["c-1-day1"]


def test_a_stale_whole_sheet_changes_only_the_cell_that_was_typed(app, host, sheet):
    host.write(sheet, 0, "day1", "5")
    fields = {"c-0-day1": "", "was-0-day1": "", "c-1-day1": "7", "was-1-day1": ""}
    assert Visitor(app).send(sheet, fields).totals == ["5", "7"]


def test_an_edit_over_a_changed_cell_shows_both_values(app, host, sheet):
    host.write(sheet, 0, "day1", "5", was="")
    guest = Visitor(app)
    page = guest.write(sheet, 0, "day1", "4+8", was="")
    assert page.notices == ["Ana, Circle: Another phone put 5 here while you put 12."]
    assert page.totals == ["5", "0"]
    assert guest.write(sheet, 0, "day1", "4+8", was="5").totals == ["12", "0"]


def test_a_cell_that_arrives_after_the_result_changes_the_result_and_the_history(host):
    table = host.finished_game({"Ana": 5, "Luis": 3})
    assert host.write(table, 1, "night4", "4", was="").heading == "Luis wins"
    assert "Luis 7 · Ana 5" in host.get("/history").text
    assert host.move(table, "undo", target=5).heading == "Ana wins"


def test_a_player_still_entering_cards_is_pointed_out(host, sheet):
    host.send(sheet, {f"c-0-{sky}{n}": "0" for sky in ("day", "night") for n in range(1, 5)})
    host.move(sheet, "add_card", seat=1, ingredient="day1", points=2)
    assert host.move(sheet, "finish").notices == ["Still counting: Luis."]
    host.move(sheet, "cards_done", seat=1)
    assert host.move(sheet, "finish").heading == "Luis wins"


@pytest.mark.parametrize(
    ("game", "totals", "heading", "sentence"),
    [
        ("carnuta", {"Ana": 9, "Luis": 8}, "Ana wins", "By 1 point."),
        (
            "carnuta",
            {"Ana": 9, "Luis": 9},
            "Ana and Luis win",
            "Ana has 9 in Circle; Luis has 9 in Circle",
        ),
        ("gatitos", {"Ana": 9, "Luis": 9}, "Ana and Luis win", "The rules name no tie-break"),
    ],
)
def test_the_result_explains_itself(host, game, totals, heading, sentence):
    page = host.get(host.finished_game(totals, game))
    assert (page.heading, sentence in page.text) == (heading, True)


def test_a_tie_further_down_is_explained_unless_there_are_only_totals(host):
    table = host.finished_game({"Ana": 9, "Luis": 4, "Marta": 4})
    assert "Luis and Marta are level on 4. The best single ingredient" in host.get(table).text
    page = host.move(table, "set_total", seat=1, points=4)
    assert (page.heading, "are level" in page.text) == ("Ana wins", False)


def test_spanish_lists_say_e_before_the_sound_of_i(app, host):
    table = host.finished_game({"Ana": 9, "Íñigo": 9})
    assert Visitor(app, "es").get(table).heading == "Ganan Ana e Íñigo"


def test_cards_that_differ_from_the_count_in_play_are_mentioned_and_not_refused(host):
    table = host.playing("carnuta")
    for do in ("play_card", "to_scoring"):
        host.move(table, do)
    page = host.move(table + "/cards/0", "add_card", seat=0, ingredient="day1", points=2)
    assert page.status == 200
    host.move(table, "cards_done", seat=0)
    assert "Ana has 1 card here, and 2 were counted in play" in host.move(table, "finish").text
    host.move(table + "/cards/0", "add_salt", seat=0, ingredient="day1")
    assert "counted in play" not in host.move(table, "finish").text


def test_a_typed_cell_takes_an_abandoned_game_up_again(host, sheet):
    assert "This game was abandoned." in host.move(sheet, "abandon").text
    assert "This game was abandoned." in host.write(sheet, 0, "day1", "4 8").text
    page = host.write(sheet, 0, "day1", "5")
    assert (page.totals, "abandoned" in page.text) == (["5", "0"], False)


def test_undo_passes_over_a_number_that_was_saved_half_typed(host, sheet):
    host.write(sheet, 0, "day1", "15", was="")
    host.write(sheet, 0, "day1", "2", was="15")
    host.write(sheet, 0, "day1", "23", was=["15", "2"])
    page = host.write(sheet, 0, "day1", "23+1", was=["15", "2", "23"])
    assert page.totals == ["24", "0"]
    undo = page.attributes("#undo[name=act]", "value")[0]
    assert host.send(sheet, {"act": undo}).totals == ["15", "0"]


def test_another_phones_number_is_never_taken_for_a_half_typed_one(app, host, sheet):
    Visitor(app).write(sheet, 0, "day1", "2", was="")
    page = host.write(sheet, 0, "day1", "23", was=["", "2"])
    assert host.move(sheet, "undo", target=page.field("seen")).totals == ["2", "0"]


def test_undo_takes_back_this_phones_entry_that_was_on_its_way_but_not_anothers(app, host, sheet):
    saw = host.write(sheet, 0, "day1", "5")
    host.write(sheet, 0, "day2", "7")
    page = host.move(sheet, "undo", saw=saw, target=saw.field("seen"))
    assert (page.totals, page.notices) == (["5", "0"], [])
    Visitor(app).write(sheet, 1, "day1", "3")
    page = host.move(sheet, "undo", saw=page, target=saw.field("seen"))
    assert (page.totals, len(page.notices)) == (["5", "3"], 1)


@pytest.mark.parametrize(("typed", "total"), [("+2", "13"), ("x2", "22"), ("2", "2")])
def test_a_sign_goes_on_from_what_the_cards_give(host, sheet, typed, total):
    host.move(sheet, "add_card", seat=0, ingredient="day1", points=11)
    assert host.write(sheet, 0, "day1", typed).totals == [total, "0"]
