import io

from tests.support.visitor import Visitor

NAMES = {f"names.{n}": name for n, name in enumerate(["Seta", "Huevo", *[""] * 6])}
FACE = '{"ingredient":"day1","points":2,"per":["day2"]}'


def faces(visitor):
    return visitor.get("/box/carnuta").texts('a[href^="/box/carnuta?n="] .unseen')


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
    assert host.get(naming.links("Not now")[0]).heading == "Ana’s cards"
    assert not host.move(cards, "name_ingredients", **NAMES).links("Pick the ingredients’ pictures")


def test_a_card_is_learnt_and_one_that_was_undone_is_not(host):
    table = score_one_card(host)
    host.move(table, "add_card", seat=1, ingredient="day3", points=9)
    host.move(table, "undo", target=4)
    assert faces(host) == ["Day 1, 2 for each Day 2"]


def test_editing_the_box_never_changes_a_finished_score(host):
    table = score_one_card(host)
    host.move(table, "finish", repair=1)
    host.move("/box/carnuta", "correct_face", old=FACE, ingredient="day1", points=7)
    assert faces(host) == ["Day 1, 7 points"]
    host.move("/box/carnuta", "forget_face", old='{"ingredient":"day1","points":7}')
    host.move("/box/carnuta", "raise_ingredient", ingredient="day2")
    host.move("/box/carnuta", "name_ingredients", **NAMES)
    assert faces(host) == []
    assert "Ana 2 Huevo 0 Seta 2" in host.get(table).text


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
    assert "Remember that our box has 5 diners" in host.move(table, "finish").text
    assert host.get("/box/gatitos").field("total") == ""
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
    assert "box has learnt" in other.post("/data", {"file": (file, "box.json")}).text
    assert faces(other) == ["Seta, 2 for each Huevo"]


def save_page(visitor, path, **typed):
    """As a browser sends the box's own form, with some inputs typed over."""
    form = visitor.get(path).form("#p input")
    return visitor.post(path, form | typed)


def test_one_save_stores_every_field_or_none(host):
    page = save_page(host, "/box/carnuta", runes=["8", "100", "14"], **NAMES)
    assert page.notices == ["Rune reserve: It must be a number from 0 to 99."]
    assert page.attributes("[name=runes]", "value") == ["8", "100", "14"]
    assert host.get("/box/carnuta").field("names.0") == ""
    page = save_page(host, "/box/carnuta", runes=["8", "", "14"], **NAMES)
    assert (page.field("names.1"), page.notices) == ("Huevo", ["Saved."])
    assert page.attributes("[name=runes]", "value") == ["8", "", "14"]
    page = save_page(host, "/box/gatitos", total="30", points=["", "2"])
    assert (page.field("total"), page.texts(".chips")) == (
        "30",
        ["They are learnt as you play.", "2"],
    )


def test_a_twenty_first_usual_value_is_refused_by_its_limit(host):
    pages = [host.move("/box/gatitos", "note_value", row="sides", points=n) for n in range(21)]
    assert pages[19].notices == ["Saved."]
    assert "keeps 20 usual values" in pages[20].notices[0]
