"""A table of Gatitos Glotones. No two diners are worth the same, so the points name the card."""

import random
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from tests.support.slips.carelessness import Carelessness
from tests.support.slips.companion import Companion, check

ON_TABLE = 5
MISREAD = 100
"""What a slip adds to a diner's points."""


@dataclass
class Table:
    left: int
    sides: list[list[int]]
    holder: dict[int, int] = field(default_factory=dict)
    """Who has each diner now."""
    winner: dict[int, int] = field(default_factory=dict)
    seat: int = 0

    def total(self, seat: int) -> int:
        return sum(d for d, holder in self.holder.items() if holder == seat) + sum(self.sides[seat])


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
    table, scorer = Table(diners, [[] for _ in range(players)]), Carelessness(chance, len(turns))
    app = companion("gatitos", players, diners=chance.choice((None, diners)))
    app.tap("start", seat=youngest)
    for number, wins in enumerate(turns):
        table.seat = (youngest + number) % players
        scorer.next_turn()
        if scorer.looks(number):
            _repair(app, table)
        if chance.random() < 0.25:
            _strike(app, table, scorer)
        for diner in wins:
            if scorer.careful:
                check("over, and the turn", (app.is_over, app.state.turn), (False, table.seat))
            _win(app, table, scorer, diner)
        for _ in range(scorer.taps() if table.left else 0):
            app.tap("end_turn")
    check("over", app.is_over, True)
    check("totals", app.totals, [table.total(seat) for seat in range(players)])
    return scorer.slips


def _win(app: Companion, table: Table, scorer: Carelessness, diner: int) -> None:
    side = scorer.chance.choice((None, None, 1, 2))
    table.left -= 1
    table.holder[diner] = table.winner[diner] = table.seat
    table.sides[table.seat] += [side] if side else []
    seat = (table.seat + scorer.slips_up(0.08)) % len(table.sides)
    for _ in range(scorer.taps()):
        won = app.tap("win_diner", seat=seat, points=diner + MISREAD * scorer.slips_up(0.05))
        if won and side and not scorer.slips_up(0.1):
            app.tap("play_side", seat=seat, points=side + scorer.slips_up(0.05))
    if table.left == ON_TABLE and scorer.taps():
        app.tap("count_diners", left=ON_TABLE - 3 * scorer.slips_up(0.3))


def _strike(app: Companion, table: Table, scorer: Carelessness) -> None:
    """A diner is stolen, or lost to an action card. Its side stays where it is (G9)."""
    theirs = [(diner, seat) for diner, seat in table.holder.items() if seat != table.seat]
    if not theirs:
        return
    diner, victim = scorer.chance.choice(theirs)
    table.holder[diner] = table.seat
    if is_lost := scorer.chance.random() < 0.2:
        del table.holder[diner]
    if scorer.taps() and is_lost:
        app.tap("lost_card", seat=victim, row="diners", points=diner)
    elif not is_lost and scorer.taps():
        app.tap("steal_diner", seat=table.seat, points=diner, **{"from": victim})


def _repair(app: Companion, table: Table) -> None:
    if app.is_over:
        app.correct("still_diners")
    while _repair_a_diner(app, table):
        pass
    for diner in table.holder.keys() - {diner for _, diner, _ in _diners(app)}:
        _correct(app, "won_earlier", seat=table.holder[diner], points=diner, before_count=True)
    _repair_the_sides(app, table)
    if app.state.turn != table.seat:
        app.correct("give_turn", seat=table.seat)
    while (shown := app.state.diners_left) != table.left:
        if shown is not None and abs(table.left - shown) <= 2:
            by = 1 if table.left > shown else -1
            app.correct("count_diners", left=shown + by, by=by)
        elif table.left <= ON_TABLE:
            app.correct("count_diners", left=table.left)
        else:
            app.correct("count_diners")
            break


def _diners(app: Companion) -> list[tuple[int, int, int | None]]:
    plates = ((seat, *plate) for seat in app.state.order for plate in app.state.plates(seat))
    return [(seat, diner, side) for seat, diner, side in plates if diner is not None]


def _repair_a_diner(app: Companion, table: Table) -> bool:
    """Whether one on the screen was wrong."""
    shown = _diners(app)
    for seat, diner, side in reversed(shown):
        card = {"seat": seat, "row": "diners", "points": diner, "fix": 1}
        if diner > MISREAD:
            _correct(app, "revalue_card", **card, side=side, to=diner - MISREAD)
        elif sum(each == diner for _, each, _ in shown) > 1:
            _correct(app, "mistaken_card", **card, side=side)
        elif diner not in table.holder:
            _correct(app, "lost_card", **card)
        elif seat not in (table.holder[diner], table.winner[diner]):
            _correct(app, "move_card", **card, side=side, owner=table.winner[diner])
        elif seat != table.holder[diner]:
            _correct(app, "steal_diner", seat=table.holder[diner], points=diner, **{"from": seat})
        else:
            continue
        return True
    return False


def _repair_the_sides(app: Companion, table: Table) -> None:
    def missing(seat: int) -> Counter[int]:
        return Counter(table.sides[seat]) - Counter(app.state.cards(seat, "sides"))

    for seat, true in enumerate(table.sides):
        for points in (Counter(app.state.cards(seat, "sides")) - Counter(true)).elements():
            card = {"seat": seat, "row": "sides", "points": points, "fix": 1}
            owners = [other for other in app.state.order if missing(other)[points]]
            if owners:
                _correct(app, "move_card", **card, owner=owners[0])
            elif missing(seat):
                _correct(app, "revalue_card", **card, to=min(missing(seat)))
            else:
                _correct(app, "mistaken_card", **card)
    for seat in app.state.order:
        for points in missing(seat).elements():
            _correct(app, "missed_card", seat=seat, row="sides", points=points)


def _correct(app: Companion, do: str, **card: Any) -> None:
    """Only the latest win takes the turn with it, and nothing lowers the count."""
    turn, left = app.state.turn, app.state.diners_left
    wins: list[Any] = [line.move for line in app.timeline.lines if hasattr(line.move, "in_turn_of")]
    is_latest = wins and (wins[-1].seat, wins[-1].points) == (card["seat"], card["points"])
    app.correct(do, **card)
    if not is_latest:
        check("the turn and the diners left", (app.state.turn, app.state.diners_left), (turn, left))
    check("the count fell", (app.state.diners_left or 0) < (left or 0), False)
