"""Everyone counts their own cards, and one scan hands them in."""

import json
import random
import re

import pytest

from assistant import clock
from assistant.formats.carried import pack, unpack
from assistant.games.carnuta.cards import INGREDIENTS, MAX_CARDS
from assistant.services.group import groups
from assistant.store.copies import games_in
from tests.support.counting import EVENINGS
from tests.support.visitor import Visitor


@pytest.fixture
def friend(app):
    return Visitor(app)


@pytest.fixture
def table(host):
    return host.open_table("carnuta", "Ana", "Luis", "Marta", just_score=True)


def code_on(page):
    return page.attributes("[data-code]", "data-code")[0]


def version_on(page):
    """Of the QR code as it is drawn, with its border of four modules."""
    width = int(page.attributes(".qr svg", "viewBox")[0].split()[-1])
    return (width - 8 - 17) // 4


def sit_down(friend, host, table, seat, keep=""):
    """The path of the friend's own count."""
    code = code_on(host.get(f"{table}/together"))
    return friend.post("/own-cards/begin", {"code": code, "seat": seat, "keep": keep}).url


def add_cards(who, table, *points, seat=0):
    for each in points:
        who.move(table, "add_card", seat=seat, ingredient="day1", points=each)


def counted(friend, host, table, seat, *points):
    count = sit_down(friend, host, table, seat)
    add_cards(friend, count, *points)
    return code_on(friend.get(f"{count}/mine"))


def scan(host, table, code):
    return host.post(f"/scan?table={table[3:]}", {"code": code})


def agree(host, preview, **button):
    form = "form:has(#take)"
    return host.post(preview.attributes(form, "action")[0], preview.form(f"{form} input") | button)


def hand_in(host, table, code):
    return agree(host, scan(host, table, code))


def points_of(library, table, seat):
    return sorted(face.points for face in library.table(table[3:]).state.druids[seat].potion.faces)


def length(library, table):
    return library.table(table[3:]).row.length


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda evening: evening["name"])
def test_a_whole_table_hands_in_by_small_codes_and_no_total_shows_early(app, host, evening):
    record, totals = evening["record"], evening["expect"]["totals"]
    table = host.open_table("carnuta", *record["players"], just_score=True)
    for seat, total in enumerate(totals):
        friend = Visitor(app)
        count = sit_down(friend, host, table, seat)
        for move in (dict(move) for move in record["moves"] if move.get("seat") == seat):
            friend.move(count, move.pop("do"), **move | {"seat": 0})
        mine = friend.get(f"{count}/mine")
        assert mine.texts(".own-total") == [f"{total} points"]
        assert version_on(mine) <= 12
        preview = scan(host, table, code_on(mine))
        assert not preview.select(".banner")
        after = agree(host, preview)
        assert str(total) not in [*preview.text.split(), *after.text.split()]
    assert after.heading == "Everyone is counted"
    assert host.move(table, "finish").scores[:4] == list(map(str, sorted(totals)[::-1]))


def test_forty_random_cards_still_fit_version_12(host, friend, table):
    chance, count = random.Random(1), sit_down(friend, host, table, 1)
    for _ in range(MAX_CARDS):
        row, per = chance.choice(INGREDIENTS), chance.sample(INGREDIENTS, chance.randrange(4))
        friend.move(count, "add_card", seat=0, ingredient=row, points=chance.randrange(11), per=per)
    assert version_on(friend.get(f"{count}/mine")) <= 12


def test_a_friend_has_the_pictures_and_cards_and_keeps_nothing_of_them(host, friend, table):
    host.move(table, "name_ingredients", **{f"names.{n}": f"Herb {n}" for n in range(8)})
    add_cards(host, table, 7)
    friend.finished_game({"Luis": 3, "Zoe": 4})
    pages = ("/history", "/group", "/box/carnuta")
    before = [friend.get(path).text for path in pages]
    invitation = code_on(host.get(f"{table}/together"))
    assert table[3:] not in json.dumps(unpack(invitation).body)
    who = friend.post("/scan", {"code": invitation})
    assert who.texts("button[name=seat]") == ["Ana", "Luis", "Marta"]
    count = sit_down(friend, host, table, 1)
    add_cards(friend, count, 2)
    screen = friend.get(count)
    assert (screen.heading, screen.texts("#piles small")[0]) == ("Luis’s cards", "Herb 0")
    assert '"points":7' in screen.attributes("#card-keys", "data-faces")[0]
    assert [friend.get(path).text for path in pages] == before
    assert not friend.get("/").select(".resume")
    assert friend.get(f"{count}/menu").heading == "Luis’s cards"


