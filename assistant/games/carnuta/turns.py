"""Carnuta in play: actions, bonuses and the passing of turns (C1 to C14)."""

from dataclasses import replace

from assistant.games.base import Move, Phase
from assistant.games.carnuta import moves
from assistant.games.carnuta.cards import MAX_CARDS
from assistant.games.carnuta.reasons import CarnutaReason
from assistant.games.carnuta.state import ACTIONS, BONUSES, LAST_SPACE, CarnutaState
from assistant.games.guidance import Guide
from assistant.games.moves import BackToPlay, EndTurn, GiveTurn
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason


def decide(state: CarnutaState, move: Move) -> None:
    druid = state.druids[state.turn]
    match move:
        case moves.Action() if state.actions_left == 0:
            # Most likely nobody tapped "End turn", and this is the next player's action.
            repair = () if state.turns_left == 1 else (EndTurn(), move)
            following = state.after(state.turn)
            raise Refusal(
                CarnutaReason.THIRD_ACTION,
                "C2",
                repair=repair,
                seat=state.turn,
                following=following,
            )
        case moves.PlayCard() if druid.cards >= MAX_CARDS:
            raise Refusal(CarnutaReason.TOO_MANY_CARDS, most=MAX_CARDS)
        case moves.UseSickle() if druid.sickles == 0:
            raise Refusal(CarnutaReason.NO_SICKLES_LEFT, "C8", seat=state.turn)
        case moves.OpenLock(seat) if state.druids[seat].locks == 0:
            raise Refusal(CarnutaReason.NO_LOCKS_LEFT, "C10", seat=seat)
        case moves.EleventhCard() if state.trigger:
            raise Refusal(CarnutaReason.ALREADY_TRIGGERED, "C13", seat=state.trigger.seat)
        case moves.TurnsLeft(turns) if turns > len(state.last_turns):
            raise Refusal(Reason.ALREADY_GONE)


def evolve(state: CarnutaState, move: Move) -> CarnutaState | None:
    """None for a move that is not about play."""
    match move:
        case EndTurn():
            phase = Phase.SCORING if state.turns_left == 1 else state.phase
            passed = state.turn_told().passed_to(state.after(state.turn))
            return replace(passed, phase=phase, turns_since_a_card=state.turns_since_a_card + 1)
        case moves.TurnsLeft(turns) if turns <= len(state.last_turns):
            seat, round, _ = state.last_turns[-turns]
            return state.turn_told().with_turn(seat, round)
        case moves.Action():
            left = max(0, state.actions_left - 1)
            state = replace(state, actions_left=left, actions_tapped=True)
            return _play_card(state) if isinstance(move, moves.PlayCard) else state
        case moves.UseSickle():
            sickles = max(0, state.druids[state.turn].sickles - 1)
            return state.with_druid(state.turn, sickles=sickles)
        case moves.OpenLock(seat):
            locks = max(0, state.druids[seat].locks - 1)
            return bonus_used(state, seat).with_druid(seat, locks=locks)
        case moves.EleventhCard(seat):
            return _with_cards(_after_untapped_turns(state.turn_told(), seat), seat, LAST_SPACE)
        case moves.FixBoard():
            return _fix_board(state, move)
        case GiveTurn(seat) if state.waiting:
            options = replace(state.options, follow_turns=True)
            return replace(_after_untapped_turns(state, seat), options=options)
        case GiveTurn(seat):
            return _give_turn(state.turn_told(), seat)
        case Guide(level, midway):
            if midway:
                state = replace(_after_untapped_turns(state, state.turn), turn_lost=True)
            return replace(state, options=state.options.guided(level))
        case BackToPlay() if state.started:
            return _back_to_play(state)
    return None


def bonus_used(state: CarnutaState, seat: int) -> CarnutaState:
    return replace(state, bonus_at=None) if seat == state.turn else state


def _play_card(state: CarnutaState) -> CarnutaState:
    druid = state.druids[state.turn]
    cards, state = druid.cards + 1, replace(state, played_a_card=True, steps_since_a_turn=0)
    if druid.counted and cards in BONUSES:
        state = replace(state, bonus_at=cards)
    return _with_cards(state, state.turn, cards, counted=druid.counted)


def _with_cards(
    state: CarnutaState, seat: int, cards: int, *, counted: bool = True
) -> CarnutaState:
    eleventh_in = state.druids[seat].eleventh_in
    if cards < LAST_SPACE:
        eleventh_in = None
    elif eleventh_in is None:
        eleventh_in = state.latest_round_of(seat)
    state = replace(state, turns_since_a_card=0)
    return state.with_druid(seat, cards=cards, counted=counted, eleventh_in=eleventh_in)


def _fix_board(state: CarnutaState, fix: moves.FixBoard) -> CarnutaState:
    if fix.cards is not None:
        was_counted = state.druids[fix.seat].counted
        state = _with_cards(state, fix.seat, fix.cards)
        if fix.seat == state.turn:
            state = replace(state, bonus_at=fix.cards if fix.cards in BONUSES else None)
        elif was_counted:
            state = replace(state, steps_since_a_turn=state.steps_since_a_turn + 1)
    if fix.sickles is not None:
        state = state.with_druid(fix.seat, sickles=fix.sickles)
    if fix.locks is not None:
        state = state.with_druid(fix.seat, locks=fix.locks)
    return state


def _after_untapped_turns(state: CarnutaState, seat: int) -> CarnutaState:
    druids = tuple(replace(druid, counted=False) for druid in state.druids)
    return replace(state.passed_to(seat), druids=druids, skipped=True, bonus_at=None)


def _give_turn(state: CarnutaState, seat: int) -> CarnutaState:
    """The nearest turn of that seat's, looking forward first: taps are missed more than doubled."""
    if seat == state.turn:
        return replace(state, actions_left=ACTIONS)
    size = len(state.order)
    forward = state.passed_to(seat)
    back = state.with_turn(seat, forward.round - 1)
    ahead = (state.position(seat) - state.position(state.turn)) % size
    earliest = state.trigger[:2] if state.trigger else (1, 0)
    can_go_back = (back.round, state.position(seat)) >= earliest
    past_the_end = state.last_round is not None and forward.round > state.last_round
    return back if can_go_back and (past_the_end or 2 * ahead > size) else forward


def _back_to_play(state: CarnutaState) -> CarnutaState:
    ran_out = state.last_round is not None and state.round > state.last_round
    if ran_out and state.position(state.turn) == 0:
        state = state.with_turn(max(state.order, key=state.position), state.round - 1)
    return replace(state, phase=Phase.PLAYING)
