import json
from collections import Counter, defaultdict
from contextlib import closing

import pytest

from assistant.games import GAMES
from assistant.games.timeline import Timeline
from assistant.services.group import groups
from assistant.services.history import statistics
from assistant.services.history.selection import Selection, select
from assistant.web.app import create_app
from assistant.web.settings import Settings
from tests.support import histories
from tests.support.visitor import Visitor

BACKUP = histories.backup(200)


def counted_by_hand(game):
    """Straight from the records, with nothing of the engine."""
    scores, rows, tally = defaultdict(list), defaultdict(Counter), Counter()
    for record in BACKUP["games"]:
        if record["game"] != game or record["moves"][-1]["do"] != "finish":
            continue
        names, sheet = record["players"], defaultdict(Counter)
        for move in record["moves"]:
            cells = sheet[names[move.get("seat", 0)]]
            cells[move.get("ingredient", "diners")] += move.get("points", 0)
            cells["sides"] += move.get("side", 0)
            if move["do"] == "steal_diner":
                sheet[names[move["from"]]]["diners"] -= move["points"]
                tally["robs", names[move["seat"]], names[move["from"]]] += 1
        merit = {}
        for name in names:
            best_row = max(sheet[name][row] for row in GAMES[game].rows)
            merit[name] = (sheet[name].total(), best_row if game == "carnuta" else 0)
            scores[name].append(sheet[name].total())
            rows[name].update(sheet[name])
        winners = [name for name in names if merit[name] == max(merit.values())]
        tally.update(("wins", name) for name in winners)
        tally.update(("ahead", a, b) for a in names for b in names if merit[a] > merit[b])
        tally["games"] += 1
        tally["shared"] += len(winners) > 1
        tally["starter wins"] += names[record["moves"][0]["seat"]] in winners
    return scores, rows, tally


@pytest.mark.parametrize("game", GAMES)
def test_statistics_match_an_independent_count_and_replay_no_game(
    game, sobremesa, data, library, host, monkeypatch
):
    sobremesa("import", BACKUP, "--data", data)
    monkeypatch.delattr(Timeline, "restore")
    figures = statistics.count(
        select(library, groups.host(library).id, Selection(GAMES[game])), GAMES[game]
    )
    scores, rows, tally = counted_by_hand(game)
    assert tally["shared"] > 0
    assert (figures.games, figures.starter_wins) == (tally["games"], tally["starter wins"])
    assert {person.name for person in figures.players} == set(scores)
    page = host.get(f"/stats/{game}").text
    for person in figures.players:
        name, own = person.name, scores[person.name]
        assert (person.plays, person.wins, person.best) == (len(own), tally["wins", name], max(own))
        assert person.average == pytest.approx(sum(own) / len(own))
        assert list(person.recent) == own[-20:]
        assert person.rows == [rows[name][row] for row in GAMES[game].rows]
        for other in figures.players:
            assert person.ahead[other.id] == tally["ahead", name, other.name]
            assert person.rivalries[other.id] == tally["robs", name, other.name]
        assert f"{name} {tally['wins', name]} of {len(own)}" in page
        assert f"Standings {len(own)} games" in host.get(f"/stats/{game}?player={person.id}").text


def test_export_then_import_into_an_empty_folder_gives_the_same_group(
    sobremesa, data, host, tmp_path
):
    sobremesa("import", histories.backup(40), "--data", data)
    table = host.open_table("carnuta", "Zoe", count=2, just_score=True)
    host.move(table, "add_card", seat=0, ingredient="day1", points=2)
    host.move(table, "annotate", note="¡Ñam!")
    host.move(host.finished_game({"Ana": 99, "Zoe": 1}), "leave_out")
    host.post(host.player_page("Pau"), {"name": "Pol"})
    exported = sobremesa("export", "--data", data).stdout_bytes
    assert len(json.loads(exported)["games"]) == 42

    sobremesa("import", exported, "--data", tmp_path / "empty")
    again = json.loads(sobremesa("export", "--data", tmp_path / "empty").stdout)
    assert histories.as_released(again) == histories.as_released(json.loads(exported))
    app = create_app(Settings(tmp_path / "empty"))
    with closing(app.extensions["library"].store):
        other = Visitor(app).join_host()
        for path in (
            "history",
            "stats/carnuta",
            "stats/gatitos",
            "box/carnuta",
            "data/results.csv",
        ):
            assert other.get("/" + path).text == host.get("/" + path).text
