"""A careless scorer, who repairs by answering truthfully, ends on the true last turn."""

import ast
import random
from pathlib import Path

import pytest

from assistant.games import GAMES
from tests.support.sampling import sample
from tests.support.slips import carnuta, gatitos
from tests.support.slips.companion import NAMES, Companion, EngineCompanion, Mismatch, pick
from tests.support.visitor import first_text

PLAYS = {"carnuta": carnuta.play, "gatitos": gatitos.play}
TABLES = [(game.id, n) for game in GAMES.values() for n in range(game.fewest, game.most + 1)]


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_games_of_each_kind_end_with_the_table(game, players):
    games = -(-sample(2000, quick=100) // sum(each == game for each, _ in TABLES))
    slips = [PLAYS[game](random.Random(seed), players, EngineCompanion) for seed in range(games)]
    assert sum(slips) > 3 * games


@pytest.mark.parametrize("game", PLAYS)
def test_so_do_games_whose_questions_are_answered_on_the_screens(host, library, game):
    asked = []

    class Screens(Companion):
        def __init__(self, game, players, final_round=True, diners=None):
            self.table = host.open_table(game, *NAMES[:players])
            host.move(self.table, "set_option", option="final_round", on=int(final_round))
            host.move(self.table, "count_box", diners=diners or "")

        @property
        def timeline(self):
            return library.table(self.table[3:]).timeline

        def tap(self, do, answers=None, **fields):
            given = {name: value for name, value in fields.items() if value is not None}
            page = host.move(self.table, do, **given, **({} if answers is None else {"ask": 1}))
            if answers is not None and page.select(".notice.error [name=act]"):
                page = host.send(self.table, {"act": page.offer})
            if buttons := page.select(".question [name=act]"):
                labels = [first_text(button) for button in buttons]
                asked.append(labels)
                page = host.send(self.table, {"act": buttons[pick(labels, answers)].attrs["value"]})
            return page.status == 200

    for seed in range(sample(5, quick=2)):
        PLAYS[game](random.Random(seed), 2 + seed % 3, Screens)
    assert any(len(labels) > 1 for labels in asked)


@pytest.mark.parametrize("game", PLAYS)
def test_the_simulation_notices_an_app_that_guesses(game):
    class Guessing(EngineCompanion):
        def tap(self, do, answers=None, **fields):
            guess = ["Just now", "After the count"]
            guess += [f"{name}, in their most recent turn" for name in NAMES]
            return super().tap(do, guess if answers else answers, **fields)

    wrong = []
    for seed in range(150):
        try:
            PLAYS[game](random.Random(seed), 2, Guessing)
        except Mismatch as mismatch:
            wrong.append(str(mismatch))
    assert any(text.startswith(("over", "diners left")) for text in wrong)


@pytest.mark.parametrize("model", [carnuta, gatitos])
def test_the_tables_are_not_derived_from_the_engine(model):
    tree = ast.parse(Path(model.__file__).read_text("utf-8"))
    modules = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert [module for module in modules if module.startswith("assistant")] == []
