"""A table of Carnuta."""

import random
from dataclasses import dataclass

from tests.support.slips.carelessness import Carelessness
from tests.support.slips.companion import NAMES, Companion, check

ROWS = [f"{sky}{number}" for sky in ("day", "night") for number in range(1, 5)]


def true_turns(chance: random.Random, players: int, final_round: bool) -> list[int]:
    """How many cards are played in each turn, from the ancestor's first to the very last (C13)."""
    turns: list[int] = []
    cards = [1] * players
    while max(cards) < 11 or len(turns) % players:
        turns.append(chance.choice((0, 1, 1, 2)))
        cards[(len(turns) - 1) % players] += turns[-1]
    return turns + [chance.choice((0, 1, 2)) for _ in range(players * final_round)]


@dataclass
class Table:
    cards: list[int]
    seat: int = 0
    first: int | None = None
    turns_since: int = 0
    """That the player with the first 11th card has begun since."""

    def begin_turn(self, seat: int) -> None:
        self.seat = seat
        self.turns_since += seat == self.first

    def play_card(self) -> None:
        self.cards[self.seat] += 1
        if self.first is None and self.cards[self.seat] == 11:
            self.first = self.seat

    def when_the_eleventh_came(self) -> list[str]:
        if self.first is None:
            return []
        ways = ["in their most recent turn", "a turn before that"]
        if self.first == self.seat:
            ways = ["in this turn", "in their previous turn"]
        return [f"{NAMES[self.first]}, {ways[self.turns_since]}"]


def play(chance: random.Random, players: int, companion: type[Companion]) -> int:
    """The number of slips. It raises Mismatch unless the app ends with the table."""
    ancestor, final_round = chance.randrange(players), chance.random() < 0.8
    turns = true_turns(chance, players, final_round)
    table, scorer = Table([1] * players), Carelessness(chance, len(turns))
    app = companion("carnuta", players, final_round=final_round)
    app.tap("start", seat=ancestor)
    for number, cards in enumerate(turns):
        table.begin_turn((ancestor + number) % players)
        scorer.next_turn()
        if scorer.careful:
            check("over", app.is_over, False)
        looks_after = chance.randint(0, cards)
        for card in range(cards + 1):
            if card == looks_after and scorer.looks(number):
                _repair(app, table)
            if card < cards:
                table.play_card()
                taken = [app.tap("play_card") for _ in range(scorer.taps())]
                if scorer.careful and taken == [False]:
                    _repair(app, table)
        for _ in range(scorer.taps()):
            app.tap("end_turn")
    check("over", app.is_over, True)
    _fill_in(app, table, chance)
    return scorer.slips


def _repair(app: Companion, table: Table) -> None:
    state = app.timeline.state
    shown = (app.is_over, state.turn, [druid.cards for druid in state.druids])
    if shown != (False, table.seat, table.cards) or table.first is not None:
        app.tap("match_table", table.when_the_eleventh_came(), seat=table.seat, cards=table.cards)


def _fill_in(app: Companion, table: Table, chance: random.Random) -> None:
    """Some numbers go in the neighbour's column first, and are undone."""
    totals = [0] * len(table.cards)
    for seat in range(len(totals)):
        for row in chance.sample(ROWS, 3):
            points = chance.randint(0, 20)
            if chance.random() < 0.1:
                app.tap("score", seat=(seat + 1) % len(totals), ingredient=row, points=points)
                app.tap("undo", target=app.timeline.undoable)
            app.tap("score", seat=seat, ingredient=row, points=points)
            totals[seat] += points
    check("totals", app.totals, totals)
