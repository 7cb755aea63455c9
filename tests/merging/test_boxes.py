import random

import pytest

from assistant.games import GAMES
from assistant.games.carnuta.box import AddFace, ForgetFace, LabelIngredient, RaiseIngredient
from assistant.games.carnuta.cards import INGREDIENTS, Face
from assistant.games.carnuta.moves import AddCard, Score
from assistant.games.moves import Finish
from assistant.games.timeline import Afterwards, Undo
from assistant.services.copies import versions
from assistant.services.group import boxes
from assistant.services.table.taking_back import undo_for
from tests.support.sampling import sample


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


def pictured(club, icons, *faces):
    edit(
        club, *(LabelIngredient(f"night{n}", icon=icon) for n, icon in enumerate(icons.split(), 1))
    )
    for ingredient, per, points in faces:
        row = {club.box("carnuta").icon(each): each for each in INGREDIENTS}
        edit(club, AddFace(ingredient=row[ingredient], per=(row[per],), points=points))


def pictured_cards(club):
    box = club.box("carnuta")
    return {(box.icon(face.ingredient), box.icon(face.per[0]), face.points) for face in box.faces}


def row_of(club, picture):
    """Labelled now, in the first free place, if it is new to this copy."""
    box = club.box("carnuta")
    rows = [row for row in INGREDIENTS[4:] if box.icon(row) in (picture, "")]
    row = max(rows, key=box.icon)
    edit(club, LabelIngredient(row, icon=picture, old_icon=box.icon(row)))
    return row


@pytest.mark.parametrize("labelled_first", [True, False])
@pytest.mark.parametrize("seed", range(sample(10, quick=1)))
def test_four_copies_label_one_box_in_their_own_orders_and_all_keeps_its_meaning(
    copies, seed, labelled_first
):
    chance, pictures = random.Random(seed), ["skull", "egg", "gem", "eye"]
    files, entered, scored = [], set(), {}
    for club in copies * labelled_first:
        pictured(club, " ".join(chance.sample(pictures, 4)))
    for _ in range(40):
        club, doing = (
            chance.choice(copies),
            chance.choice(["card", "card", "game", "send", "take", "take"]),
        )
        card = (*chance.choices(pictures, k=2), chance.randint(1, 3))
        if doing == "card":
            ingredient, per = (row_of(club, picture) for picture in card[:2])
            edit(club, AddFace(ingredient=ingredient, per=(per,), points=card[2]))
            entered.add(card)
        elif doing == "game":
            score = Score(0, row_of(club, card[0]), 5)
            scored[club.play(club.open(), score, Finish()).row.uid] = card[0]
        elif doing == "send":
            files.append(club.export())
        elif files:
            club.take_in(chance.choice(files))
    for club in copies[1:] * 2:
        copies[0].exchange(club)
    for club in copies:
        read = {
            uid: table.box.icon(INGREDIENTS[table.game.breakdown(table.state, 0).index(5)])
            for uid, table in club.tables().items()
        }
        assert (pictured_cards(club), read, club.offers().total) == (entered, scored, 0)
        assert club.shown() == copies[0].shown()


def test_a_card_stays_forgotten_when_an_older_file_has_it_in_another_place(here, there):
    pictured(here, "skull egg gem eye", ("eye", "skull", 1), ("gem", "eye", 2))
    pictured(there, "eye skull egg gem", ("skull", "gem", 3))
    older = there.export()
    here.exchange(there)
    edit(here, *map(ForgetFace, here.box("carnuta").faces))
    here.take_in(older)
    assert (pictured_cards(here), here.offers().total) == (set(), 0)


def test_two_labels_that_the_players_exchanged_are_an_edit_and_move_no_card(here, there):
    pictured(here, "skull eye", ("eye", "skull", 1))
    here.exchange(there)
    label(here, "night1", "", "eye")
    label(here, "night2", "", "skull")
    there.exchange(here)
    assert pictured_cards(there) == pictured_cards(here) == {("skull", "eye", 1)}


def test_undo_does_not_take_away_the_labels_that_a_game_was_counted_with(here, there):
    for club, icons in ((here, "skull eye"), (there, "eye skull")):
        pictured(club, icons)
        club.scored(2, 0)
    here.exchange(there)
    (kept,) = (table for table in here.tables().values() if table.state.has_own_rows)
    assert undo_for(kept.timeline, "me") is None


def test_a_game_that_kept_its_own_places_still_shares_the_groups_names_and_cards(here, there):
    pictured(here, "skull egg eye", ("eye", "skull", 1), ("egg", "egg", 2))
    pictured(there, "eye skull egg")
    key = there.play(there.open(), AddCard(0, ingredient="night1", points=8), Finish()).row.key
    there.exchange(here)
    label(there, "night1", "Calavera", "skull")
    table = there.library.table(key)
    assert table.state.has_own_rows
    assert (table.box.name("night2"), table.box.icon("night1")) == ("Calavera", "eye")
    assert Face("night1", 1, per=("night2",)) in table.box.faces

    there.play(key, Afterwards(AddCard(1, ingredient="night2", points=9)))
    assert {("Calavera", "skull", 9), ("", "eye", 8)} <= cards(there)
    there.play(key, Undo(len(table.timeline.entries) + 1))
    assert ("Calavera", "skull", 9) not in cards(there)


@pytest.mark.parametrize("more_cards", [0, 2])
def test_a_picture_with_no_name_is_offered_without_the_others_name(here, there, more_cards):
    pictured(here, "skull egg gem eye", *(("egg", "egg", n + 1) for n in range(more_cards)))
    pictured(there, "skull egg gem")
    label(there, "night4", "Nube", "cloud")
    here.exchange(there)
    (offer,) = here.offers().parts
    labels = {(box.name("night4"), box.icon("night4")) for box in offer.values.values()}
    assert (labels, here.shown()) == ({("", "eye"), ("Nube", "cloud")}, there.shown())
