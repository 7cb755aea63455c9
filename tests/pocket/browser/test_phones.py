"""What real phones do. Each test says what of that it mocks in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.pocket.browser.steps import begin, download, finish_a_game, start_with, take_in
from tests.support import measures
from tests.support.pocket import PocketPhone

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {WEBKIT}"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT}"
SAFARI = f"{IPHONE} Version/18.3 Mobile/15E148 Safari/604.1"
ANDROID_APP = "Mozilla/5.0 (Linux; Android 14; wv) Chrome/130.0.0.0 Mobile Safari/537.36"

INSTALLED_IPAD = """
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
  navigator.standalone = true;
  navigator.wakeLock.request = () => Promise.reject(new DOMException("", "NotAllowedError"));
  delete Navigator.prototype.vibrate;
  navigator.audioSession = { type: "auto" };
  window.sounded = [];
  OscillatorNode.prototype.start = () => sounded.push(navigator.audioSession.type);
  OscillatorNode.prototype.stop = () => {};
"""
NOTE_THE_MODULES = """() => {
  const { Instance, Module, instantiate } = WebAssembly;
  globalThis.exported = [];
  const note = (module) => exported.push(...Module.exports(module).map(({ name }) => name));
  WebAssembly.instantiate = (module, ...rest) => (note(module), instantiate(module, ...rest));
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, [module, imports]) => (note(module), new Instance(module, imports)),
  });
}"""
# As in Chromium's list of the types that may be shared. `canShare` does not look at them.
ANDROIDS_SHARING = """(outcome) => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    const isAllowed = file.type === "text/plain" && file.name.endsWith(".txt");
    window.offered = { name: file.name, type: file.type, text: await file.text(), outcome };
    if (!isAllowed || outcome) throw new DOMException("", isAllowed ? outcome : "NotAllowedError");
  };
}"""


@pytest.fixture(scope="module")
def ipad(lasting_phone):
    """Mocked: iPadOS 18.3's installed app. It calls itself a Mac, `display-mode` is not
    `standalone`, the wake lock is refused, and it has `audioSession` but no `vibrate`."""
    phone = lasting_phone(user_agent=IPAD)
    with phone.context:
        phone.context.add_init_script(INSTALLED_IPAD)
        start_with(phone, NOTE_THE_MODULES)
        yield phone.started()
    assert phone.errors == []


def test_an_ipad_runs_no_wasm_gc(ipad):
    begin(ipad).tap("End turn")
    expect(ipad.heading).to_contain_text("Luis")
    # Emscripten wraps each JavaScript function in a module that exports "f".
    assert set(ipad.page.workers[0].evaluate("exported")) <= {"f"}


def test_an_installed_app_is_not_asked_to_install(ipad):
    offer = ipad.open("/").page.locator("#install-offer")
    expect(offer).to_be_attached()
    expect(offer).to_be_hidden()


def test_the_chime_sounds_through_the_mute_switch_and_then_lets_the_music_go_on(ipad):
    begin(ipad).tap("Table menu")
    ipad.page.locator("#chime").click()
    ipad.page.wait_for_function("() => sounded.length && navigator.audioSession.type === 'auto'")
    assert set(ipad.page.evaluate("sounded")) == {"playback"}


def test_a_backup_that_was_only_shown_does_not_count(ipad):
    """With no share sheet, an installed app shows the file's text."""
    finish_a_game(ipad)
    ipad.open("/data").tap("Backup of the group")
    ipad.tap("Back", within="dialog.file")
    ipad.tap("No, not yet", within=".halt")
    expect(ipad.open("/").open("/data").page.locator("#at-risk")).to_be_visible()


def test_a_backup_counts_once_it_has_left_an_android_phone_and_it_imports(phone):
    """Mocked: Android's share sheet, which is closed once and then used."""
    finish_a_game(phone)
    at_risk = phone.page.locator("#at-risk")
    phone.page.evaluate(ANDROIDS_SHARING, "AbortError")
    phone.open("/data").tap("Backup of the group")
    phone.page.wait_for_function("() => window.offered?.outcome === 'AbortError'")
    expect(phone.open("/").open("/data").page.locator("#at-risk")).to_be_visible()

    phone.page.evaluate(ANDROIDS_SHARING, None)
    phone.tap("Backup of the group")
    expect(at_risk).to_have_count(0)
    file = phone.page.evaluate("offered")
    assert len(json.loads(file["text"])["games"]) == 1
    told = take_in(phone, file["text"].encode(), file["name"], file["type"])
    expect(told).to_contain_text("Already here: 1")


