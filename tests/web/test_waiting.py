"""Taps that waited on a phone, as the server sees them."""

import json
from itertools import permutations
from urllib.parse import parse_qsl

import pytest

from assistant.games.standings import standings
from tests.support.crashes import Client
from tests.support.visitor import Visitor

LATE = {"late": 1}


@pytest.fixture
def table(host):
    return host.playing("carnuta", "Ana", "Luis", "Marta")


@pytest.fixture
def gatitos(host):
    """Ana has a diner worth 4, and one is left."""
    table = host.playing("gatitos", "Ana", "Luis", "Marta")
    host.move(table, "win_diner", seat=0, points=4)
    host.move(table, "count_diners", left=1)
    return table


def waited(phone, table, saw, *taps):
    return [phone.move(table, do, saw=saw, envelope=LATE) for do in taps]


def end_a_round(phone, table):
    """Which shows that this phone taps for everyone."""
    return [phone.move(table, "end_turn") for _ in range(3)][-1]


def test_a_phones_waiting_taps_follow_one_another_past_anothers_harmless_move(app, host, table):
    saw = end_a_round(host, table)
    Visitor(app).move(table, "play_card")
    pages = waited(host, table, saw, "end_turn", "play_card", "end_turn", "play_card")
    assert [page.notices for page in pages] == [[]] * 4
    assert (pages[-1].heading, pages[-1].cards) == ("Marta’s turn", ["2"] * 3)


def test_they_stop_following_once_another_phone_has_moved_the_turn(app, host, table):
    saw = host.get(table)
    waited(host, table, saw, "end_turn")
    Visitor(app).move(table, "undo", target=3)
    (page,) = waited(host, table, saw, "play_card")
    assert (page.status, page.cards) == (422, ["1"] * 3)


def test_an_entry_that_lands_in_any_turn_does_not_carry_the_next_into_anothers(app, host):
    saw = host.get(table := host.playing("gatitos", "Ana", "Luis", "Marta"))
    Visitor(app).move(table, "end_turn")
    host.move(table, "win_diner", seat=0, points=5, saw=saw, envelope=LATE)
    (page,) = waited(host, table, saw, "end_turn")
    assert (page.status, page.heading, page.scores[0]) == (422, "Luis’s turn", "5")


def answer(phone, page, name):
    offers = dict(zip(page.texts(".notice .chip"), page.select(".notice .chip"), strict=True))
    return phone.send(page.url, {"act": offers[name].attrs["value"]})


