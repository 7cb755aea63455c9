import pytest

from tests.engines import drivers
from tests.engines.player import Player


@pytest.fixture(params=["firefox", "webkit"])
def engine(request, tmp_path):
    """A new browser, with a window as near a phone's as it allows."""
    try:
        with getattr(drivers, request.param)(tmp_path) as driver:
            driver.set_window_size(390, 900)
            yield driver
    except drivers.Missing as missing:
        stop = pytest.fail if request.config.getoption("--engines") else pytest.skip
        stop(str(missing))


@pytest.fixture
def start_url(server):
    """An address that opens the home screen. The journeys know no other."""
    return f"http://127.0.0.1:{server.port}/g/{server.key}"


@pytest.fixture
def player(start_url, engine):
    return Player(engine, start_url)