def test_scanning_again_goes_on_with_the_same_count(host, friend, table):
    count = sit_down(friend, host, table, 1)
    add_cards(friend, count, 2, 3)
    tables = (table, count, sit_down(friend, host, table, 2))
    assert len({friend.get(each).attributes(".screen", "data-table")[0] for each in tables}) == 3
    assert sit_down(friend, host, table, 1) == count
    assert friend.get(f"{count}/mine").texts(".own-total") == ["5 points"]


def test_a_count_that_is_untouched_follows_a_newer_code(host, friend, table):
    count = sit_down(friend, host, table, 1)
    add_cards(host, table, 6, seat=1)
    assert sit_down(friend, host, table, 1) == count
    add_cards(friend, count, 1)
    mine = friend.get(f"{count}/mine")
    assert mine.texts(".own-total") == ["7 points"]
    assert not scan(host, table, code_on(mine)).select(".banner")


def test_a_count_is_nobodys_game_and_is_gone_after_a_day(host, friend, table, library, monkeypatch):
    count, began = sit_down(friend, host, table, 1), clock.now()
    assert (groups.of_visitors(library), games_in(library.store.path)) == ({}, 1)
    for hours, status in ((23, 200), (25, 404)):
        monkeypatch.setattr(clock, "now", lambda hours=hours: began + hours * 3600)
        host.get("/")
        assert (friend.get(count).status, host.get(table).status) == (status, 200)
    assert [library.store.db[name].count for name in ("groups", "tables")] == [1, 1]
    assert friend.get(sit_down(friend, host, table, 1)).heading == "Luis’s cards"


def test_the_scorekeepers_box_learns_the_scanned_cards(host, friend, table, library):
    hand_in(host, table, counted(friend, host, table, 1, 2, 3))
    assert [face.points for face in library.table(table[3:]).box.faces] == [2, 3]


def test_nothing_is_stored_by_the_scan_alone_and_one_undo_takes_it_back(
    host, friend, table, library
):
    preview = scan(host, table, counted(friend, host, table, 1, 2, 3))
    assert points_of(library, table, 1) == []
    after = agree(host, preview)
    assert points_of(library, table, 1) == [2, 3]
    assert after.texts("#undo") == ["Undo: Luis’s cards were scanned"]
    host.send(table, {"act": after.attributes("#undo", "value")[0]})
    assert points_of(library, table, 1) == []
    assert "Luis Tap to count" in host.get(f"{table}/together").text


def test_the_same_code_twice_changes_nothing(host, friend, table, library):
    code = counted(friend, host, table, 1, 2, 3)
    preview = scan(host, table, code)
    agree(host, preview)
    before = length(library, table)
    agree(host, preview)
    assert scan(host, table, code).notices == ["Luis’s cards are in already. Nothing has changed."]
    assert length(library, table) == before


def test_a_corrected_code_replaces_the_cards(host, friend, table, library):
    hand_in(host, table, counted(friend, host, table, 1, 2))
    preview = scan(host, table, counted(friend, host, table, 1, 3))
    assert preview.texts(".banner b") == ["Luis was counted already."]
    agree(host, preview)
    assert points_of(library, table, 1) == [2, 3]


@pytest.mark.parametrize("handed_in_before", [True, False])
@pytest.mark.parametrize(
    "change",
    [
        {"do": "add_card", "ingredient": "day2", "points": 9},
        {"do": "score", "ingredient": "day1", "points": 9},
        {"do": "set_total", "points": 9},
    ],
    ids=lambda change: change["do"],
)
def test_what_the_scorekeeper_entered_since_is_asked_about(
    host, friend, table, library, change, handed_in_before
):
    first = counted(friend, host, table, 1, 2)
    if handed_in_before:
        hand_in(host, table, first)
    unasked = scan(host, table, counted(friend, host, table, 1, 3))
    fields = dict(change)
    host.move(table, fields.pop("do"), seat=1, **fields)
    before = length(library, table)
    asked = agree(host, unasked)
    assert asked.texts(".banner b") == ["Luis’s cards were changed on this phone."]
    assert length(library, table) == before
    agree(host, asked)
    assert host.move(table, "finish", repair=1).scores[0] == "5"


