"""A table of Gatitos Glotones. No two diners are worth the same, so the points name the card."""

import random
from collections import Counter
from dataclasses import dataclass, field

from tests.support.slips.carelessness import Carelessness
from tests.support.slips.companion import Companion, check

ON_TABLE = 5


@dataclass
class Table:
    left: int
    diners: list[list[int]]
    sides: list[list[int]]
    seat: int = 0
    won: list[int] = field(default_factory=list)
    won_by_the_count: int | None = None
    """How many had been won when the players last told the app what was on the table."""

    def when(self, diner: int) -> list[str]:
        before = diner in self.won[: self.won_by_the_count or 0]
        return ["Before we counted the diners" if before else "After the count"]


def true_wins(chance: random.Random, diners: int) -> list[list[int]]:
    """The diners won in each turn. The last of them ends the game at once (G12)."""
    deck = chance.sample(range(1, 40), diners)
    turns: list[list[int]] = []
    while deck:
        turns.append([deck.pop() for _ in range(min(len(deck), chance.choice((0, 0, 1, 1, 2))))])
    return turns


def play(chance: random.Random, players: int, companion: type[Companion]) -> int:
    """The number of slips. It raises Mismatch unless the app ends with the table."""
    diners, youngest = chance.randint(8, 20), chance.randrange(players)
    turns = true_wins(chance, diners)
    table = Table(diners, [[] for _ in range(players)], [[] for _ in range(players)])
    scorer = Carelessness(chance, len(turns))
    app = companion("gatitos", players, diners=chance.choice((None, diners)))
    app.tap("start", seat=youngest)
    for number, wins in enumerate(turns):
        table.seat = (youngest + number) % players
        scorer.next_turn()
        if scorer.looks(number):
            _repair(app, table)
        if chance.random() < 0.2:
            _steal(app, table, scorer)
        for diner in wins:
            if scorer.careful:
                check(
                    "over, and the turn",
                    (app.is_over, app.timeline.state.turn),
                    (False, table.seat),
                )
            _win(app, table, scorer, diner)
        for _ in range(scorer.taps() if table.left else 0):
            app.tap("end_turn")
    check("over", app.is_over, True)
    check(
        "totals", app.totals, [sum(d + s) for d, s in zip(table.diners, table.sides, strict=True)]
    )
    return scorer.slips


def _win(app: Companion, table: Table, scorer: Carelessness, diner: int) -> None:
    side = scorer.chance.choice((None, None, 1, 2))
    table.left -= 1
    table.won.append(diner)
    table.diners[table.seat].append(diner)
    table.sides[table.seat] += [side] if side else []
    seat = (table.seat + scorer.slips_up(0.08)) % len(table.diners)
    for _ in range(scorer.taps()):
        app.tap("win_diner", ["Just now"], seat=seat, points=diner, side=side)
    if table.left == ON_TABLE and scorer.taps() and app.tap("deck_empty"):
        table.won_by_the_count = len(table.won)


def _steal(app: Companion, table: Table, scorer: Carelessness) -> None:
    """Its side stays where it is (G9)."""
    theirs = [(s, d) for s, pile in enumerate(table.diners) for d in pile if s != table.seat]
    if not theirs:
        return
    victim, diner = scorer.chance.choice(theirs)
    table.diners[victim].remove(diner)
    table.diners[table.seat].append(diner)
    for _ in range(scorer.taps()):
        fields = {"seat": table.seat, "from": victim, "points": diner}
        app.tap("steal_diner", table.when(diner), **fields)


def _repair(app: Companion, table: Table) -> None:
    for do in ("mistaken_card", "missed_card"):
        for row, piles in (("diners", table.diners), ("sides", table.sides)):
            for seat, pile in enumerate(piles):
                shown, true = Counter(app.timeline.state.cards(seat, row)), Counter(pile)
                for points in (true - shown if do == "missed_card" else shown - true).elements():
                    app.tap(do, table.when(points), seat=seat, row=row, points=points)
    state = app.timeline.state
    # The piles alone must put the count right: nobody should have to count twice.
    if state.diners_left is not None:
        check("diners left", state.diners_left, table.left)
    on_table = table.left if table.left <= ON_TABLE else None
    if state.turn != table.seat or (on_table and state.diners_left is None):
        app.tap("match_table", (), seat=table.seat, left=on_table)
        table.won_by_the_count = len(table.won) if on_table else None
