from contextlib import closing

import pytest

from tests.support.club import Club


@pytest.fixture
def club(tmp_path):
    with closing(Club(tmp_path / "here")) as club:
        yield club


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Club(tmp_path / "elsewhere")) as club:
        yield club
