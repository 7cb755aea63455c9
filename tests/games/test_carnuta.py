from assistant.games.carnuta.box import CarnutaBox
from assistant.games.carnuta.cards import Face
from assistant.games.carnuta.moves import EleventhCard, FixBoard, OpenLock, PlayCard, TakeToken
from assistant.games.moves import EndTurn, GiveTurn, Start
from tests.games.playing import play, table


def test_the_reported_bonus_is_offered_at_four_cards_and_only_those():
    game, offered = play(table("carnuta"), Start(0)), {}
    for cards in range(2, 12):
        game = play(game, PlayCard())
        offered[cards] = game.state.bonus
        game = play(game, EndTurn(), EndTurn())
    assert {cards: bonus for cards, bonus in offered.items() if bonus} == {
        4: "lock",
        6: "token",
        8: "lock",
        10: "token",
    }


def test_a_bonus_waits_through_the_second_card_and_either_choice_uses_it():
    game = play(table("carnuta"), Start(0), FixBoard(0, 3), PlayCard(), PlayCard())
    assert game.state.bonus_at == 4
    assert play(game, TakeToken(0, "day1")).state.bonus is None
    assert play(game, OpenLock(0)).state.druids[0].locks == 1


def test_a_bonus_that_nobody_noted_is_owed_until_it_is():
    game = play(table("carnuta"), Start(0), FixBoard(0, 8), OpenLock(0), EndTurn())
    assert game.state.bonuses_owed(0) == 2
    assert play(game, TakeToken(0, "day1"), FixBoard(0, locks=0)).state.bonuses_owed(0) == 0


def test_with_no_lock_left_the_token_is_offered():
    game = play(table("carnuta"), Start(0), FixBoard(0, cards=7, locks=0), PlayCard())
    assert game.state.bonus == "token"


def test_after_the_shortcut_the_other_counts_and_the_round_are_unknown():
    state = play(table("carnuta", 3), Start(0), PlayCard(), EleventhCard(1)).state
    assert [state.known_cards(seat) for seat in range(3)] == [None, 11, None]
    assert not state.round_known


def test_a_table_that_taps_no_cards_is_not_told_that_everyone_has_one():
    game = play(table("carnuta"), Start(0))
    assert game.state.known_cards(0) == 1
    assert play(game, *[EndTurn()] * 4).state.known_cards(0) is None


def test_only_the_ending_knows_no_turn_until_it_is_told():
    game = play(table("carnuta", follow_turns=False), Start(0))
    assert not game.state.turn_known
    assert play(game, EleventhCard(1)).state.turn_known
    assert play(game, GiveTurn(1)).state.turn_known


def test_faces_are_not_taken_from_a_box_whose_ingredients_are_other_ones():
    ours = CarnutaBox(names=("Seta", "Huevo", *[""] * 6))
    faces = (Face("day1", 2), Face("day2", 3), Face("day1", 1, ("day2",)))
    theirs = CarnutaBox(names=("SETA", "Calavera", "Hoja", *[""] * 5), faces=faces)
    merged = ours.merged(theirs)
    assert merged.names[:3] == ("Seta", "Huevo", "Hoja")
    assert merged.faces == (Face("day1", 2),)
