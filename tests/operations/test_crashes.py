import pytest

from tests.support.crashes import NAMES, BrokenPromise, Stored, check, crash
from tests.support.sampling import sample

A, B, C, D = (Stored("/t/key", points) for points in range(4))


def test_every_acknowledged_move_survives_kills_once_and_in_order(data):
    kills = sample(20, quick=3)
    figures = crash(data, kills, seed=1)
    assert figures.kills == kills
    assert figures.cut_off > 0
    assert figures.entries > figures.submissions > len(NAMES)


def test_an_unanswered_submission_may_be_stored_or_not():
    assert check([A, B], acknowledged=[A, B], waiting=[C, D]) is False
    assert check([A, B, C, D], acknowledged=[A, B], waiting=[C, D]) is True


@pytest.mark.parametrize(
    "stored",
    [[A], [A, B, B], [B, A], [A, B, C]],
    ids=["lost", "doubled", "reordered", "half a submission"],
)
def test_the_check_notices_a_move_that_is(stored):
    with pytest.raises(BrokenPromise):
        check(stored, acknowledged=[A, B], waiting=[C, D])