@pytest.mark.parametrize("seated", [(0, 1, 2), (), (0,), (1, 2)])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_phones_that_each_tapped_their_own_turns_end_with_the_true_counts(
    app, table, order, seated
):
    names, phones = ("Ana", "Luis", "Marta"), [Visitor(app) for _ in range(3)]
    for seat in seated:
        phones[seat].post(table + "/seat", {"seat": seat})
    saws = [phone.get(table) for phone in phones]
    asked = []
    for seat in order:
        taps = [*["play_card"] * (1 + seat % 2), "end_turn", *["play_card"] * (seat // 2 + 1)]
        pages = waited(phones[seat], table, saws[seat], *taps)
        asked += [(seat, page) for page in pages if page.notices]
        shown = map(int, pages[-1].cards)
        # Only Ana's own phone can be sure of anything, until somebody is asked.
        assert all(count <= sure for count, sure in zip(shown, (2, 1, 1), strict=True))
        assert 0 in seated or pages[-1].cards == ["1"] * 3
    for seat, page in asked:
        is_card = page.notices == ["Who did that?"]
        last = answer(phones[seat], page, names[seat] if is_card else "Marta")
    assert (last.cards, last.heading) == (["3", "4", "4"], "Marta’s turn")


@pytest.mark.parametrize("ended_by", ["", "o", "mm", "mmmo", "mmom"])
def test_a_phone_with_no_seat_is_asked_unless_it_ended_the_whole_round(app, host, table, ended_by):
    other = Visitor(app)
    host.sender, other.sender = "mine-page", "other-page"
    saw = other.get(table)
    for phone in ended_by:
        saw = {"m": host, "o": other}[phone].move(table, "end_turn")
    (page,) = waited(host, table, saw, "play_card")
    assert (page.notices, answer(host, page, "Marta").cards) == (["Who did that?"], ["1", "1", "2"])


@pytest.mark.parametrize("watched", [False, True])
@pytest.mark.parametrize("seat", ["", 2])
def test_a_phone_that_taps_for_everyone_is_not_asked(app, host, table, watched, seat):
    saw = host.post(table + "/seat", {"seat": seat})
    if watched:
        Visitor(app).get(table)
        saw = end_a_round(host, table)
    pages = waited(host, table, saw, "play_card", "end_turn", "play_card", "end_turn")
    assert [page.notices for page in pages] == [[]] * 4
    assert (pages[-1].heading, pages[-1].cards) == ("Marta’s turn", ["2", "2", "1"])


def test_a_quick_second_tap_on_a_seated_phone_is_not_asked_about(host, table):
    saw = host.post(table + "/seat", {"seat": 0})
    host.move(table, "end_turn", saw=saw)
    page = host.move(table, "play_card", saw=saw, envelope={**LATE, "queued": 1})
    assert page.cards == ["1", "2", "1"]


def test_an_end_turn_from_two_turns_ago_is_not_passed_over_in_silence(app, host, table):
    saw, other = host.get(table), Visitor(app)
    for _ in range(2):
        other.move(table, "end_turn")
    assert host.move(table, "end_turn", saw=saw).notices == ["Whose turn is it now?"]


def totals(library, table):
    timeline = library.table(table[3:]).timeline
    return timeline.state.phase, standings(timeline.game, timeline.state).totals


@pytest.mark.parametrize("phase", ["scoring", "finished"])
def test_diners_that_arrive_after_the_end_count_and_all_are_told(
    app, host, library, gatitos, phase
):
    saw, other = host.get(gatitos), Visitor(app)
    other.move(gatitos, "win_diner", seat=2, points=5)
    if phase == "finished":
        other.move(gatitos, "finish", repair=1)
    host.move(gatitos, "win_diner", seat=1, points=3, saw=saw, envelope=LATE)
    host.move(gatitos, "play_side", seat=1, points=1, saw=saw, envelope=LATE)
    host.move(gatitos, "steal_diner", seat=1, points=4, saw=saw, envelope=LATE, **{"from": 0})
    assert totals(library, gatitos) == (phase, (0, 8, 5))
    assert "This arrived late, and now counts: Luis won a diner worth 3." in other.get(gatitos).text


def test_one_that_may_have_been_counted_by_hand_is_one_tap_from_counting(
    app, host, library, gatitos
):
    saw, other = host.get(gatitos), Visitor(app)
    other.move(gatitos, "to_scoring")
    other.move(gatitos, "add_diner", seat=1, points=2)
    page = host.move(gatitos, "win_diner", seat=1, points=3, saw=saw, envelope=LATE)
    assert totals(library, gatitos) == ("scoring", (4, 2, 0))
    host.send(gatitos, {"act": page.offer})
    assert totals(library, gatitos) == ("scoring", (4, 5, 0))


def test_a_win_that_waited_does_not_lower_a_count_made_since(app, host, gatitos):
    saw = host.move(gatitos, "count_diners", left=2)
    Visitor(app).move(gatitos, "count_diners", left=1)
    page = host.move(gatitos, "win_diner", seat=0, points=3, saw=saw, envelope=LATE)
    assert (page.scores[0], page.texts("#left .count")) == ("7", ["1"])


def test_an_undo_that_waited_takes_back_its_move_past_anothers(app, host, gatitos, table):
    host.move(gatitos, "count_diners", left=5)
    saw = host.move(gatitos, "win_diner", seat=0, points=9)
    Visitor(app).move(gatitos, "end_turn")
    host.move(gatitos, "undo", target=saw.field("seen"), saw=saw, envelope=LATE)
    page = host.move(gatitos, "win_diner", seat=0, points=6, saw=saw, envelope=LATE)
    assert (page.scores[0], page.texts("#left .count"), page.heading) == (
        "10",
        ["4"],
        "Luis’s turn",
    )

    saw = host.move(table, "play_card")
    Visitor(app).move(table, "end_turn")
    page = host.move(table, "undo", target=saw.field("seen"), saw=saw, envelope=LATE)
    assert (page.cards, page.heading) == (["1"] * 3, "Luis’s turn")


@pytest.mark.parametrize(
    ("panel", "fields", "scores", "left"),
    [
        ("win", "ask=1&seat=1&points=6&side=1&act=do%3Dwin_diner%26then%3Dtable", "4 7 0", "1"),
        ("steal", "ask=1&seat=1&act=do%3Dsteal_diner%26points%3D4%26from%3D0", "0 4 0", "1"),
        ("card/2?row=diners", "do=missed_card&ask=1&seat=2&row=diners&points=2", "4 0 2", "1"),
        ("card/2", "do=missed_card&before_count=True&seat=2&row=diners&points=2", "4 0 2", "1"),
        ("deck", "do=deck_empty&left=3&then=table", "4 0 0", "3"),
        ("match", "do=match_table&ask=1&then=table&seat=0&left=2", "4 0 0", "2"),
        ("move?n=3", "do=amend&ask=1&target=3&move=win_diner&seat=0&points=8", "8 0 0", "1"),
        ("move?n=3", "do=strike&ask=1&target=3&then=move?n=3", "0 0 0", "1"),
    ],
)
def test_a_tap_that_waited_on_a_panel_of_an_earlier_release_lands(
    host, gatitos, panel, fields, scores, left
):
    form = dict(parse_qsl(fields)) | LATE
    page = host.send(f"{gatitos}/{panel}", form, headers={"HX-Request": "true"})
    assert page.response.headers["X-Entry"] == "taken"
    assert (page.heading, page.scores) == ("Ana’s turn", scores.split())
    assert page.texts("#left .count") == [left]


def test_so_does_a_match_of_carnuta_whose_ending_nobody_was_asked_about(host, table):
    fields = {"cards.00": 11, "cards.01": 9, "cards.02": 11, "seat": 1, **LATE}
    page = host.send(table + "/match", {"act": "do=match_table&ask=1&then=table", **fields})
    assert (page.heading, page.cards) == ("Luis’s turn", ["11", "9", "11"])
    assert page.texts(".turns") == ["1 turn left", "2 turns left", "2 turns left"]


@pytest.mark.parametrize("order", [("entry", "undo"), ("undo", "entry"), ("entry", "undo") * 2])
def test_a_withdrawn_entry_counts_for_nothing_whichever_arrives_first(host, table, order):
    forms = {
        "entry": {"sid": "a.1", "act": "do=end_turn"},
        "undo": {"sid": "a.2", "withdraw": "a.1"},
    }
    pages = [host.post(table, forms[name]) for name in order]
    assert (pages[-1].heading, pages[-1].notices) == ("Ana’s turn", [])


def test_it_is_dropped_though_the_server_has_restarted_meanwhile(server):
    phone = Client(server).join_host()
    table = phone.open_sheet()
    taps = {"a.1": {"act": "do=annotate&note=Late"}, "a.2": {"c-0-day1": "4"}}
    for sid in taps:
        phone.post(table, {"sid": f"{sid}0", "withdraw": sid})
    server.kill()
    server.start()
    for sid, tap in {**taps, "a.3": {"c-1-day1": "7"}}.items():
        assert phone.post(table, {"sid": sid, **tap}).status == 303
    stored = json.loads(phone.request(table + "/record.json").text)["moves"]
    assert [(move["do"], move.get("seat")) for move in stored[1:]] == [("score", 1)]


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