def test_cats_that_were_tapped_in_play_are_there_and_count_once(host, friend):
    table = host.playing("gatitos", "Ana", "Luis")
    host.move(table, "win_diner", seat=1, points=4, side=2)
    host.move(table, "to_scoring")
    count = sit_down(friend, host, table, 1)
    screen = friend.get(count)
    assert (screen.texts(".board .piece"), screen.texts("#undo")) == (["4", "2"], [""])
    friend.move(count, "add_diner", seat=0, points=5)
    preview = scan(host, table, code_on(friend.get(f"{count}/mine")))
    assert not preview.select(".banner")
    agree(host, preview)
    assert host.move(table, "finish", repair=1).scores[:2] == ["11", "0"]


def test_a_total_from_the_head_is_handed_in_too(host, friend, table):
    count = sit_down(friend, host, table, 2)
    friend.move(count, "set_total", seat=0, points=31)
    hand_in(host, table, code_on(friend.get(f"{count}/mine")))
    assert host.move(table, "finish", repair=1).scores[0] == "31"


def test_too_many_tokens_are_asked_about_and_kept(host, friend, table, library):
    count = sit_down(friend, host, table, 1)
    for row in INGREDIENTS[:5]:
        host.move(table, "take_token", seat=0, ingredient=row)
    for row in INGREDIENTS[4:]:
        friend.move(count, "take_token", seat=0, ingredient=row)
    preview = scan(host, table, code_on(friend.get(f"{count}/mine")))
    assert "only 8 tokens, and this would make 9" in preview.text
    assert "Luis: Cross, Arrow, Wave and Arch" in preview.text
    agree(host, preview)
    assert len(library.table(table[3:]).state.tokens_taken) == 9


def test_a_code_after_the_result_warns_and_the_game_stays_finished(host, friend, table):
    code = counted(friend, host, table, 1, 9)
    host.total_up(table, 5, 4, 3)
    preview = scan(host, table, code)
    assert "may change who won" in preview.text
    assert agree(host, preview).heading == "Luis wins"


def test_another_games_code_says_so(host, friend, table, library):
    code = counted(friend, host, table, 1, 2)
    assert "phone that keeps the score" in friend.post("/scan", {"code": code}).notices[0]
    assert host.post("/scan", {"code": code}).heading == "Luis’s cards"
    rematch = host.open_table("carnuta", "Ana", "Luis", "Marta", just_score=True, nonce="again")
    assert rematch != table
    for page in (scan(host, rematch, code), host.post("/scan", {"code": code})):
        assert "from another game" in page.notices[0]
    assert points_of(library, rematch, 1) == []


@pytest.mark.parametrize(
    "column",
    [
        None,
        {},
        {"seat": 9},
        {"seat": 1, "faces": 3},
        {"seat": 1, "faces": [[]]},
        {"seat": 1, "faces": [["day9", 1]]},
        {"seat": 1, "faces": [["day1", 10**6]]},
        {"seat": 1, "faces": [["day1", 1, [], False, "more"]]},
        {"seat": 1, "faces": [["day1", 1]] * (MAX_CARDS + 1)},
        {"seat": 1, "salts": ["day1"]},
        {"seat": 1, "diners": [1]},
    ],
)
def test_cards_that_no_phone_could_show_get_a_message(host, friend, table, library, column):
    game, mark, _column, began = unpack(counted(friend, host, table, 1, 2)).body
    cards, before = pack("cards", [game, mark, column, began]), length(library, table)
    replies = [
        scan(host, table, cards),
        host.post(f"/own-cards/take?table={table[3:]}", {"code": cards}),
    ]
    if column != {"seat": 9}:
        invitation = pack("count", [game, mark, [["Luis", column]], {}])
        replies += [friend.post(at, {"code": invitation}) for at in ("/scan", "/own-cards/begin")]
    assert [(reply.status, bool(reply.notices[0])) for reply in replies] == [(422, True)] * len(
        replies
    )
    assert length(library, table) == before


@pytest.fixture(params=["carnuta", "gatitos"])
def either(request, host, app):
    """A table, and a way for a new phone to count these cards under a seat's name."""
    table = host.open_table(request.param, "Ana", "Beto", "Carla", just_score=True)
    do = {"carnuta": "add_card", "gatitos": "add_diner"}[request.param]

    def count(seat, *points, phone=None):
        phone = phone or Visitor(app)
        own = sit_down(phone, host, table, seat)
        for each in points:
            phone.move(own, do, seat=0, ingredient="day1", points=each)
        return phone.get(f"{own}/mine")

    return table, count


def ranking(host, table):
    return host.move(table, "finish", repair=1).texts(".ranking li")


