"""Playing moves straight on the engine, and making up whole games of them."""

from contextlib import suppress

from hypothesis import strategies as st

from assistant import codec
from assistant.games import GAMES
from assistant.games.base import Move
from assistant.games.moves import Start
from assistant.games.problems import Refusal
from assistant.games.timeline import CORRECTIONS, Entry, Timeline, Undo
from assistant.games.values import Between

NAMES = ("Ana", "Luis", "Marta", "Íñigo", "Pau", "李", "Abuela", None)


def table(game_id, players=2, **options):
    game = GAMES[game_id]
    return Timeline.restore(game, game.new(NAMES[:players], game.options(**options)))


def play(timeline, *moves):
    for move in moves:
        timeline = timeline.played(Entry(move))
    return timeline


def _values(shape, game):
    """Small values, so that moves often name the same seat, card or entry."""
    if shape.base is Move:
        values = st.deferred(lambda: moves(game.moves.values(), game))
    elif shape.item:
        size = shape.limit.low
        values = st.lists(_values(shape.item, game), min_size=size, max_size=size or 2).map(tuple)
    elif shape.choices:
        values = st.sampled_from(shape.choices[:3])
    elif isinstance(shape.limit, Between):
        low = max(shape.limit.low, 0)
        values = st.integers(low, min(shape.limit.high, low + (3 if low == 0 else 11)))
    elif shape.base is bool:
        values = st.booleans()
    elif shape.base is str:
        values = st.sampled_from(["Zoe", "<b>", "teaching", "final_round", "follow_turns", "100%"])
    else:
        values = _built(shape.base, game)
    return st.none() | values if shape.optional else values


def _built(kind, game):
    return st.builds(kind, **{s.name: _values(s.shape, game) for s in codec.slots_of(kind)})


def moves(kinds, game):
    return st.one_of([_built(kind, game) for kind in kinds])


def any_move(game):
    return moves([*game.moves.values(), *CORRECTIONS.values()], game)


ANY_MOVE = {game.id: any_move(game) for game in GAMES.values()}


@st.composite
def timelines(draw, game_id=None):
    """A game of whichever random moves the engine accepts."""
    game = GAMES[game_id or draw(st.sampled_from(list(GAMES)))]
    timeline = table(game.id, draw(st.integers(game.fewest, game.most)))
    start = [Start(0)] * draw(st.sampled_from([1, 1, 1, 0]))
    for move in start + draw(st.lists(ANY_MOVE[game.id], min_size=5, max_size=40)):
        with suppress(Refusal):
            undo = isinstance(move, Undo) and timeline.undoable
            timeline = play(timeline, Undo(timeline.undoable) if undo else move)
    return timeline
