"""What several of these tests do."""

import time
from contextlib import suppress

from playwright.sync_api import Error

from tests.support.pocket import PATIENCE


def begin(phone):
    """To Ana's turn, in a new game."""
    phone.open("/").seat("carnuta", ["Ana", "Luis", "Marta"])
    phone.start("Ana")
    return phone


def wait_until(happened):
    """The page may reload itself meanwhile."""
    give_up = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < give_up:
        with suppress(Error):
            if happened():
                return
        time.sleep(0.1)
    raise AssertionError("It never happened")
