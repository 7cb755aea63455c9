import json
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import codec
from assistant.formats.record import read_record, uid_from, write_opening, write_record
from assistant.games.carnuta.moves import EleventhCard, FixBoard, PlayCard
from assistant.games.gatitos.moves import StealDiner, WinDiner
from assistant.games.moves import EndTurn, Respell, Start
from assistant.games.problems import Refusal
from assistant.games.standings import standings
from assistant.games.timeline import Entry, Timeline, Undo
from tests.games.playing import ANY_MOVE, play, table, timelines

SEATINGS = [(n, ancestor, seat) for n in (2, 3, 4) for ancestor in range(n) for seat in range(n)]


@pytest.mark.parametrize("final_round", [True, False])
@pytest.mark.parametrize("shortcut", [True, False])
@pytest.mark.parametrize(("players", "ancestor", "trigger"), SEATINGS)
def test_everyone_has_had_equal_turns(players, ancestor, trigger, shortcut, final_round):
    game = play(table("carnuta", players, final_round=final_round), Start(ancestor))
    turns, promised = Counter(), None
    while game.state.phase == "playing":
        seat = game.state.turn
        if seat == trigger and turns[seat] == 2:
            eleventh = [EleventhCard(seat)] if shortcut else [FixBoard(seat, 10), PlayCard()]
            game = play(game, *eleventh)
            promised = turns.total() + game.state.turns_left
        turns[seat] += 1
        game = play(game, EndTurn())
    assert turns == dict.fromkeys(range(players), 3 + final_round)
    assert turns.total() == promised


@given(timelines("carnuta"))
def test_whatever_was_corrected_the_game_ends_on_the_ancestors_right_when_promised(game):
    with suppress(Refusal):
        game = play(game, EleventhCard(1))
    for left in range(game.state.turns_left or 0, 0, -1):
        assert game.state.turns_left == left
        last, game = game.state.turn, play(game, EndTurn())
        if left == 1:
            assert (game.state.phase, game.state.after(last)) == ("scoring", game.state.starter)


@given(timelines())
def test_undo_gives_back_the_earlier_state(game):
    for count, entry in enumerate(game.entries):
        if not isinstance(entry.move, Undo | Respell):
            before = Timeline.restore(game.game, game.opening, game.entries[:count])
            undone = play(before, entry.move, Undo(count + 1))
            assert (undone.state, undone.lines) == (before.state, before.lines)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(-9, 9)), min_size=1), st.data())
def test_a_steal_never_changes_the_sum_of_points(wins, data):
    game = play(table("gatitos", 3), Start(0), *(WinDiner(s, p, side=2) for s, p in wins))
    victim, points = data.draw(st.sampled_from(wins))
    thief = (victim + data.draw(st.integers(1, 2))) % 3
    before = standings(game.game, game.state).totals
    after = standings(game.game, play(game, StealDiner(thief, victim, points)).state).totals
    assert sum(after) == sum(before)
    assert after[thief] - before[thief] == points


@pytest.mark.parametrize("with_id", [True, False])
@given(timelines())
def test_a_record_survives_export_and_import(with_id, game):
    moves = [(codec.dump(entry.move), None) for entry in game.entries]
    opening = write_opening(game.opening)
    written = write_record(
        uid_from(1), game.game.id, opening, 1_800_000_000, "Europe/Madrid", moves
    )
    if not with_id:
        del written["id"]
    read = read_record(json.loads(json.dumps(written)))
    assert (read.timeline.entries, read.timeline.state) == (game.entries, game.state)
    assert (read.created_at, read.zone) == (1_800_000_000, "Europe/Madrid")


@pytest.mark.parametrize("game_id", ANY_MOVE)
@given(st.data())
def test_stored_moves_fold_even_where_todays_rules_would_refuse_them(game_id, data):
    empty = table(game_id, 3)
    entries = map(Entry, data.draw(st.lists(ANY_MOVE[game_id], min_size=10, max_size=40)))
    state = Timeline.restore(empty.game, empty.opening, entries).state
    result = standings(empty.game, state)
    assert (1 in result.places) == bool(result.named or result.unknown.isdisjoint(state.order))
    assert 2 <= len(state.order) == len(set(state.order) & set(range(len(state.names))))
