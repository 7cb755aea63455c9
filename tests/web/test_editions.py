"""Taps made before a merge numbered the table's entries anew."""

import pytest

from assistant.store import merged, tables
from assistant.store.tables import EntryRow
from tests.support.visitor import Visitor

JOINED = "This game has been joined with another copy of it. Look at it before you tap again."
NOTE = '{"do": "annotate", "note": "From the other copy"}'
LATE = {"late": 1}


@pytest.fixture
def merge(library):
    """Another copy's moves come in just after the start, so every later entry has a new number."""

    def rewrite(table, *moves):
        table_id = library.table(table[3:]).row.id
        with library.store.writing() as db:
            rows = tables.entries(db, table_id)
            rows[2:2] = [EntryRow(move, None) for move in moves or [NOTE]]
            merged.clear_entries(db, table_id)
            tables.append(db, table_id, 0, rows)

    return rewrite


@pytest.fixture
def carnuta(host):
    return host.playing("carnuta", "Ana", "Luis", "Marta")


@pytest.fixture
def gatitos(host):
    return host.playing("gatitos", "Ana", "Luis", "Marta")


@pytest.mark.parametrize("released", [False, True], ids=["today", "with no edition"])
@pytest.mark.parametrize(
    "act",
    [
        "do=undo&target=4",
        "do=strike&target=4",
        "do=amend&target=4&move=win_diner&seat=2&points=9",
        "do=insert&target=4&move=win_diner&seat=2&points=9",
        "do=mistaken_card&seat=1&row=diners&points=5&fix=1",
    ],
)
def test_a_correction_from_an_older_edition_changes_nothing(host, gatitos, merge, act, released):
    """The phone's entry 4 was Luis's diner, and is now Ana's."""
    host.move(gatitos, "win_diner", seat=0, points=4)
    saw = host.move(gatitos, "win_diner", seat=1, points=5)
    merge(gatitos)
    envelope = saw.form("#f .envelope input:not([name=edition])" if released else "#f input")
    page = host.send(gatitos, {**envelope, "act": act})
    assert (page.notices, page.scores) == ([JOINED], ["4", "5", "0"])
    assert page.select(".notice [name=act]") == []


def test_undo_works_again_on_the_screen_that_follows(host, gatitos, merge):
    host.move(gatitos, "win_diner", seat=0, points=4)
    merge(gatitos)
    saw = host.get(gatitos)
    (undo,) = saw.attributes("#undo", "value")
    page = host.send(gatitos, {**saw.form("#f input"), "act": undo})
    assert (page.notices, page.scores) == ([], ["0"] * 3)


def test_taps_whose_meaning_is_certain_land(host, carnuta, gatitos, merge):
    saw = host.get(carnuta)
    merge(carnuta)
    assert host.move(carnuta, "play_card", saw=saw).cards == ["2", "1", "1"]
    assert host.move(carnuta, "end_turn", saw=saw).heading == "Luis’s turn"

    saw = host.get(gatitos)
    merge(gatitos, '{"do": "end_turn"}')
    page = host.move(gatitos, "win_diner", seat=2, points=3, saw=saw, envelope=LATE)
    assert (page.notices, page.scores, page.heading) == ([], ["0", "0", "3"], "Luis’s turn")


@pytest.mark.parametrize(
    ("theirs", "envelope"), [('{"do": "end_turn"}', {}), ('{"do": "play_card"}', {}), (NOTE, LATE)]
)
def test_a_turn_tap_that_may_be_anothers_or_made_already_is_asked_about(
    host, carnuta, merge, theirs, envelope
):
    saw = host.get(carnuta)
    merge(carnuta, theirs)
    before = host.get(carnuta).cards
    page = host.move(carnuta, "play_card", saw=saw, envelope=envelope)
    assert (page.notices, page.cards) == (["Who did that?"], before)


@pytest.mark.parametrize(
    ("theirs", "before", "after"),
    [
        ('{"do": "win_diner", "seat": 0, "points": 3}', "3", "6"),
        ('{"do": "count_diners", "left": 4}', "0", "3"),
    ],
)
def test_a_diner_that_the_other_copy_may_have_counted_is_one_tap_from_counting(
    host, gatitos, merge, theirs, before, after
):
    saw = host.get(gatitos)
    merge(gatitos, theirs)
    page = host.move(gatitos, "win_diner", seat=0, points=3, saw=saw, envelope=LATE)
    assert (page.notices, page.scores[0]) == ([JOINED], before)
    page = host.send(gatitos, {**page.form(".notice input"), "act": page.offer})
    assert (page.notices, page.scores[0]) == ([], after)


def test_so_is_one_that_arrives_after_the_end(app, host, library, gatitos, merge):
    saw = host.get(gatitos)
    Visitor(app).move(gatitos, "to_scoring")
    merge(gatitos)
    page = host.move(gatitos, "win_diner", seat=0, points=3, saw=saw, envelope=LATE)
    assert list(library.table(gatitos[3:]).state.cards(0, "diners")) == []
    host.send(gatitos, {**page.form(".notice input"), "act": page.offer})
    assert list(library.table(gatitos[3:]).state.cards(0, "diners")) == [3]


def test_a_retry_a_withdrawal_and_a_cell_need_no_numbers(host, carnuta, merge):
    old = host.get(carnuta).form("#f input")
    tap = {**old, "sid": "a.1", "act": "do=play_card"}
    host.post(carnuta, tap)
    merge(carnuta)
    assert host.post(carnuta, tap).cards == ["2", "1", "1"]
    assert host.post(carnuta, {"sid": "a.2", "withdraw": "a.1"}).cards == ["1"] * 3
    host.post(carnuta, {**old, "sid": "a.3", "act": "do=to_scoring"})
    assert host.post(carnuta, {**old, "sid": "a.4", "c-0-day1": "5"}).totals == ["5", "0", "0"]
