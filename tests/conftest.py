import json
import os
from importlib.util import find_spec

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from jinja2 import BytecodeCache

from assistant.cli import main
from assistant.web.app import create_app
from assistant.web.hosts import Host
from assistant.web.settings import Settings
from assistant.words.language import language
from tests.support import sampling
from tests.support.server import Server
from tests.support.visitor import Visitor

# The fixtures that start a browser: Chromium, and Firefox or WebKit.
BROWSERS = {"playwright", "engine"}


def pytest_addoption(parser):
    parser.addoption("--hosted", action="store_true", help="fail, not skip, without nginx")
    parser.addoption("--engines", action="store_true", help="fail, not skip, without an engine")
    parser.addoption("--no-browser", action="store_true", help="only tests that use no browser")
    parser.addoption("--quick", action="store_true", help="the same, with smaller samples")


def pytest_configure(config):
    sampling.is_quick = config.getoption("--quick")
    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=sampling.sample(100, quick=20),
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


def pytest_report_header():
    return ["--quick leaves out some cases: --no-browser has them all"] * sampling.is_quick


def without_browser(config):
    return config.getoption("--no-browser") or config.getoption("--quick")


def pytest_xdist_auto_num_workers(config):
    """With no browser to keep a core busy, a spare worker uses it while a test waits."""
    return (os.cpu_count() or 1) + 1 if without_browser(config) else None


def pytest_ignore_collect(collection_path, config):
    """These folders import the browsers' libraries, which the `test` extra does not install."""
    library = {"browser": "playwright", "engines": "selenium"}.get(collection_path.name)
    return True if library and without_browser(config) and not find_spec(library) else None


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        return not (without_browser(config) and BROWSERS.intersection(item.fixturenames))

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(autouse=True)
def _english():
    language.set("en")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


class CompiledTemplates(BytecodeCache):
    """Compiling them for each test's app would be most of that test's time."""

    def __init__(self):
        self.kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.kept[bucket.key, bucket.checksum] = bucket.code


@pytest.fixture(autouse=True, scope="session")
def _compiled_templates():
    with pytest.MonkeyPatch.context() as every_app:
        every_app.setattr(Host, "compiled_templates", CompiledTemplates())
        yield


@pytest.fixture
def app(data):
    app = create_app(Settings(data))
    yield app
    app.extensions["library"].store.close()


@pytest.fixture
def library(app):
    return app.extensions["library"]


@pytest.fixture
def host(app):
    """A browser without scripts, in the host's group."""
    return Visitor(app).join_host()


@pytest.fixture
def sobremesa(tmp_path):
    """Runs the command in this process. An argument that is a dict or bytes becomes a file."""

    def run(*arguments, lang="en_GB.UTF-8"):
        words = []
        for argument in arguments:
            if isinstance(argument, dict | bytes):
                content = json.dumps(argument).encode() if isinstance(argument, dict) else argument
                argument = tmp_path / "input.json"
                argument.write_bytes(content)
            words.append(str(argument))
        return CliRunner().invoke(main, words, env={"LC_ALL": lang}, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def playwright():
    # Imported here, so that the tests without a browser need no Playwright.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    from tests.support.browser import launch

    return launch(playwright)


@pytest.fixture
def server(data):
    with Server(data) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def new_phone(browser, server):
    """Each has cookies and storage of its own, on an origin as insecure as a LAN's."""
    from tests.support.phone import Phone

    phones = []

    def make(**options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone().join_host()
