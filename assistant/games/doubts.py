"""What is asked before the result is called: the unfinished, and the absurd.

Nothing here knows what a card can be worth. A total is absurd only beside the rest of its table.
"""

from typing import NamedTuple

from assistant.games.game import AnyGame
from assistant.games.moves import Finish
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.games.standings import standings
from assistant.games.state import State

FAR = 40
"""Points. No smaller gap is asked about, however lopsided the game."""


class Outlier(NamedTuple):
    seat: int
    total: int
    nearest: int
    """The closest total of those that it is out of line with."""
    row: str
    """Where a slip is likeliest to be."""


def check(game: AnyGame, state: State, finish: Finish) -> None:
    """One refusal says all that there is to ask, and its repair calls the result anyway."""
    unscored = game.unscored(state)
    if len(unscored) == len(state.order) and not finish.unknown:
        raise Refusal(Reason.BLANK_SHEET, repair=(Finish(unknown=True),))
    asked = [seat for seat in state.order if not (finish.unknown and seat in unscored)]
    waiting = game.to_count(state, asked)
    blanks = [(seat, row) for seat in waiting for row in game.blanks(state, seat)]
    alone = game.totals_alone(state)
    miscounts = [m for m in game.miscounts(state) if m.seat not in {*waiting, *alone}]
    odd = outliers(game, state)
    if waiting or miscounts or odd:
        raise Refusal(
            Reason.BLANK_CELLS if blanks and not (miscounts or odd) else Reason.NOT_DONE,
            repair=(finish,),
            blanks=blanks,
            seats=[seat for seat in waiting if not game.blanks(state, seat)],
            miscounts=miscounts,
            outliers=odd,
        )


def outliers(game: AnyGame, state: State) -> list[Outlier]:
    result = standings(game, state)
    seats = [seat for seat in state.order if seat not in result.unknown]
    seats.sort(key=result.totals.__getitem__)
    totals = [result.totals[seat] for seat in seats]

    def odd(seat: int, nearest: int) -> Outlier:
        row = max(game.rows, key=lambda each: abs(game.cell(state, seat, each).points or 0))
        return Outlier(seat, result.totals[seat], nearest, row)

    for at in range(1, len(seats)):
        below = max(totals[at - 1], 0)
        # A runaway winner has many cards. A slip of the thumb is one huge number.
        if totals[at] >= 2 * below + FAR and _largest(game, state, seats[at]) >= below + FAR:
            return [odd(seat, totals[at - 1]) for seat in seats[at:]]
    if len(seats) > 1 and totals[1] - totals[0] >= FAR and not game.to_count(state, seats[:1]):
        lowest, next_up = totals[:2]
        # Between two players, it takes a third to say which one is out of line.
        tiny = len(seats) > 2 and 8 * lowest <= next_up
        if lowest < 0 or (tiny and not game.explains_low_total(state, seats[0])):
            return [odd(seats[0], next_up)]
    return []


def _largest(game: AnyGame, state: State, seat: int) -> int:
    return game.totals_alone(state).get(seat) or max(game.entered(state, seat), default=0)
