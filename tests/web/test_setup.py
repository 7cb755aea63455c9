import pytest

from tests.support.visitor import Visitor

NAMES = ("Ana", "Luis", "Marta")


def go(host, page):
    return host.send(page.url, {"act": page.attributes("#go", "value")[0]})


def pieces(page, look):
    return {int(step) for step in page.attributes(f".laying .{look}", "data-pieces")}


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
    assert page.texts(".ring .tag") == ["starts"]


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
    page = host.send(table, {"act": page.attributes("#undo", "value")[0]})
    assert (pieces(page, "old"), page.texts(".bar small")) == ({1, 2}, ["setup · 2 of 6"])


def test_no_tick_reaches_past_the_last_step(host):
    page = host.move(host.open_table("gatitos"), "tick", item=1, through=4)
    assert page.notices == ["The setup has only 3 steps."]


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_only_the_skip_button_skips_and_the_starter_can_be_drawn(host, game):
    page = host.get(host.open_table(game))
    assert page.select('[value^="do=start"]') == []
    page = host.send(page.url, {"act": page.attributes("#skip", "value")[0]})
    *names, drawn = page.attributes(".starters button", "value")
    assert (len(names), host.send(page.url, {"act": drawn}).heading) == (2, "Enjoy the game")


def test_a_returning_group_starts_in_three_taps_and_may_still_see_the_stages(host, app):
    host.finished_game({"Ana": 3, "Luis": 2, "Marta": 1})
    assert host.get(host.open_table("gatitos")).select(".laying")
    assert host.get("/new/carnuta").texts("[name=same] small") == ["Ana, Luis and Marta"]
    page = host.post("/new/carnuta", {"same": 1, "name": [""] * 4})
    assert page.texts(".starters .person") == list(NAMES)
    assert Visitor(app).get(page.url).select(".laying"), "A guest learns nothing of other games."
    stages = host.send(page.url, {"act": page.attributes("main button.item", "value")[0]})
    assert stages.select(".laying")
    host.move(page.url, "start", seat=1)
    assert host.get(stages.url).url == page.url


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
