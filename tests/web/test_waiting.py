"""Taps that waited on a phone, as the server sees them."""

import pytest

from tests.support.visitor import Visitor

LATE = {"late": 1}


@pytest.fixture
def table(host):
    table = host.open_table("carnuta", "Ana", "Luis", "Marta")
    host.move(table, "start", seat=0)
    return table


def waited(phone, table, saw, *taps):
    return [phone.move(table, do, saw=saw, envelope=LATE) for do in taps]


def test_a_phones_waiting_taps_follow_one_another_past_anothers_harmless_move(app, host, table):
    saw = host.get(table)
    Visitor(app).move(table, "play_card")
    pages = waited(host, table, saw, "end_turn", "play_card", "end_turn", "play_card")
    assert [page.notices for page in pages] == [[]] * 4
    assert (pages[-1].heading, pages[-1].cards) == ("Marta’s turn", ["2"] * 3)


def test_they_stop_following_once_another_phone_has_moved_the_turn(app, host, table):
    saw = host.get(table)
    waited(host, table, saw, "end_turn")
    Visitor(app).move(table, "undo", target=2)
    (page,) = waited(host, table, saw, "play_card")
    assert (page.status, page.cards) == (422, ["1"] * 3)


def test_an_entry_that_lands_in_any_turn_does_not_carry_the_next_into_anothers(app, host):
    table = host.open_table("gatitos", "Ana", "Luis", "Marta")
    saw = host.move(table, "start", seat=0)
    Visitor(app).move(table, "end_turn")
    host.move(table, "win_diner", seat=0, points=5, saw=saw, envelope=LATE)
    (page,) = waited(host, table, saw, "end_turn")
    assert (page.status, page.heading, page.scores[0]) == (422, "Luis’s turn", "5")


def test_a_dropped_tap_is_named_and_is_judged_anew_when_it_is_entered(app, host, table):
    saw, other = host.get(table), Visitor(app)
    for do in ("end_turn", "take_card", "take_card"):
        other.move(table, do)
    (page,) = waited(host, table, saw, "play_card")
    assert page.texts(".notice [name=act]") == ["Enter it now Luis played a card"]
    assert "Luis has taken both" in host.send(table, {"act": page.offer}).notices[0]


def test_an_end_turn_from_two_turns_ago_is_not_passed_over_in_silence(app, host, table):
    saw, other = host.get(table), Visitor(app)
    for _ in range(2):
        other.move(table, "end_turn")
    assert "was dropped" in host.move(table, "end_turn", saw=saw).notices[0]


@pytest.mark.parametrize("order", [("entry", "undo"), ("undo", "entry"), ("entry", "undo") * 2])
def test_a_withdrawn_entry_counts_for_nothing_whichever_arrives_first(host, table, order):
    forms = {
        "entry": {"sid": "a.1", "act": "do=end_turn"},
        "undo": {"sid": "a.2", "withdraw": "a.1"},
    }
    pages = [host.post(table, forms[name]) for name in order]
    assert (pages[-1].heading, pages[-1].notices) == ("Ana’s turn", [])


def test_a_withdrawal_after_anothers_move_takes_a_cell_but_not_a_turn(app, host, table):
    other = Visitor(app)
    host.post(table, {"sid": "a.1", "act": "do=end_turn"})
    other.move(table, "to_scoring")
    assert "nothing was undone" in host.post(table, {"withdraw": "a.1"}).notices[0]
    host.post(table, {"sid": "a.2", "c-0-day1": "5"})
    other.write(table, 1, "day1", "7")
    assert host.post(table, {"withdraw": "a.2"}).totals == ["0", "7", "0"]


def test_only_a_judged_entry_is_acknowledged(host, table):
    def verdict(path, **form):
        form = {"csrf_token": host.token, "act": "do=use_sickle"} | form
        response = host.client.post(path, data=form, headers={"HX-Request": "true"})
        return response.headers.get("X-Entry")

    assert [verdict(table) for _ in range(3)] == ["taken", "taken", "refused"]
    assert [verdict(table, csrf_token="old"), verdict("/t/" + "0" * 32)] == [None, None]


def test_a_cells_reply_is_what_changed_only_for_a_phone_that_is_up_to_date(host):
    table = host.open_table("carnuta", just_score=True)
    (version,) = host.get(table).attributes(".screen", "data-version")
    headers = {"HX-Request": "true", "X-Seen": version}
    first, second = (
        host.post(table, {"sid": f"a.{n}", f"c-0-day{n}": "2x3"}, headers=headers) for n in (1, 2)
    )
    assert (first.texts('[hx-target="#total-0"]'), first.select(".screen")) == (["6"], [])
    assert second.totals == ["12", "0"]
