"""Matching a game of Carnuta to its table: the turn, the counts, and how far the end has come."""

from dataclasses import replace

from assistant.games.base import Phase
from assistant.games.carnuta.moves import MatchTable
from assistant.games.carnuta.state import ACTIONS, BONUSES, CarnutaState


def evolve(before: CarnutaState, move: MatchTable) -> CarnutaState:
    state = _with_turn(before, move)
    for seat in state.order:
        cards = _count(move, seat)
        state = state.with_druid(seat, cards=cards or 1, counted=bool(cards), eleventh_in=None)
    if move.first is not None:
        eleventh_in = state.latest_round_of(move.first) - move.turns_since
        state = state.with_druid(move.first, eleventh_in=eleventh_in)
    if before.waiting:
        options = replace(state.options, follow_turns=move.first is None)
        state = replace(state, options=options, skipped=True)
    if before.phase is Phase.PLAYING and move.seat == before.turn:
        state = _within_the_turn(before, state)
    over = state.last_round is not None and state.round > state.last_round
    return replace(state, phase=Phase.SCORING if over else Phase.PLAYING)


def _with_turn(state: CarnutaState, move: MatchTable) -> CarnutaState:
    starter = state.starter if move.ancestor is None else move.ancestor
    placed = replace(state, starter=starter, started=True)
    if (move.seat, starter) == (state.turn, state.starter):
        return placed
    if state.is_first_turn and move.seat == starter:
        return placed.with_turn(move.seat, 1)
    if state.trigger and state.trigger.seat == move.first and starter == state.starter:
        # The 11th card's round is known, and the answer says how many have begun since.
        wrapped = state.position(move.first) > state.position(move.seat)
        return placed.with_turn(move.seat, state.trigger.round + move.turns_since + wrapped)
    return replace(placed.passed_to(move.seat), round_lost=True)


def _within_the_turn(before: CarnutaState, state: CarnutaState) -> CarnutaState:
    """A card that was never played took no action, and a bonus that is taken stays taken."""
    was, cards = before.druids[state.turn].cards, state.druids[state.turn].cards
    if cards == was:
        return state
    # With cards missed, there is no telling which turn the actions that were tapped belong to.
    if cards > was:
        owed = cards in BONUSES and state.bonuses_owed(state.turn)
        return replace(state, actions_left=ACTIONS, bonus_at=cards if owed else None)
    actions = min(ACTIONS, state.actions_left + was - cards)
    pending = state.bonus_at if cards >= (state.bonus_at or 0) else None
    return replace(state, actions_left=actions, bonus_at=pending)


def _count(move: MatchTable, seat: int) -> int:
    return move.cards[seat] if seat < len(move.cards) else 0
