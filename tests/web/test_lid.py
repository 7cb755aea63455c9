"""A box goes to a friend, or to a stranger who scans the card in its lid."""

from dataclasses import replace

import pytest

from assistant.formats.box_text import read_body
from assistant.formats.carried import unpack
from assistant.games.carnuta.box import CarnutaBox
from assistant.games.carnuta.cards import Face
from tests.support.boxes import carnuta_box, code_of
from tests.support.visitor import Visitor
from tests.web.test_box import faces


def named(*names, faces=(), **more):
    return CarnutaBox(names=(*names, *[""] * (8 - len(names))), faces=tuple(faces), **more)


def own(visitor, box):
    visitor.post("/scan/box", {"code": code_of(box), "then": "/"})
    return visitor


def lid_link(visitor):
    return visitor.get("/box/carnuta/lid").attributes("[data-lid]", "href")[0]


def box_of(visitor):
    return read_body(unpack(lid_link(visitor)))[1]


def scan(visitor, box):
    return visitor.post("/scan", {"code": code_of(box)})


def go_on(visitor, page, **more):
    sent = page.form("input[type=hidden], input:checked")
    return visitor.post("/scan/box", sent | {name.replace("_", "-"): v for name, v in more.items()})


@pytest.mark.parametrize(
    ("way", "leads_to"),
    [
        ("Play", "/new/carnuta"),
        ("Just score", "/new/carnuta?score=1"),
        ("Learn it in 3 minutes", "/learn/carnuta"),
    ],
)
def test_a_stranger_is_one_tap_from_the_game_with_the_box_and_nothing_else(
    app, host, way, leads_to
):
    own(host, carnuta_box()).finished_game({"Secreta": 3, "Luis": 2})
    stranger = Visitor(app)
    page = stranger.post("/scan", {"code": lid_link(host)})
    assert ("80 cards" in page.text, faces(stranger)) == (True, [])
    ways = dict(
        zip(page.texts("[name=then]"), page.attributes("[name=then]", "value"), strict=True)
    )
    assert go_on(stranger, page, then=ways[way]).url == leads_to
    assert box_of(stranger) == carnuta_box()
    assert stranger.get("/history").tables == []
    assert "Secreta" not in stranger.get("/group").html + stranger.get(leads_to).html


def test_the_code_holds_the_box_alone_in_its_fragment(host):
    host.move("/box/gatitos", "note_total", total=24)
    host.playing("gatitos")
    links = host.get("/box/gatitos/lid").attributes("[data-lid]", "href")
    assert links == host.get("/box/gatitos/give").attributes(".sending input", "value")
    address, fragment = links[0].split("#")
    assert address.endswith("/scan")
    assert unpack(fragment).body == ["gatitos", {"total": 24}]


@pytest.mark.parametrize(("language", "turn"), [("en", "Your turn"), ("es", "turno")])
@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
def test_the_card_has_one_code_and_the_turn_in_pictures(app, game, language, turn):
    page = Visitor(app, language).get(f"/box/{game}/lid")
    assert len(page.select(".qr svg")) == 1
    assert turn in page.texts(".lid .aid")[0]
    assert page.select(".lid figure svg")


def test_with_more_cards_than_a_code_holds_the_lid_says_so_and_the_link_has_them(host):
    own(host, carnuta_box(400))
    assert "too many cards" in host.get("/box/carnuta/lid").text
    assert box_of(host) == carnuta_box(0)
    page = host.get("/box/carnuta/give")
    assert "Send the link" in page.text
    assert read_body(unpack(page.attributes(".sending input", "value")[0]))[1] == carnuta_box(400)


def test_whoever_has_a_box_is_asked_and_keeps_what_they_know(host):
    ours = named("Seta", faces=[Face("day1", 2)], reserves=(7, None, None))
    theirs = named("Huevo", "seta", faces=[Face("day2", 3, ("day1",))], reserves=(8, 9, None))
    page = scan(own(host, ours), theirs)
    assert (page.heading, "1 new card" in page.text) == ("Add these cards?", True)
    assert host.get(page.links("Keep ours as they are")[0]).links("Play")
    assert box_of(host) == ours
    go_on(host, page, then="/")
    both = [Face("day1", 2), Face("day1", 3, ("day2",))]
    assert box_of(host) == named("Seta", "Huevo", faces=both, reserves=(7, 9, None))
    again = scan(host, theirs)
    assert "already have" in again.notices[0]
    assert again.links("Play")


def test_another_spelling_is_asked_about_and_brings_its_cards(host):
    cards = [Face("day2", points, ("day1",)) for points in range(1, 5)] + [Face("day1", 1)]
    page = scan(own(host, named("Trebol", "Seta")), named("Seta", "Trébol", faces=cards))
    assert page.texts(".which legend") == ["Their “Trébol” is our…"]
    offer = go_on(host, page)
    assert faces(host) == []
    go_on(host, offer, then="/")
    assert box_of(host).names == named("Trebol", "Seta").names
    assert (len(faces(host)), faces(host)[0]) == (5, "Trebol, 1 for each Seta")


@pytest.mark.parametrize(
    ("answer", "names", "card"),
    [
        ("none", ["Strawberry", "Honey"], "Honey, 4 points"),
        ("day1", ["Strawberry"], "Strawberry, 4 points"),
    ],
)
def test_another_ingredient_is_one_of_ours_or_takes_a_free_place(host, answer, names, card):
    page = scan(own(host, named("Strawberry")), named("Honey", faces=[Face("day1", 4)]))
    assert "Tap an answer" in go_on(host, page, then="/").notices[0]
    go_on(host, go_on(host, page, is_day1=answer), then="/")
    assert (box_of(host).names, faces(host)) == (named(*names).names, [card])


def test_cards_of_unnamed_ingredients_are_not_renamed_unasked(host):
    page = scan(own(host, named(faces=[Face("day1", 2)])), named("Honey"))
    assert page.texts(".which label") == ["Circle", "We do not have it"]


def test_one_of_ours_cannot_be_two_of_theirs_and_the_answers_stay(host):
    page = scan(own(host, named("A")), named("X", "Y"))
    page = go_on(host, page, is_day1="day1", is_day2="day1")
    assert "cannot be the same" in page.notices[0]
    assert page.form("input:checked") == {"is-day1": ["day1"], "is-day2": ["day1"]}


def test_cards_that_have_no_place_are_said_to_be_left_out(host):
    ours = named("A", "B", "C", "D")
    theirs = replace(named("A", "B", "C", "X"), faces=(Face("day1", 1), Face("day1", 2, ("day4",))))
    offer = go_on(host, scan(own(host, ours), theirs), is_day4="none")
    assert "1 card is left out" in offer.text
    go_on(host, offer, then="/")
    assert box_of(host) == replace(ours, faces=(Face("day1", 1),))
