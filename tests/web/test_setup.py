import pytest

from tests.support.visitor import Visitor

NAMES = ("Ana", "Luis", "Marta")


def go(host, page):
    return host.send(page.url, {"act": page.attributes("#go", "value")[0]})


def pieces(page, look):
    return {int(step) for step in page.attributes(f".laying .{look}", "data-pieces")}


def ticked(page):
    boxes = page.attributes(".checklist button", "aria-checked")
    return [step for step, box in enumerate(boxes, 1) if box == "true"]


@pytest.fixture
def reserve(host):
    """A table of three at the rune reserve."""
    table = host.open_table("carnuta", *NAMES)
    host.move(table, "tick", item=1, through=10)
    return table


def test_carnuta_is_set_up_in_8_taps_that_show_all_13_steps(host):
    page, shown = host.get(host.open_table("carnuta", *NAMES)), set()
    for _ in range(8):
        shown |= set(page.attributes(".step", "id"))
        page = go(host, page)
    assert shown == {f"step{number}" for number in range(1, 14)}
    assert page.heading in {f"{name}’s turn" for name in NAMES}


def test_a_stage_adds_its_pieces_and_says_how_many(host):
    page = go(host, host.get(host.open_table("carnuta", *NAMES)))
    assert (pieces(page, "old"), pieces(page, "new")) == ({1, 2}, {3, 4, 5})
    assert len(page.select('[data-pieces="3"]')) == 3
    assert "2 moons (12 in all)" in page.text
    assert "each board (6 in all)" in page.text
    assert page.attributes(".laying", "aria-label") == [
        "The table of Ana, Luis and Marta. "
        "New on it: 2 sun and 2 moon runes each; 2 locks each; 2 sickles each."
    ]


def test_the_players_sit_clockwise(host):
    page = host.get(host.open_table("gatitos", *"ABCDE"))
    assert (page.texts(".far p"), page.texts(".near p")) == (["A", "B", "C"], ["E", "D"])


def test_a_stage_is_one_entry_which_undo_takes_back_whole(host):
    table = host.open_table("carnuta")
    page = go(host, go(host, host.get(table)))
    assert ticked(host.get(f"{table}/checklist")) == [1, 2, 3, 4, 5]
    assert page.texts("#undo") == ["Undo: Setup steps 3 to 5 done"]
    host.send(table, {"act": page.attributes("#undo", "value")[0]})
    assert ticked(host.get(f"{table}/checklist")) == [1, 2]


def test_no_tick_reaches_past_the_last_step(host):
    page = host.move(host.open_table("gatitos"), "tick", item=1, through=4)
    assert page.notices == ["The setup has only 3 steps."]


def test_any_step_is_ticked_from_the_checklist_and_shows_in_the_picture(host):
    table = host.open_table("carnuta")
    checklist = host.get(host.get(table).links("Checklist")[0])
    twelfth = checklist.attributes(".checklist button", "value")[11]
    assert ticked(host.send(checklist.url, {"act": twelfth})) == [12]
    page = host.get(table)
    assert (pieces(page, "old"), pieces(page, "new")) == ({12}, {1, 2})


def test_a_group_that_has_played_that_game_gets_the_checklist_first(host, app):
    host.finished_game({"Ana": 3, "Luis": 2})
    assert host.get(host.open_table("gatitos")).select(".laying")
    table = host.open_table("carnuta")
    page = host.get(table)
    assert len(page.select(".checklist li")) == 13
    assert len(page.select('.dock [value^="do=start"]')) == 3
    assert host.get(page.links("Step by step")[0]).select(".laying")
    assert Visitor(app).get(table).select(".laying"), "A guest learns nothing of other games."


@pytest.mark.parametrize("panel", ["checklist", "steps"])
def test_the_setup_gives_way_once_the_game_has_started(host, panel):
    table = host.open_table("gatitos")
    host.move(table, "start", seat=1)
    assert host.get(f"{table}/{panel}").heading == "Luis’s turn"


def test_a_reserve_that_the_box_cannot_hold_is_kept_with_a_warning_until_corrected(host, reserve):
    warning = (
        "Check that number: the box is said to hold 22 runes, and your boards have 12 of them."
    )
    for runes, warnings in ((60, [warning]), (11, [warning]), (10, [])):
        page = host.move(reserve, "note_reserve", players=3, runes=runes)
        assert (page.field("runes"), page.texts(".feat")) == (str(runes), warnings)


@pytest.mark.parametrize("typed", ["x", "+", "nine"])
def test_a_reserve_that_is_no_number_is_refused_as_such_and_stays_typed(host, reserve, typed):
    page = host.send(reserve, {"act": "do=note_reserve&players=3", "runes": typed})
    assert page.notices == ["Rune reserve: It must be a whole number."]
    assert page.field("runes") == typed
