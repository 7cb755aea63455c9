"""Here every phone has the pocket edition installed, and its web server is stopped.

Starting Python is what these tests cost. So `phone` is one phone, emptied for each test. A test
that kills a browser, or leaves a mock in it, takes its own from `new_phone`.
"""

import shutil

import pytest

from tests.pocket.browser.steps import begin
from tests.support.pocket import PocketPhone, Profile, StaticHost


@pytest.fixture(scope="session")
def installed(site, playwright, tmp_path_factory):
    """A browser's folder after a first visit, and the port that it visited."""
    folder = tmp_path_factory.mktemp("installed")
    with StaticHost(site) as host:
        phone = PocketPhone(Profile(playwright, folder), host)
        phone.launch().context.close()
    return folder, host.port


@pytest.fixture
def web(site, installed):
    """The web server, which stays stopped unless a test starts it."""
    host = StaticHost(site)
    host.port = installed[1]
    yield host
    host.stop()


@pytest.fixture
def new_phone(playwright, installed, web, tmp_path):
    """`again` is a phone whose browser has been closed or killed. A `new` one has never visited."""
    phones = []

    def make(*, again=None, new=False, **options):
        folder = again.browser.folder if again else tmp_path / f"phone-{len(phones)}"
        if not again and not new:
            shutil.copytree(installed[0], folder)
        phones.append(PocketPhone(Profile(playwright, folder), web, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
        shutil.rmtree(phone.browser.folder, ignore_errors=True)
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture(scope="session")
def lasting_phone(playwright, site, installed, tmp_path_factory):
    """It makes a phone for several tests. Whoever asks for one closes it."""

    def make(**options):
        folder = shutil.copytree(installed[0], tmp_path_factory.mktemp("lasting") / "phone")
        host = StaticHost(site)
        host.port = installed[1]
        return PocketPhone(Profile(playwright, folder), host, **options)

    return make


@pytest.fixture(scope="session")
def shared_phone(lasting_phone):
    phone = lasting_phone()
    with phone.context:
        yield phone


@pytest.fixture
def phone(shared_phone):
    """Its oldest automatic copy was made before any game."""
    phone = shared_phone.open("/pocket/copies")
    phone.press(phone.page.locator("a[href*='/copies/daily']").last)
    phone.press(phone.page.locator(".dock .main"))
    phone.errors.clear()
    yield phone.open("/")
    phone.open("/").page.evaluate("""() => {
      delete navigator.share;
      delete navigator.canShare;
      document.querySelector("dialog")?.remove();
    }""")
    assert phone.errors == []


@pytest.fixture
def playing(phone):
    return begin(phone)
