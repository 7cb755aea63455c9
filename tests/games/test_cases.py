import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_game_replays_to_its_worked_values(case, sobremesa):
    result = sobremesa("replay", case["record"], "--json")
    if refused := case["expect"].get("refused"):
        (line,) = result.stderr.splitlines()
        assert result.exit_code == 1
        assert f"move {refused}:" in line
        assert not case["rules"] or "(rule " in line
    else:
        status = json.loads(result.stdout)
        assert {key: status[key] for key in case["expect"]} == case["expect"]
