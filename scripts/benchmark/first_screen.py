"""A first visit on the slow phone, beside that of an earlier release in the same run."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from scripts.benchmark.slow import slowed
from tests.support.browser import launch
from tests.support.phone import Phone
from tests.support.server import Server

YARDSTICK = "ba002f1"
_ITS_OWN_LIBRARIES = ("rcssmin", "rjsmin")
_TIMINGS = """() => [
  performance.getEntriesByName("first-contentful-paint")[0].startTime,
  performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
]"""


def run(folder: Path) -> Iterator[str]:
    with (
        Server(folder / "ours") as ours,
        Server(folder / "theirs", cwd=_checked_out(folder / YARDSTICK)) as theirs,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        phones = [Phone(browser, server).join_host() for server in (ours, theirs)]
        yield _compared("Home", phones, ["/", "/"])
        for phone in phones:
            phone.seat("carnuta", ("Ana", "Luis", "Marta"), just_score=True)
        yield _compared("The sheet", phones, [phone.table for phone in phones])


def _checked_out(folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.run(["git", "archive", YARDSTICK], capture_output=True, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder)]
    subprocess.run([*pip, *_ITS_OWN_LIBRARIES], capture_output=True, check=True)
    return folder


def _compared(screen: str, phones: list[Phone], paths: list[str]) -> str:
    runs = [
        [_cold(phone, path) for phone, path in zip(phones, paths, strict=True)] for _ in range(5)
    ]
    (visible, usable), (was_visible, was_usable) = (
        [median(run[phone][moment] for run in runs) for moment in (0, 1)] for phone in (0, 1)
    )
    wire = slowed(phones[0])
    phones[0].open(paths[0]).page.wait_for_timeout(300)
    return (
        f"{screen}, cold: visible in {visible:.0f} ms, {visible / was_visible:.2f}x {YARDSTICK}'s "
        f"{was_visible:.0f}; usable in {usable:.0f} ms, against {was_usable:.0f}; "
        f"a repeat visit makes {len(wire.sizes())} request"
    )


def _cold(phone: Phone, path: str) -> list[float]:
    slowed(phone).session.send("Network.clearBrowserCache")
    phone.open(path).page.wait_for_function("performance.getEntriesByType('paint').length > 1")
    timings: list[float] = phone.page.evaluate(_TIMINGS)
    return timings
