import io

import pytest

from tests.support.visitor import Visitor

NAMES = {f"names.{n}": name for n, name in enumerate(["Seta", "Huevo", *[""] * 6])}
FACE = '{"ingredient":"day1","points":2,"per":["day2"]}'


def faces(visitor):
    return visitor.get("/box/carnuta/cards").texts("#known a")


def score_one_card(visitor):
    table = visitor.open_table("carnuta", just_score=True)
    visitor.move(table, "add_card", seat=0, ingredient="day1", points=2, per="day2")
    visitor.move(table, "take_token", seat=0, ingredient="day2")
    return table


def test_naming_is_offered_beside_the_cards_until_it_is_done_and_is_never_in_the_way(host):
    cards = host.open_table("carnuta", just_score=True) + "/cards/0"
    page = host.get(cards)
    assert page.heading == "Ana’s cards"
    naming = host.get(page.links("Pick the ingredients’ pictures")[0])
    assert host.get(naming.links("Skip")[0]).heading == "Ana’s cards"
    assert not host.move(cards, "name_ingredients", **NAMES).links("Pick the ingredients’ pictures")


def test_a_card_is_learnt_and_one_that_was_undone_is_not(host):
    table = score_one_card(host)
    host.move(table, "add_card", seat=1, ingredient="day3", points=9)
    host.move(table, "undo", target=4)
    assert faces(host) == ["Circle, 2 for each Triangle"]


def test_editing_the_box_never_changes_a_finished_score(host):
    table = score_one_card(host)
    host.move(table, "finish", repair=1)
    host.move("/box/carnuta", "correct_face", old=FACE, ingredient="day1", points=7)
    assert faces(host) == ["Circle, 7 points"]
    host.move("/box/carnuta", "forget_face", old='{"ingredient":"day1","points":7}')
    host.move("/box/carnuta", "raise_ingredient", ingredient="day2")
    host.move("/box/carnuta", "name_ingredients", **NAMES)
    assert faces(host) == []
    assert "Huevo 0 0 Seta 2 0" in host.get(table).text


def test_the_rune_reserve_is_asked_of_the_rulebook_until_it_is_noted(host):
    table = host.open_table("carnuta", "Ana", "Luis", "Marta")
    for item in range(1, 11):
        page = host.move(table, "tick", item=item)
    assert "Your rulebook gives its size for 3 players." in page.text
    assert "9 runes for 3 players" in host.move(table, "note_reserve", players=3, runes=9).text


def test_the_number_of_diners_is_remembered_only_when_asked(host):
    table = host.open_table("gatitos")
    host.move(table, "start", seat=0)
    host.move(table, "deck_empty")
    for _ in range(5):
        host.move(table, "win_diner", seat=0, points=12)
    assert "Remember that our game has 5 diners" in host.move(table, "finish", repair=1).text
    assert host.get("/box/gatitos/total").field("total") == ""
    host.move(table, "note_total", total=5)
    again = host.post(table + "/again").url
    host.move(again, "guide", level="follow")
    page = host.move(again, "start", seat=0)
    assert (page.texts("#left .count"), "12" in page.texts(".for-diner button")) == (["5"], True)


def test_a_guests_names_fill_gaps_and_never_replace_the_groups(app, host):
    host.move("/box/carnuta", "name_ingredients", **NAMES)
    table = host.open_table("carnuta", just_score=True)
    theirs = NAMES | {"names.0": "Rana", "names.2": "Hoja"}
    assert "Seta Huevo Hoja" in Visitor(app).move(table, "name_ingredients", **theirs).text


def test_one_groups_typing_serves_another(app, host):
    host.move("/box/carnuta", "name_ingredients", **NAMES)
    score_one_card(host)
    file = io.BytesIO(host.get("/box/carnuta/box.json").html.encode())
    other = Visitor(app)
    assert "has changed the group’s cards" in other.post("/data", {"file": (file, "box.json")}).text
    assert faces(other) == ["Seta, 2 for each Huevo"]


def save(visitor, page, **typed):
    """As a browser sends a piece's form, however long ago it was drawn, with these changes."""
    form = page.form("#p input:not([type=radio], [type=checkbox]), #p input:checked, .dock .main")
    return visitor.post(page.url, form | typed)


def ingredient(visitor, name):
    return visitor.get(visitor.get("/box/carnuta/ingredients").links(name)[0])


