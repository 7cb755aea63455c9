"""A table of Carnuta."""

import random
from dataclasses import dataclass

from tests.support.slips.carelessness import Carelessness
from tests.support.slips.companion import Companion, check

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
    turns_left: int
    seat: int = 0
    first: int | None = None
    """Who played the first 11th card."""

    def play_card(self) -> None:
        self.cards[self.seat] += 1
        if self.first is None and self.cards[self.seat] == 11:
            self.first = self.seat


def play(chance: random.Random, players: int, companion: type[Companion]) -> int:
    """The number of slips. It raises Mismatch unless the app ends with the table."""
    ancestor, final_round = chance.randrange(players), chance.random() < 0.8
    turns, follows = true_turns(chance, players, final_round), chance.random() < 0.8
    table, scorer = Table([1] * players, len(turns)), Carelessness(chance, len(turns))
    app = companion("carnuta", players, final_round=final_round, follow_turns=follows)
    app.tap("start", seat=(ancestor + scorer.slips_up(0.1)) % players)
    if app.state.starter != ancestor:
        app.correct("pick_starter", seat=ancestor, fix=1)
    for number, cards in enumerate(turns):
        table.seat, table.turns_left = (ancestor + number) % players, len(turns) - number
        scorer.next_turn()
        if scorer.careful:
            check("over", app.is_over, False)
        (_follow if follows else _catch_the_ending)(app, table, scorer, number, cards)
    check("over", app.is_over, True)
    _fill_in(app, table, chance)
    return scorer.slips


def _follow(app: Companion, table: Table, scorer: Carelessness, turn: int, cards: int) -> None:
    looks_after = scorer.chance.randint(0, cards)
    for card in range(cards + 1):
        if card == looks_after and scorer.looks(turn):
            _repair(app, table)
        if card < cards:
            table.play_card()
            taken = [app.tap("play_card") for _ in range(scorer.taps())]
            if scorer.careful and taken == [False]:
                _repair(app, table)
    for _ in range(scorer.taps()):
        app.tap("end_turn")


def _catch_the_ending(
    app: Companion, table: Table, scorer: Carelessness, turn: int, cards: int
) -> None:
    for _ in range(cards):
        table.play_card()
    looks = scorer.looks(turn)
    if table.first is None:
        return
    if app.state.waiting and (scorer.careful or scorer.taps()):
        app.tap("eleventh_card", seat=(table.first + scorer.slips_up(0.3)) % len(table.cards))
    if looks and not app.state.waiting:
        if app.is_over:
            app.correct("back_to_play")
        if app.state.trigger.seat != table.first:
            app.correct("fix_board", seat=app.state.trigger.seat, cards=10, fix=1)
            app.tap("eleventh_card", seat=table.first)
        _repair_the_turn(app, table)
    for _ in range(0 if app.state.waiting else scorer.taps()):
        app.tap("end_turn")


def _repair(app: Companion, table: Table) -> None:
    if app.is_over:
        app.correct("back_to_play")
    turn = app.state.turn
    for seat, true in enumerate(table.cards):
        while off := true - app.state.druids[seat].cards:
            if abs(off) > 2:
                app.correct("fix_board", seat=seat, cards=true, fix=1)
            else:
                by = off // abs(off)
                app.correct("fix_board", seat=seat, cards=true - off + by, by=by)
    check("the turn, after the counts", app.state.turn, turn)
    _repair_the_turn(app, table)


def _repair_the_turn(app: Companion, table: Table) -> None:
    if table.first is None and app.state.turn != table.seat:
        app.correct("give_turn", seat=table.seat)
    elif table.first is not None and app.state.turns_left != table.turns_left:
        app.correct("turns_left", turns=table.turns_left)
    check("the turn", app.state.turn, table.seat)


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
