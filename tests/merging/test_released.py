"""Two copies that drifted apart under a release, as its own code left them.

Both had 10–9 and 20–19 between Ana and Beto. In the first game one gave Ana 2 in sides, and the
other gave Beto 5. In the second, one made Beto's 19 a 21 and the other an 18. Each played a
rematch, and the two got one id. Then one renamed Beto to Alberto, and the other played Beto against
Eva.
"""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from assistant.services.copies import versions
from assistant.services.group import erasing, groups
from tests.support.club import Club

DRIFTED = Path(__file__).parents[1] / "fixtures" / "drifted"
SIDES = ("one", "other")


@pytest.fixture(params=["format-1", "whole-record"])
def release(request):
    return DRIFTED / request.param


@pytest.fixture
def drifted(release, tmp_path):
    with ExitStack() as stack:
        folders = [shutil.copytree(release / side, tmp_path / side) for side in SIDES]
        both = [stack.enter_context(closing(Club(folder))) for folder in folders]
        for club in both:
            club.group = groups.host(club.library)
        yield both


def check_whole(club):
    results = club.results()
    assert results[0] == {"Ana": 12, "Alberto": 14}
    assert results[2:] == [
        {"Ana": 30, "Alberto": 1},
        {"Ana": 2, "Alberto": 40},
        {"Alberto": 7, "Eva": 6},
    ]
    assert list(club.players()) == ["Alberto", "Ana", "Eva"]
    offers = versions.of_group(club.library, club.group.id)
    (other,) = versions.of_table(club.library, club.library.table(offers.games[0].key))
    assert {results[1]["Alberto"], *other.timeline.state.cards(1, "diners")} == {18, 21}
    assert (offers.total, other.timeline.state.names) == (1, ("Ana", "Alberto"))


def test_their_databases_merge(drifted):
    one, other = drifted
    one.exchange(other)
    check_whole(one)
    assert one.shown() == other.shown()


def test_each_takes_the_others_old_backup_and_both_come_to_the_same(drifted, release):
    for club, side in zip(drifted, SIDES[::-1], strict=True):
        club.take_in((release / side / "backup.json").read_text())
        check_whole(club)
    assert drifted[0].shown() == drifted[1].shown()


def test_their_backups_merge_in_either_order_and_again(release, here, there):
    for club, order in ((here, SIDES * 2), (there, SIDES[::-1])):
        for side in order:
            club.take_in((release / side / "backup.json").read_text())
        check_whole(club)
    assert here.shown() == there.shown()


@pytest.mark.parametrize("erased", [False, True])
def test_deleting_one_rematch_leaves_the_other_that_had_its_id(drifted, release, erased):
    one, other = drifted
    one.delete(max(one.tables().values(), key=lambda table: table.row.created_at))
    if erased:
        erasing.erase_deleted(one.library, one.group.id)
    other.take_in(one.export())
    other.take_in((release / "one" / "backup.json").read_text())
    one.exchange(other)
    assert [each["Alberto"] for each in one.results()[2:]] == [40, 7]
    assert one.shown() == other.shown()
