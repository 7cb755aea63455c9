"""Time passes, and a server's clock may be wrong. Neither costs a phone its group or its form."""

import time

import pytest

from assistant import clock
from tests.support.visitor import Visitor

DAY = 86_400


def test_lost_game(app, monkeypatch):
    visitor = Visitor(app)
    table = visitor.playing("gatitos")
    saw = visitor.get(table)
    later = clock.now() + 30 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert visitor.move(table, "end_turn", saw=saw).heading == "Luis’s turn"
    assert visitor.get("/history").tables == [table]
    assert visitor.client.get_cookie("sobremesa").expires.timestamp() > later + 300 * 86_400


@pytest.mark.parametrize("error", [-60, -20_000 * DAY, 500 * DAY])
def test_a_wrong_clock_signs_nobody_out_and_neither_does_putting_it_right(host, monkeypatch, error):
    first, now = host.finished_game({"Ana": 2, "Luis": 1}), time.time()
    with monkeypatch.context() as wrong:
        wrong.setattr(time, "time", lambda: now + error)
        second = host.open_table("gatitos")
        assert set(host.get("/history").tables) == {first, second}
    assert host.client.get_cookie("sobremesa").expires.timestamp() > now + 300 * DAY
    assert set(host.get("/history").tables) == {first, second}
