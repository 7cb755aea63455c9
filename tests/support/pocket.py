"""A built site on loopback, and a phone that opens it: for the tests and the benchmark."""

import base64
import os
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self, cast
from urllib.parse import quote, unquote, urlsplit

import psutil
from playwright.sync_api import Browser, BrowserContext, Playwright, expect

from assistant.store.folder import DATABASE
from tests.support import camera
from tests.support.browser import find
from tests.support.phone import Phone
from tests.support.server import Server

PATIENCE = 60_000
"""Milliseconds, for a download or a start. It only bounds a run that fails."""

_FOLLOW = """(path) => htmx.ajax("GET", path, { cause: "link", push: "true" })"""
_READ_SLOTS = """async () => {
  const slots = [];
  for await (const folder of (await navigator.storage.getDirectory()).values()) {
    for await (const slot of folder.values()) {
      const reader = new FileReader();
      reader.readAsDataURL(await slot.getFile());
      await new Promise((resolve) => (reader.onload = resolve));
      slots.push(reader.result.split(",")[1] ?? "");
    }
  }
  return slots;
}"""


class StaticHost:
    """The plainest of web servers. It has the site under `path`, and comes back on its port."""

    def __init__(self, site: Path, path: str = "/games/sobremesa/") -> None:
        self.site = site
        self.path = path
        self.port = 0
        self.asked: list[str] = []
        self._server: ThreadingHTTPServer | None = None

    @property
    def url(self) -> str:
        """Browsers trust loopback as they do HTTPS."""
        return f"http://127.0.0.1:{self.port}{quote(self.path)}"

    def start(self) -> Self:
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: StaticHost, *arguments: Any) -> None:
        self.host = host
        with suppress(ConnectionError):
            super().__init__(*arguments, directory=host.site)

    def translate_path(self, path: str) -> str:
        self.host.asked.append(asked := unquote(urlsplit(path).path))
        is_ours = asked.startswith(self.host.path)
        inside = asked.removeprefix(self.host.path) if is_ours else "missing"
        return super().translate_path("/" + quote(inside))

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Profile:
    """A browser whose storage is a folder on the disk, as a phone's is. It can be killed."""

    def __init__(self, playwright: Playwright, folder: Path) -> None:
        self.playwright = playwright
        self.folder = folder

    def new_context(self, **options: Any) -> BrowserContext:
        return self.playwright.chromium.launch_persistent_context(
            self.folder,
            executable_path=find(self.playwright),
            args=["--no-proxy-server", *camera.arguments()],
            **options,
        )

    def processes(self) -> list[psutil.Process]:
        """Those of this browser, among the ones that this program has started."""
        for process in psutil.Process(os.getpid()).children(recursive=True):
            with suppress(psutil.Error):
                words = " ".join(process.cmdline())
                if f"--user-data-dir={self.folder} " in words and "--type=" not in words:
                    return [process, *process.children(recursive=True)]
        raise LookupError(f"No browser is using {self.folder}")

    def tabs(self) -> list[psutil.Process]:
        return [each for each in self.processes() if "--type=renderer" in " ".join(each.cmdline())]

    def kill(self, *, only_tabs: bool = False) -> None:
        """All at once, with no chance to tidy up."""
        processes = self.tabs() if only_tabs else self.processes()
        for signal in (psutil.Process.suspend, psutil.Process.kill):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    signal(process)
        psutil.wait_procs(processes[:1], timeout=10)


class _Worker:
    """It stands where a Phone has its server: a reload ends the worker and starts another."""

    def __init__(self, phone: "PocketPhone") -> None:
        self.phone = phone
        self.url = phone.host.url

    def kill(self) -> None:
        self.phone.page.reload()

    def start(self) -> None:
        self.phone.started()


class PocketPhone(Phone):
    """It takes the same paths as a phone that plays on a server."""

    def __init__(self, browser: Browser | Profile, host: StaticHost, **options: Any) -> None:
        self.host = host
        self.browser = browser
        super().__init__(cast(Browser, browser), cast(Server, _Worker(self)), **options)

    def open(self, path: str) -> Self:
        """As a link would. Starting Python is slow, so one that is running is kept."""
        within = path.removeprefix(self.host.path.rstrip("/"))
        if not self.page.locator("html[data-started]").count():
            self.page.goto(f"{self.host.url}?at={quote(within)}")
            return self.started()
        self.page.evaluate(_FOLLOW, quote(self.host.path) + within[1:])
        return self

    def launch(self) -> Self:
        """As the icon on the home screen does."""
        self.page.goto(self.host.url)
        return self.started()

    def started(self) -> Self:
        expect(self.page.locator("html[data-started]")).to_be_attached(timeout=PATIENCE)
        return self

    def lose_the_tab(self) -> None:
        """As when the system drops or crashes it: none of its code runs. A blank tab is left."""
        assert isinstance(self.browser, Profile)
        lost = self.page
        with lost.expect_event("crash"):
            self.browser.kill(only_tabs=True)
        self.new_tab()
        lost.close()

    def join_host(self) -> Self:
        return self.open("/")

    def scan(self, server_link: str) -> None:
        """To the screen that asks whether to link."""
        self.open("/scan").page.locator("[name=code]").fill(server_link)
        self.press(self.page.locator(".dock .main"))
        expect(self.page.locator("#s-link .dock .main")).to_be_visible(timeout=PATIENCE)

    def agree(self) -> None:
        self.tap("Link and merge")

    def in_step(self, patience: int = PATIENCE) -> None:
        status = self.page.locator("#in-step", has_text="Last in step")
        expect(status).to_contain_text("The server has all your games.", timeout=patience)

    @property
    def table(self) -> str:
        url = self.page.locator(".screen").get_attribute("data-url") or ""
        return url.removeprefix(self.host.path.rstrip("/"))[:35]

    def take_out_data(self, folder: Path) -> Path:
        """Copy the stored files as they lie, without starting the app. Returns the database."""
        self.page.goto(f"{self.host.url}licences.txt")
        slots = [base64.b64decode(slot) for slot in self.page.evaluate(_READ_SLOTS)]
        labels = [slot[:512].strip(b"\0").decode().partition("\n") for slot in slots]
        files = [(int(n), path, s) for (n, _, path), s in zip(labels, slots, strict=True) if path]
        for _, path, slot in sorted(files):
            (folder / path[1:]).parent.mkdir(parents=True, exist_ok=True)
            (folder / path[1:]).write_bytes(slot[4096:])
        return folder / DATABASE
