"""A careless scorer, who puts each fact right where it is shown, ends on the true last turn."""

import ast
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest

from assistant.games import GAMES
from assistant.games.gatitos import corrections
from assistant.games.gatitos.moves import Belated
from tests.support.sampling import sample
from tests.support.slips import carnuta, gatitos
from tests.support.slips.companion import NAMES, Companion, EngineCompanion, Mismatch

PLAYS = {"carnuta": carnuta.play, "gatitos": gatitos.play}
WAYS = {
    "carnuta": {"fix_board", "fix_board by", "give_turn", "turns_left", "pick_starter"},
    "gatitos": {
        *("steal_diner", "move_card", "revalue_card", "mistaken_card", "lost_card"),
        *("won_earlier", "missed_card", "give_turn", "count_diners", "count_diners by"),
    },
}
BACK_TO_PLAY = {"carnuta": "back_to_play", "gatitos": "still_diners"}


@pytest.mark.parametrize("game", PLAYS)
def test_games_end_with_the_table_and_use_every_way_of_correcting(game, monkeypatch):
    monkeypatch.setattr(Companion, "used", Counter())
    counts, games = range(GAMES[game].fewest, GAMES[game].most + 1), sample(500, quick=100)
    slips = sum(
        PLAYS[game](random.Random(seed), counts[seed % len(counts)], EngineCompanion)
        for seed in range(games)
    )
    assert slips > 2 * games
    assert set(Companion.used) == {*WAYS[game], BACK_TO_PLAY[game]}


def test_the_simulation_notices_a_correction_that_moves_the_count(monkeypatch):
    def careless(_timeline, move):
        return replace(move, before_count=False) if isinstance(move, Belated) else move

    monkeypatch.setattr(corrections, "corrected", careless)
    with pytest.raises(Mismatch, match="diners left"):
        for seed in range(100):
            gatitos.play(random.Random(seed), 2, EngineCompanion)


@pytest.mark.parametrize("model", [carnuta, gatitos])
def test_the_tables_are_not_derived_from_the_engine(model):
    tree = ast.parse(Path(model.__file__).read_text("utf-8"))
    modules = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert [module for module in modules if module.startswith("assistant")] == []


def on_offer(host, table):
    """Every correction on the table's screen, and on those that its facts lead to, as fields."""
    page = host.get(table)
    links = page.attributes(".turn, .count, #left a, .player > a, .ring a", "href")
    for each in (page, *map(host.get, set(links))):
        for act in each.attributes("main [name=act][form=f]", "value"):
            fields = dict(parse_qsl(act))
            if kind_of(fields) in WAYS["carnuta"] | WAYS["gatitos"]:
                yield fields
    for pick in page.attributes(".won [name=pick]", "value"):
        card = dict(parse_qsl(pick))
        steals = ", .for-steal [name=act]" * (card["row"] == "diners")
        buttons = f".for-player button, .for-remove button, [value^=to]:first-child{steals}"
        for button in page.select(buttons):
            if button.attrs.get("data-unless-seat") != card["seat"]:
                yield card | dict(parse_qsl(button.attrs["value"]))
    for pick in page.attributes("[data-player]", "value"):
        for when in page.attributes("[name=when]:not([checked])", "value"):
            yield dict(parse_qsl(f"{pick}&{when}&points=3"))


def kind_of(fields):
    return fields["do"] + " by" * ("by" in fields)


def facts(state):
    """The phase, and the three facts: whose turn, how far off the end, and who holds what."""
    if hasattr(state, "druids"):
        end, held = state.turns_left, [state.druids[seat].cards for seat in state.order]
    else:
        end, held = state.diners_left, [Counter(state.plates(seat)) for seat in state.order]
    turn = state.turn if state.turn_known else None
    return {"phase": state.phase, "turn": turn, "end": end} | dict(enumerate(held))


def may_move(fields, before, after):
    """What a correction names, and what the rules make follow from that."""
    seats = {int(fields[key]) for key in ("seat", "from", "owner") if key in fields}
    state, do = before.state, fields["do"]
    if do == "fix_board":
        (seat,) = seats
        crossed = len({each.state.druids[seat].cards >= 11 for each in (before, after)}) > 1
        # With no 11th card, a table that taps nothing shows no turn.
        return seats | ({"end", *["turn"] * after.state.waiting} if crossed else set())
    if do == "pick_starter":
        return {"end", *["turn"] * state.is_first_turn} if hasattr(state, "druids") else {"turn"}
    named = {"give_turn": {"turn"}, "turns_left": {"turn", "end"}, "count_diners": {"end"}}
    win = corrections.latest_win(before)
    card = (fields.get("seat"), fields.get("row"), fields.get("points"))
    is_latest = win and card == (str(win.move.seat), "diners", str(win.move.points))
    exception = is_latest and do in ("move_card", "mistaken_card")
    return named.get(do) or seats | ({"turn", "end"} if exception else set())


@pytest.mark.parametrize("game", PLAYS)
def test_no_correction_on_offer_ends_the_game_or_moves_a_fact_that_it_does_not_name(
    host, library, game
):
    tried = Counter()

    class Screens(Companion):
        def __init__(self, game, players, follow_turns=True, final_round=True, diners=None):
            self.table, self.taps = host.open_table(game, *NAMES[:players]), 0
            self.send(do="guide", level="follow" if follow_turns else "ending")
            self.send(do="set_option", option="final_round", on=int(final_round))
            self.send(do="count_box", diners=diners)

        @property
        def timeline(self):
            return library.table(self.table[3:]).timeline

        def send(self, **fields):
            act = urlencode({name: value for name, value in fields.items() if value is not None})
            return host.send(self.table, {"act": act}, follow=False).status == 303

        def tap(self, do, **fields):
            taken = self.send(do=do, **fields)
            self.taps += 1
            near_the_end = (facts(self.state)["end"] or 9) <= 2
            if not self.is_over and self.taps % (3 if near_the_end else 15) == 0:
                self.try_everything()
            return taken

        def try_everything(self):
            before = self.timeline
            for fields in on_offer(host, self.table):
                assert self.send(**fields), fields
                was, now = facts(before.state), facts((after := self.timeline).state)
                moved = {fact for fact in was if was[fact] != now[fact]}
                assert moved <= may_move(fields, before, after), fields
                if "row" in fields and was["end"] is not None:
                    assert now["end"] >= was["end"], fields
                tried[kind_of(fields)] += 1
                assert self.send(do="undo", target=after.undoable)

    for seed in range(sample(3, quick=2)):
        PLAYS[game](random.Random(seed), 2 + seed % 2, Screens)
    assert set(tried) == WAYS[game]