def test_a_name_stays_with_its_cards_when_its_ingredient_is_moved(host):
    score_one_card(host)
    first, second = (host.get(f"/box/carnuta/ingredient?i=day{n}") for n in (1, 2))
    save(host, first, name="Honey")
    page = save(host, second, icon="clover")
    page = host.post(page.url, {"act": page.attributes("#order-day2 button", "value")[0]})
    assert page.texts("#ingredients a")[:2] == ["Clover", "Honey"]
    page = save(host, ingredient(host, "Honey"), name="Miel")
    assert page.texts("#ingredients a")[:2] == ["Clover", "Miel"]
    assert faces(host) == ["Miel, 2 for each Clover"]
    assert "clover" not in ingredient(host, "Miel").attributes("[name=icon]", "value")


def test_what_two_phones_save_at_once_all_stays(app, host):
    other = Visitor(app).join_host()
    paths = ("ingredient?i=day1", "ingredient?i=day1", "reserve?players=2", "reserve?players=4")
    edits = ({"name": "Seta"}, {"icon": "mushroom"}, {"runes": "8"}, {"runes": "14"})
    phones = (host, other, host, other)
    opened = [phone.get(f"/box/carnuta/{path}") for phone, path in zip(phones, paths, strict=True)]
    for phone, page, typed in zip(phones, opened, edits, strict=True):
        assert save(phone, page, **typed).notices == ["Saved."]
    assert ingredient(host, "Seta").attributes(":checked", "value") == ["mushroom"]
    assert "2 players 8 runes 3 players Not noted 4 players 14" in host.get("/box/carnuta").text


def test_a_card_that_is_open_stays_the_same_card_while_another_is_added(host):
    score_one_card(host)
    (link,) = host.get("/box/carnuta/cards").attributes("#known a", "href")
    host.move("/box/carnuta", "add_face", ingredient="day1", points=1)
    save(host, host.get(link), ingredient="day1", points="3")
    assert faces(host) == ["Circle, 1 point", "Circle, 3 for each Triangle"]


@pytest.mark.parametrize(
    ("path", "field", "typed", "said"),
    [
        ("carnuta/reserve?players=3", "runes", "100", "from 0 to 99"),
        ("carnuta/ingredient?i=night1", "name", "seta", "Two ingredients are called “seta”."),
        ("gatitos/total", "total", "4", "from 5 to 999"),
        ("gatitos/values?row=sides", "points", "two", "Points:"),
    ],
)
def test_a_refused_piece_says_why_and_keeps_what_was_typed(host, path, field, typed, said):
    host.move("/box/carnuta", "name_ingredients", **NAMES)
    page = save(host, host.get(f"/box/{path}"), **{field: typed})
    assert (page.status, page.field(field)) == (422, typed)
    assert said in page.notices[0]
    assert host.get(f"/box/{path}").field(field) == ""


def test_a_card_corrected_after_the_next_game_has_begun_is_corrected_in_the_box(host, library):
    table = score_one_card(host)
    host.move(table, "finish", repair=1)
    following = host.post(table + "/again").url
    host.move(table, "change_card", seat=0, old=FACE, ingredient="day1", points=3, per="day2")
    assert faces(host) == ["Circle, 3 for each Triangle"]
    assert [face.points for face in library.table(following[3:]).box.faces] == [3]
    host.move(table, "undo", target=len(library.table(table[3:]).timeline.entries))
    assert faces(host) == ["Circle, 2 for each Triangle"]
    assert "seen_once" not in host.get("/data/backup.json").html


@pytest.mark.parametrize("known_from", ["another game", "the group"])
def test_a_real_card_that_was_picked_by_mistake_stays_in_the_box(host, known_from):
    if known_from == "the group":
        host.move("/box/carnuta", "add_face", ingredient="day1", points=2, per="day2")
    else:
        host.move(score_one_card(host), "finish", repair=1)
    table = score_one_card(host)
    host.move(table, "finish", repair=1)
    host.post(table + "/again")
    host.move(table, "change_card", seat=0, old=FACE, ingredient="day1", points=3)
    assert faces(host) == ["Circle, 2 for each Triangle", "Circle, 3 points"]


def test_a_diner_corrected_after_the_next_game_has_begun_is_corrected_in_the_box(host):
    table = host.open_table("gatitos")
    host.move(table, "start", seat=0)
    for points in (43, 5):
        host.move(table, "win_diner", seat=0, points=points)
    host.move(table, "to_scoring")
    host.move(table, "finish", repair=1)
    host.post(table + "/again")
    assert host.get("/box/gatitos/values?row=diners").texts("#usual button") == ["5", "43"]
    host.move(table, "revalue_card", seat=0, row="diners", points=43, to=4)
    assert host.get("/box/gatitos/values?row=diners").texts("#usual button") == ["4", "5"]


def test_a_twenty_first_usual_value_is_refused_by_its_limit(host):
    pages = [host.move("/box/gatitos", "note_value", row="sides", points=n) for n in range(21)]
    assert pages[19].notices == ["Saved."]
    assert "keeps 20 usual values" in pages[20].notices[0]
