import pytest

from assistant.games.gatitos.moves import PlaySide, WinDiner, WonEarlier
from assistant.games.moves import Start
from assistant.games.standings import standings
from assistant.games.timeline import Amend, Strike, Undo
from tests.games.playing import play, table


@pytest.mark.parametrize(
    ("corrections", "totals"),
    [
        ([Amend(2, WinDiner(1, 4))], [0, 6]),
        ([Amend(2, WinDiner(1, 4)), Amend(2, WinDiner(0, 3))], [5, 0]),
        ([Amend(2, WonEarlier(0, 5))], [7, 0]),
        ([Amend(2, WinDiner(0, 5, 1))], [6, 0]),
        ([Strike(2)], [0, 0]),
        ([Strike(2), Undo(4)], [7, 0]),
        ([Strike(3)], [5, 0]),
    ],
)
def test_a_side_follows_a_correction_of_its_win(corrections, totals):
    game = play(table("gatitos"), Start(0), WinDiner(0, 5), PlaySide(0, 2), *corrections)
    assert list(standings(game.game, game.state).totals) == totals
