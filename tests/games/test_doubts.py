"""The absurd is asked about, and an ordinary game is not, however lopsided."""

import json
import random
from pathlib import Path

import pytest

from assistant.games import doubts
from assistant.games.carnuta.moves import AddCard, EleventhCard, Score
from assistant.games.gatitos.moves import AddDiner, AddSide
from assistant.games.moves import CardsDone, Finish, SetTotal, Start, ToScoring
from assistant.games.problems import Refusal
from tests.games.playing import play, table
from tests.support.sampling import sample

EVENINGS = (Path(__file__).parents[1] / "cases" / "taps.jsonl").read_text("utf-8").splitlines()
DECK = [
    {"ingredient": m["ingredient"], "points": m["points"], "per": tuple(m.get("per", ()))}
    | {"double": m.get("double", False)}
    for line in EVENINGS
    for m in json.loads(line)["record"]["moves"]
    if m["do"] == "add_card"
]


def asked(timeline):
    """The seats whose total, and whose number of cards, is asked about."""
    done = play(timeline, *map(CardsDone, timeline.state.order))
    try:
        doubts.check(done.game, done.state, Finish())
    except Refusal as refusal:
        return [[each.seat for each in refusal.params[k]] for k in ("outliers", "miscounts")]
    return [[], []]


def cats(*hands):
    moves = (AddDiner(seat, points) for seat, hand in enumerate(hands) for points in hand)
    return play(table("gatitos", len(hands)), ToScoring(), *moves)


def pad(*columns):
    timeline = play(table("carnuta", len(columns)), ToScoring())
    cells = (
        Score(seat, row, points)
        for seat, column in enumerate(columns)
        for row, points in zip(timeline.game.rows, column, strict=False)
    )
    return play(timeline, *cells)


def potions(*sizes, first=()):
    cards = (AddCard(s, ingredient="day1", points=3) for s, n in enumerate(sizes) for _ in range(n))
    return play(table("carnuta", len(sizes)), *first, ToScoring(), *cards)


@pytest.mark.parametrize(
    ("timeline", "seats"),
    [
        (cats([432], [5, 5, 5]), [0]),
        (cats([4, 5], [521], [432]), [2, 1]),
        (cats([6, 6], [-50]), [1]),
        (play(cats([], [9]), SetTotal(0, 190)), [0]),
        (pad([12, 9, 188, 20], [30, 29], [20, 19]), [0]),
        (pad([30, 30], [6], [28, 30]), [1]),
        (cats([9] * 8, []), []),
        (cats([48], [6]), []),
        (pad([25, 20, 20, 30], [10, 15]), []),
    ],
)
def test_a_total_is_absurd_only_beside_the_others(timeline, seats):
    assert asked(timeline) == [seats, []]


@pytest.mark.parametrize(
    ("sizes", "seats"), [((11, 4, 11), [1]), ((11, 0), [1]), ((13, 6), []), ((3, 1), [])]
)
def test_a_potion_with_far_too_few_cards_is_asked_about(sizes, seats):
    assert asked(potions(*sizes))[1] == seats


@pytest.mark.parametrize(("size", "seats"), [(13, []), (11, []), (9, [0])])
def test_an_eleventh_card_that_was_only_reported_is_a_least_count(size, seats):
    assert asked(potions(size, 10, first=[Start(0), EleventhCard(0)]))[1] == seats


def seeded_gatitos(chance):
    """Points of 1 to 10, and some players who win five times as often as others."""
    players = chance.randint(2, 8)
    luck = [chance.choice((1, 1, 5)) for _ in range(players)]
    winners = chance.choices(range(players), luck, k=chance.randint(10, 30))
    moves = [AddDiner(seat, chance.randint(1, 10)) for seat in winners]
    moves += [AddSide(seat, chance.randint(1, 4)) for seat in winners if chance.random() < 0.3]
    return play(table("gatitos", players), ToScoring(), *moves)


def seeded_carnuta(chance):
    """From the invented deck: 11 to 14 cards for one player, and 6 to 12 for each other."""
    sizes = [chance.randint(11, 14), *(chance.randint(6, 12) for _ in range(chance.randint(1, 3)))]
    moves = [AddCard(s, **card) for s, n in enumerate(sizes) for card in chance.sample(DECK, n)]
    return play(table("carnuta", len(sizes)), ToScoring(), *moves)


@pytest.mark.parametrize("seeded", [seeded_gatitos, seeded_carnuta])
def test_ordinary_games_are_not_asked_about(seeded):
    games = (seeded(random.Random(seed)) for seed in range(sample(1000, quick=100)))
    assert [(seed, asked(game)) for seed, game in enumerate(games) if any(asked(game))] == []
