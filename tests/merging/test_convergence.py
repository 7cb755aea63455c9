"""Four copies, with clocks up to a year apart, do everything and exchange files at random."""

import random

import pytest

from assistant.games.carnuta.cards import INGREDIENTS
from assistant.services.copies import versions
from assistant.services.history import games
from tests.merging.model import World, labels_at, wins
from tests.support.sampling import sample

STEPS = 140


def value_of(timeline, *thing):
    match thing:
        case ("play",):
            return wins(timeline)
        case (field,):
            return getattr(timeline.state, field)
    return timeline.game.cell(timeline.state, *thing).points


def check(changes, clashed, standing, on_offer):
    wanted = {change.value for change in changes}
    assert wanted <= {standing, *on_offer}
    assert clashed or wanted == {standing}


def check_game(world, uid, thing, changes, clashed):
    copy = world.copies[0]
    table, fates = (
        copy.tables().get(uid),
        {t: c for t, c, _ in world.latest()}.get((uid, "here"), []),
    )
    if thing == ["here"]:
        assert bool(table) == any(change.value for change in changes)
    elif table and world.erased.isdisjoint(changes):
        others = [each.timeline for each in versions.of_table(copy.library, table)]
        standing = value_of(table.timeline, *thing)
        check(changes, clashed, standing, [value_of(each, *thing) for each in others])
        # Two continuations are never added together.
        assert standing in [each.value for each in world.changes if each.thing == (uid, *thing)]
        assert table.row.offers or {change.value for change in changes} == {standing}
    elif not table and any(all(change not in fate.heard for fate in fates) for change in changes):
        offered_back = [
            game.uid
            for each in world.copies
            for game in games.deleted(each.library, each.group.id)
            if game.id in games.changed_meanwhile(each.library, each.group.id)
        ]
        assert uid in offered_back


def check_box(copy, part, changes, clashed):
    offers = versions.of_group(copy.library, copy.group.id).parts
    others = [box for each in offers if each.part == part for box in each.values.values()]
    if part == "total":
        check(changes, clashed, copy.box("gatitos").total, [box.total for box in others])
    else:
        assert clashed or changes[0].value == (part in copy.box("gatitos").diners)


def check_person(world, person, changes, clashed):
    copy = world.copies[0]
    seated = [
        (who, name)
        for uid, table in copy.tables().items()
        for who, name in zip(world.seats[uid], table.state.names, strict=True)
    ]
    names = {name for who, name in seated if who in person}
    if names and world.erased.isdisjoint(changes):
        (name,) = names
        assert {who for who, called in seated if called == name} <= person
        offers = versions.of_group(copy.library, copy.group.id).names
        check(
            changes, clashed, name, [n for each in offers if name in each.names for n in each.names]
        )


@pytest.mark.parametrize("seed", range(sample(20, quick=2)))
def test_they_converge_and_every_change_stands_or_is_on_offer(copies, monkeypatch, seed):
    world = World(copies, random.Random(seed), monkeypatch)
    for _ in range(STEPS):
        world.step()
    world.exchange_everything()
    assert [copy.shown() for copy in copies] == [copies[0].shown()] * 4
    for (kind, *rest), changes, clashed in world.latest():
        if kind == "name":
            check_person(world, *rest, changes, clashed)
        elif kind == "box":
            check_box(copies[0], *rest, changes, clashed)
        elif kind != "same":
            check_game(world, kind, rest, changes, clashed)
    shown = {name for row in INGREDIENTS for name in labels_at(copies[0], row)}
    assert world.labels - world.typed_over <= shown
    deleted = {change.thing[0] for change in world.changes if change.thing[1] == "here"}
    assert set(copies[0].tables()) >= set(world.seats) - deleted


@pytest.mark.parametrize("seed", range(100, 100 + sample(8, quick=1)))
def test_they_converge_whatever_the_players_choose_and_whoever_takes_a_seat(
    copies, monkeypatch, seed
):
    world = World(copies, random.Random(seed), monkeypatch)
    for _ in range(STEPS):
        world.step(
            *[world.choose, world.fix, world.go_on, world.reseat, world.restyle] * 3,
            *[world.label_anew] * 4,
        )
    world.exchange_everything()
    before = [copy.export() for copy in copies]
    assert [copy.shown() for copy in copies] == [copies[0].shown()] * 4
    world.exchange_everything()
    assert [copy.export() for copy in copies] == before