def test_a_download_counts_only_when_the_player_says_that_they_have_it(phone):
    """Mocked: sharing is refused. The page cannot tell a download from one that was denied."""
    finish_a_game(phone)
    phone.page.evaluate(ANDROIDS_SHARING, "NotAllowedError")
    for answer, warnings in (("No, not yet", 1), ("Yes, I have it", 0)):
        download(phone.open("/data"), "Backup of the group")
        assert measures.axe_violations(phone.page) + measures.small_targets(phone.page) == []
        phone.tap(answer, within=".halt")
        expect(phone.page.locator("#at-risk")).to_have_count(warnings)
        expect(phone.open("/").open("/data").page.locator("#at-risk")).to_have_count(warnings)


@pytest.mark.parametrize(
    ("name", "megabytes", "told"),
    [("holiday.mp4", 30, "That is a video"), ("holiday.zip", 100, "The file is over 50 MB")],
)
def test_a_huge_file_is_refused_unread(phone, tmp_path, name, megabytes, told):
    """Mocked: a browser that lets the form go, whatever the field says of its file."""
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 1_000_000)
    phone.open("/data").page.locator("form[enctype]").evaluate("""(form) => {
      form.noValidate = true;
      form.reportValidity = () => true;
      const { arrayBuffer } = Request.prototype;
      window.posts = 0;
      Request.prototype.arrayBuffer = function () {
        posts += this.method === "POST";
        return arrayBuffer.call(this);
      };
      window.restore = () => void (Request.prototype.arrayBuffer = arrayBuffer);
    }""")
    phone.page.locator("[type=file]").set_input_files(tmp_path / name)
    phone.press(phone.page.locator("form[enctype] button"))
    expect(phone.notices).to_contain_text(told)
    assert phone.page.evaluate("restore(), posts") == 0


@pytest.mark.parametrize("agent", [ANDROID_APP, f"{IPHONE} Mobile/15E148"], ids=["android", "ios"])
def test_inside_another_app_the_link_is_ready_to_copy_before_any_download(browser, web, agent):
    """Mocked: the user agent."""
    allowed = ["clipboard-read", "clipboard-write"]
    phone = PocketPhone(browser, web.start(), user_agent=agent, permissions=allowed)
    with phone.context:
        phone.page.goto(web.url)
        phone.tap("Copy the link", within=".halt")
        expect(phone.control("Copied", ".halt")).to_be_visible()
        assert phone.page.evaluate("navigator.clipboard.readText()") == web.url
        assert web.path + "build.json" not in web.asked
        phone.tap("Play here anyway", within=".halt")
        expect(phone.page.get_by_role("progressbar")).to_be_visible()


def test_ios_16_4_is_told_to_update_before_it_can_crash(browser, web):
    """Mocked: the user agent."""
    phone = PocketPhone(browser, web.start(), user_agent=SAFARI.replace("18_3", "16_4"))
    with phone.context:
        phone.page.goto(web.url)
        expect(phone.page.get_by_role("dialog")).to_contain_text("iOS 16.6 or later")
        assert phone.page.workers == []


def test_an_iphone_is_told_how_to_install_until_it_hides_that(new_phone):
    """Mocked: Safari's user agent, and its lack of a prompt."""
    phone = new_phone(user_agent=SAFARI)
    phone.context.add_init_script("""
      navigator.standalone = false;
      addEventListener("beforeinstallprompt", (event) => event.stopImmediatePropagation());
    """)
    phone.page.goto(phone.host.url)
    offer = phone.page.locator("#install-offer")
    expect(offer.get_by_text("before your first game")).to_be_visible()
    expect(offer.get_by_role("button", name="Install")).to_be_hidden()
    phone.tap("Hide this")
    phone.page.reload()
    expect(offer).to_be_attached()
    expect(offer).to_be_hidden()
