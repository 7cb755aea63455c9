"""Starting Firefox and WebKit. Given each driver's path, Selenium downloads nothing."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.support.browser import geckodriver


class Missing(Exception):
    """A program that this engine needs is not installed."""


@contextmanager
def firefox(home):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), geckodriver()
    if not (program and driver):
        raise Missing(
            "The Firefox tests need Firefox and geckodriver: see docs/developing/testing.md."
        )
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    service = webdriver.FirefoxService(driver, env=environment(home))
    with webdriver.Firefox(options=options, service=service) as started:
        yield started


@contextmanager
def webkit(home):
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        raise Missing(
            "The WebKit tests need WebKitWebDriver and Xvfb: see docs/developing/testing.md."
        )
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(driver, env=environment(home) | {"DISPLAY": display})
        with webdriver.WebKitGTK(service=service) as started:
            yield started


def environment(home):
    """In English, with caches and downloads in a folder of the test's, and never on Wayland."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return kept | {"HOME": str(home), "LC_ALL": "C.UTF-8", "LANGUAGE": "en", "GDK_BACKEND": "x11"}


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
