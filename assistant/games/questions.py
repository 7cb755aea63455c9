"""Corrections that cannot surprise: one that is unclear, or that moves the game, is asked about."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.games.base import Move, Phase
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.standings import standings
from assistant.games.timeline import Amend, Entry, Strike, Timeline


@dataclass(frozen=True)
class Outlook:
    """What players would be surprised to find changed: the turn, the end and the winner."""

    phase: Phase
    turn: int | None
    countdown: int | None
    winners: tuple[int, ...]


@dataclass(frozen=True)
class Choice:
    move: Move
    after: Timeline


class Question(Refusal):
    """Nothing is stored until the players pick one of the choices."""

    def __init__(self, choices: Sequence[Choice], *, overtaken: bool = False) -> None:
        super().__init__(Reason.QUESTION)
        self.choices = choices
        self.overtaken = overtaken


def outlook(timeline: Timeline) -> Outlook:
    game, state = timeline.game, timeline.state
    return Outlook(
        state.phase,
        state.turn if state.turn_known else None,
        game.countdown(state) if state.phase is Phase.PLAYING else None,
        tuple(standings(game, state).winners) if state.phase is Phase.FINISHED else (),
    )


def settled(timeline: Timeline, move: Move, *, overtaken: bool = False) -> Move:
    """The move to store, or a Question. One that others have `overtaken` is always asked about."""
    readings = _readings(timeline, move)
    if not readings:
        return move
    choices = [Choice(each, timeline.played(Entry(each))) for each in readings]
    if overtaken or len(choices) > 1 or outlook(choices[0].after) != outlook(timeline):
        raise Question(choices, overtaken=overtaken)
    return choices[0].move


def _readings(timeline: Timeline, move: Move) -> Sequence[Move]:
    game = timeline.game
    if isinstance(move, Strike | Amend) and (line := timeline.line(move.target)):
        new = game.in_place_of(line.move, line.turn, move.move if isinstance(move, Amend) else None)
        return (Strike(move.target) if new is None else Amend(move.target, new),)
    return game.readings(timeline.state, move)
