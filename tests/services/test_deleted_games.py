"""A deleted game blocks nothing, and is sane when it is brought back."""

import pytest

from assistant import clock
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.services.group import groups, players
from assistant.services.history import games


def test_two_who_met_only_in_a_deleted_game_merge_and_that_game_keeps_them_apart(club, elsewhere):
    together, apart = club.finished("Ana", "Anita"), club.finished("Anita", "Pau")
    club.finished("Ana", "Luis")
    club.finished("Anita", "Luis")
    with pytest.raises(Refusal) as raised:
        club.rename("Anita", "Ana", merge_into="Ana")
    assert raised.value.code == Reason.PLAYED_TOGETHER
    club.delete(together)
    club.delete(apart)
    others = players.never_met(club.library, club.group.id, club.players()["Anita"])
    assert [player.name for player in others] == ["Ana"]
    club.rename("Anita", "Ana", merge_into="Ana")
    assert list(club.players()) == ["Ana", "Luis"]
    assert club.restore(together) == ("Ana", "Anita")
    assert club.restore(apart) == ("Ana", "Pau")
    elsewhere.take_in(club.export())
    assert elsewhere.shown() == club.shown()


def test_a_name_that_only_deleted_games_have_is_free(club):
    together, apart = club.finished("Ana", "Anita"), club.finished("Ana", "Pau")
    club.delete(together)
    club.delete(apart)
    club.finished("Anita", "Luis")
    uid = club.players()["Anita"].uid
    club.rename("Anita", "Ana")
    assert club.players()["Ana"].uid == uid
    assert club.restore(together) == ("Ana", "Anita")
    assert club.restore(apart) == ("Ana", "Pau")


def test_a_deleted_game_does_not_fix_how_a_name_is_spelt(club):
    club.delete(club.finished("aNA", "Luis"))
    club.finished("Ana", "Luis")
    assert list(club.players()) == ["Ana", "Luis"]


def test_a_game_is_brought_into_a_group_that_has_deleted_its_own_copy(club):
    table, other = club.finished(), club.neighbour()
    (copy,) = other.take_in(club.export()).games
    other.delete(club.library.table(copy.key))
    groups.bring_along(club.library, club.group, other.group)
    assert [game.key for game in games.page(club.library, other.group.id).games] == [table.row.key]
    assert [game.key for game in games.deleted(club.library, other.group.id)] == [copy.key]


def test_only_games_deleted_long_enough_ago_are_purged(club, monkeypatch):
    old, recent, kept = (club.finished() for _ in range(3))
    with monkeypatch.context() as earlier:
        earlier.setattr(clock, "now", lambda: old.row.created_at - 31 * 86_400)
        club.delete(old)
    club.delete(recent)
    assert [game.uid for game in games.deleted(club.library, club.group.id)] == [recent.row.uid]
    assert [game["id"] for game in club.games()] == [kept.row.uid]