def test_a_friend_who_picked_the_wrong_name_keeps_the_cards(host, friend, either):
    table, count = either
    assert count(1, 2, 3, phone=friend).texts("#not-me summary") == ["I am not Beto"]
    code = code_on(host.get(f"{table}/together"))
    asked = friend.post("/own-cards/begin", {"code": code, "seat": 2})
    assert asked.texts("[name=keep][value='1']") == ["These are Carla’s"]
    own = sit_down(friend, host, table, 2, keep="1")
    assert friend.post("/own-cards/begin", {"code": code, "seat": 2}).url == own
    mine = friend.get(f"{own}/mine")
    assert mine.heading == "Carla’s cards"
    hand_in(host, table, code_on(mine))
    assert ranking(host, table)[0] == "1 Carla 5"


def test_the_scorekeeper_says_whose_the_scanned_cards_are(host, either):
    table, count = either
    preview = scan(host, table, code_on(count(1, 2, 3)))
    assert preview.attributes("[name=instead]", "value") == ["0", "2"]
    assert agree(host, preview, instead=7).status == 400
    preview = agree(host, preview, instead=2)
    assert preview.heading == "Carla’s cards"
    agree(host, preview)
    assert ranking(host, table)[0] == "1 Carla 5"


def test_the_real_owner_of_a_name_does_not_cost_the_other_their_cards(host, either):
    table, count = either
    hand_in(host, table, code_on(count(1, 2, 3)))
    preview = scan(host, table, code_on(count(1, 9)))
    assert preview.texts("[name=earlier]")[1] == "The cards on this phone are Carla’s"
    for _twice in range(2):
        agree(host, preview, earlier=2)
    assert ranking(host, table) == ["1 Beto 9", "2 Carla 5", "3 Ana 0"]


def test_two_versions_show_their_totals_and_only_what_differs(host, either):
    table, count = either
    older = code_on(count(1, 2, 3))
    hand_in(host, table, older)
    preview = scan(host, table, code_on(count(1, 2, 7)))
    assert preview.texts(".compared .card > b") == ["5 points", "9 points"]
    assert [re.findall(r"\d", each) for each in preview.texts(".compared li")] == [["3"], ["7"]]
    agree(host, preview)
    again = scan(host, table, older)
    assert again.texts(".banner b") == ["This is an older code: it was scanned before."]
    assert again.links("Leave it as it was")


def test_a_scan_does_not_take_a_handed_in_total_away_unasked(host, friend, either):
    table, count = either
    own = sit_down(friend, host, table, 1)
    friend.move(own, "set_total", seat=0, points=20)
    assert friend.get(own).heading == "Beto’s total"
    hand_in(host, table, code_on(friend.get(f"{own}/mine")))
    preview = scan(host, table, code_on(count(1, 3)))
    assert preview.texts(".compared .card > b") == ["20 points", "3 points"]


def test_the_home_page_leads_back_to_a_count(friend, either):
    _table, count = either
    count(1, 2, 3, phone=friend)
    (back,) = friend.get("/").attributes(".own-count", "href")
    assert friend.get(f"{back}/mine").texts(".own-total") == ["5 points"]


def test_a_ninth_token_says_who_has_the_others_and_what_to_do(host, table):
    for at, row in enumerate(INGREDIENTS):
        host.move(table, "take_token", seat=at // 6, ingredient=row)
    (said,) = host.move(table, "take_token", seat=2, ingredient="day1").notices
    assert "Luis: Wave and Arch. If one is wrong, tap that player" in said


@pytest.mark.parametrize(
    ("answer", "expected"), [({"from": 2}, [[3, 4], []]), ({"answered": "twin"}, [[3, 4], [3, 4]])]
)
def test_one_hand_under_two_names_is_asked_about(host, friend, table, library, answer, expected):
    hand_in(host, table, counted(friend, host, table, 2, 3, 4))
    renamed = sit_down(friend, host, table, 1, keep="1")
    page = scan(host, table, code_on(friend.get(f"{renamed}/mine")))
    assert "Marta already has exactly these cards." in page.text
    assert page.texts(".dock .button") == [
        "Only Marta’s",
        "Only Luis’s",
        "They both have these cards",
    ]
    host.post(page.attributes("#p", "action")[0], page.form("#p input") | answer)
    assert [points_of(library, table, seat) for seat in (1, 2)] == expected


def test_a_code_that_was_given_to_its_owner_does_not_take_the_other_name_again(host, friend, table):
    code = counted(friend, host, table, 0, 3, 4)
    agree(host, agree(host, scan(host, table, code), instead=1))
    add_cards(host, table, 9)
    host.move(table, "cards_done", seat=0)
    assert scan(host, table, code).texts(".dock .solid") == ["Only Luis’s"]
