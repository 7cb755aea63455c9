import pytest

from assistant.games import GAMES
from assistant.games.carnuta.box import AddFace, ForgetFace, LabelIngredient, RaiseIngredient
from assistant.games.carnuta.cards import Face
from assistant.services.copies import versions
from assistant.services.group import boxes


def edit(club, *edits):
    for each in edits:
        boxes.edit(club.library, club.group.id, GAMES["carnuta"], each)


def test_an_edit_and_a_forgotten_card_both_travel(here, there):
    edit(here, LabelIngredient("day1", "Mile"), AddFace(ingredient="day1", points=2))
    there.take_in(older := here.export())
    edit(here, ForgetFace(Face("day1", 2)))
    edit(
        there,
        LabelIngredient("day1", "Miel", old_name="Mile"),
        AddFace(ingredient="day2", points=1),
    )
    here.exchange(there)
    here.take_in(older)
    box = here.box("carnuta")
    assert (box.name("day1"), box.faces, box) == ("Miel", (Face("day2", 1),), there.box("carnuta"))


def test_boxes_that_were_named_in_different_orders_keep_what_their_cards_mean(here, there):
    for club, order, points in ((here, ("Miel", "Seta"), 2), (there, ("Seta", "Miel"), 3)):
        edit(club, *map(LabelIngredient, ("day1", "day2"), order))
        edit(club, AddFace(ingredient="day1", points=points))
    files = here.export(), there.export()
    for club, file in zip((there, here) * 2, files * 2, strict=True):
        club.take_in(file)
    here.exchange(there)
    box = here.box("carnuta")
    assert {box.name(face.ingredient): face.points for face in box.faces} == {"Miel": 2, "Seta": 3}
    assert (len(box.faces), box) == (2, there.box("carnuta"))
    assert not versions.of_group(here.library, here.group.id).total


def test_games_read_as_they_were_counted_once_such_boxes_are_one(copies):
    here, there, follower, _ = copies
    for club, order, points in ((here, ("Miel", "Seta"), 2), (there, ("Seta", "Miel"), 3)):
        edit(club, *map(LabelIngredient, ("day1", "day2"), order))
        club.scored(points, 0)
    for first, second in ((here, there), (there, here)):
        follower.take_in(second.export())
        first.take_in(second.export())
    here.exchange(follower)
    here.exchange(there)
    for club in (here, there, follower):
        tables = club.tables().values()
        read = {each.box.name("day1"): each.game.breakdown(each.state, 0)[0] for each in tables}
        assert (read, club.shown()) == ({"Miel": 2, "Seta": 3}, here.shown())


@pytest.mark.parametrize("labelled_apart", [False, True])
def test_two_orders_of_the_ingredients_are_both_on_offer(here, there, labelled_apart):
    for club, labels in ((here, ("Miel", "Seta")), (there, ("Seta", "Miel"))):
        edit(club, *map(LabelIngredient, ("day1", "day2"), labels if labelled_apart else ()))
    edit(here, RaiseIngredient("day3"))
    edit(there, RaiseIngredient("night2"))
    wanted = {
        tuple(club.box("carnuta").name(row) or row for row in club.box("carnuta").order)
        for club in (here, there)
    }
    here.exchange(there)
    for club in (here, there):
        box, (offer,) = club.box("carnuta"), club.offers().parts
        orders = [tuple(box.name(row) or row for row in n.order) for n in offer.values.values()]
        assert set(orders) == wanted


def label(club, row, name, icon="", points=None):
    box = club.box("carnuta")
    edit(club, LabelIngredient(row, name, icon, box.name(row), box.icon(row)))
    edit(club, *[AddFace(ingredient=row, points=points)] * bool(points))


def cards(club):
    box = club.box("carnuta")
    return {(box.name(f.ingredient), box.icon(f.ingredient), f.points) for f in box.faces}


def test_two_ingredients_that_were_given_one_place_both_stay_with_their_cards(here, there):
    label(here, "night1", "Gema")
    here.exchange(there)
    label(here, "night1", "Joya")
    label(here, "night3", "Rata", "rat", 9)
    label(there, "night3", "Hueso", "bone", 2)
    here.exchange(there)
    assert cards(here) == {("Rata", "rat", 9), ("Hueso", "bone", 2)}
    assert sorted(filter(None, here.box("carnuta").names)) == ["Hueso", "Joya", "Rata"]
    assert (here.offers().total, here.shown()) == (0, there.shown())


@pytest.mark.parametrize("was_shared", [False, True])
@pytest.mark.parametrize("name", ["Nube", "Cielo", "Niebla", "Vapor"])
def test_two_labels_for_one_ingredient_are_one_question_and_no_card_is_lost(
    here, there, was_shared, name
):
    for club in (here, there):
        for n in (2, 3, 4):
            label(club, f"night{n}", f"Same {n}")
        label(club, "night1", *("Rata", "rat") if was_shared else [""])
    label(here, "night1", "Ojo", "eye", 9)
    label(there, "night1", name, "cloud", 2)
    assert there.take_in(here.export()).boxes["carnuta"]
    here.exchange(there)
    (offer,) = here.offers().parts
    labels = [(box.name("night1"), box.icon("night1")) for box in offer.values.values()]
    assert set(labels) == {("Ojo", "eye"), (name, "cloud")}
    assert cards(here) == {(*labels[0], 9), (*labels[0], 2)}
    versions.choose_part(here.library, here.group.id, offer.game, list(offer.values)[1])
    here.exchange(there)
    assert (cards(there), there.offers().total) == ({(*labels[1], 9), (*labels[1], 2)}, 0)
