"""One game in Firefox and one in WebKit, with the web server stopped."""

from selenium.webdriver.support.wait import WebDriverWait

from tests.engines import journeys
from tests.engines.conftest import engine
from tests.engines.player import Player
from tests.support.pocket import StaticHost

__all__ = ["engine"]


def test_gatitos_is_played_offline_and_is_there_after_a_reload(site, engine):
    with StaticHost(site, "/") as host:
        player = Player(engine, host.url)
        # A download and a start can outlast a player's usual patience on a busy machine.
        WebDriverWait(engine, 180).until(lambda _: "Ready to play offline" in player.screen)
    # Not `refresh`, which in Firefox is a forced reload, and skips the service worker.
    engine.get(host.url)
    journeys.play_gatitos(player)
    engine.get(f"{host.url}?at=/history")
    player.sees("Ana 12 · Luis 9")
