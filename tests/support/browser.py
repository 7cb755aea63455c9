"""Finding and starting Chrome or Chromium, and finding Firefox's driver.

Run as a script, it installs whichever is missing.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from tests.support import camera
from tests.support.server import LAN_NAME

# The headless shell comes first: it opens a new phone in a ninth of the time.
_COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
    "chrome",
)
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
_GECKODRIVER = Path(sys.prefix, "geckodriver")
_ADVICE = "No browser for the tests. Install Chrome or Chromium, or set SOBREMESA_BROWSER to one."


def find(playwright: Playwright) -> str | None:
    candidates = [os.environ.get("SOBREMESA_BROWSER"), *map(shutil.which, _COMMANDS), *_PLACES]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright: Playwright) -> Browser:
    path = find(playwright)
    if path is None:
        raise RuntimeError(_ADVICE)
    arguments = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=path, args=[*arguments, *camera.arguments()])


def geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which(str(_GECKODRIVER / "bin" / "geckodriver"))


def install_geckodriver() -> None:
    """Debian does not package it. Without it, the Firefox tests say what they lack."""
    if not geckodriver() and shutil.which("micromamba"):
        create = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", str(_GECKODRIVER), "geckodriver"], check=False)


def install_chromium() -> None:
    installers = [[[sys.executable, "-m", "playwright", "install", "chromium"]]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        packages = ["chromium-headless-shell", "fonts-dejavu-core", "fonts-noto-color-emoji"]
        installers.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", *packages]])
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    with sync_playwright() as playwright:
        for commands in installers:
            for command in [] if find(playwright) else commands:
                subprocess.run(command, check=False, env=environment)
        if not find(playwright):
            sys.exit(_ADVICE)


if __name__ == "__main__":
    install_chromium()
    install_geckodriver()
