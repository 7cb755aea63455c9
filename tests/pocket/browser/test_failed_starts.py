"""No start is a dead end."""

import io
import json
import shutil
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from scripts.pocket_build import parts
from tests.pocket.browser.steps import (
    HOLD_THE_START,
    begin,
    download,
    start_with,
    turns_in,
    wait_until,
)
from tests.support import measures
from tests.support.pocket import PATIENCE

# With no content, it takes the file out of the cache.
SPOIL = """async ([ending, content]) => {
  const cache = await caches.open((await caches.keys())[0]);
  const request = (await cache.keys()).find(({ url }) => url.endsWith(ending));
  const { headers } = await cache.match(request);
  if (content) await cache.put(request, new Response(content, { headers }));
  else await cache.delete(request);
}"""
# It starts at once, and dies at every request.
DOOMED_WORKER = """window.Worker = class {
  terminate() {}
  postMessage(message, [port]) {
    if (message.hold) navigator.locks.request(message.hold, () => new Promise(() => {}));
    port.postMessage({ error: message.url && { name: "RangeError", message: "Out of memory" } });
  }
}"""
MENDED = "0123456789abcdef"


@pytest.fixture(scope="module")
def mended_site(site, tmp_path_factory):
    """The same files, published as another build."""
    folder = shutil.copytree(site, tmp_path_factory.mktemp("mended") / "site")
    listing = json.loads((folder / "build.json").read_text())
    shell = (folder / "index.html").read_bytes().replace(listing["id"].encode(), MENDED.encode())
    (folder / "index.html").write_bytes(shell)
    page = parts.write(folder, f"builds/{MENDED}.html", shell)
    listing = {"id": MENDED, "shell": page.path, "files": [*listing["files"], asdict(page)]}
    (folder / "build.json").write_text(json.dumps(listing))
    return folder


def spoil(phone, ending, content=None):
    phone.page.evaluate(SPOIL, [ending, content])
    phone.page.goto(phone.host.url)


def stopped(phone, heading="Sobremesa has stopped"):
    """Returns the details to copy."""
    dialog = phone.page.get_by_role("dialog", name=heading)
    expect(dialog.get_by_role("button", name="Try again")).to_be_visible(timeout=PATIENCE)
    return dialog.locator("[name=details]").input_value()


def test_with_wasm_that_does_not_load_the_games_are_saved_and_then_it_mends_itself(
    new_phone, web, host, sobremesa, tmp_path
):
    """Mocked: the cached wasm is overwritten."""
    phone = begin(new_phone(permissions=["clipboard-read", "clipboard-write"]))
    phone.tap("End turn")
    spoil(phone, ".wasm", "Not wasm")
    assert "CompileError" in stopped(phone)
    phone.tap("Technical details", "Copy the details", within=".halt")
    expect(phone.control("Copied", ".halt")).to_be_visible()
    assert phone.page.evaluate("navigator.clipboard.readText()") == stopped(phone)
    assert measures.axe_violations(phone.page) + measures.small_targets(phone.page) == []

    rescued = download(phone, "Save my games as a file", ".halt")
    assert sobremesa("import", rescued, "--data", tmp_path / "elsewhere").exit_code == 0
    assert turns_in(sobremesa("export", "--data", tmp_path / "elsewhere").stdout) == ["end_turn"]
    host.post("/data", {"file": (io.BytesIO(rescued), "sobremesa-rescue.txt")})
    assert len(host.get("/history").tables) == 1

    web.start()
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.started().heading).to_contain_text("Luis")


def test_whichever_cached_file_is_missing_or_damaged_trying_again_online_mends_it(new_phone, web):
    """Mocked: files are spoilt one after another, each of them needed earlier than the last."""
    phone = new_phone()
    phone.page.goto(web.url + "licences.txt")
    spoil(phone, "app.pack")
    assert "TypeError" in stopped(phone)
    spoil(phone, web.path, "<p>Half a page")
    assert "TypeError" in stopped(phone)
    spoil(phone, "worker/main.js")
    assert "The worker did not load" in stopped(phone)
    spoil(phone, "js/navigation.js", "export const half = (")
    assert "navigation.js" in stopped(phone)
    spoil(phone, "pocket/screens.js")
    again = phone.page.get_by_role("link", name="Try again")
    expect(again).to_be_visible()

    web.start()
    again.click()
    phone.started()
    files = json.loads((web.site / "build.json").read_text())["files"]
    [wasm] = [file for file in files if file["path"].endswith(".wasm")]
    assert web.path + wasm["parts"][0]["path"] not in web.asked
    phone.errors.clear()


def test_refused_storage_is_explained(new_phone):
    """Mocked: the private file system is refused, as in a private tab of Safari."""
    phone = new_phone()
    start_with(
        phone,
        """() => void (navigator.storage.getDirectory = async () => {
          throw new DOMException("Refused", "UnknownError") })""",
    )
    assert "Refused" in stopped(phone, "This browser cannot keep your games")


def test_a_slow_start_offers_a_way_out_and_still_finishes(new_phone):
    """Mocked: the page's clock, and a worker that is held back."""
    phone = new_phone()
    phone.context.add_init_script(HOLD_THE_START)
    phone.page.clock.install()
    with phone.page.expect_worker():
        phone.page.goto(phone.host.url)
    phone.page.clock.run_for(6_000)
    expect(phone.page.locator("#pocket-status")).to_have_text("Opening…")
    phone.page.clock.run_for(40_000)
    assert "No answer" in stopped(phone, "Sobremesa is taking a long time")
    phone.page.evaluate("release()")
    expect(phone.started().page.locator(".halt, #pocket-status p")).to_have_count(0)


@pytest.mark.parametrize("trouble", ["hangs", "crashes the tab"])
def test_a_mended_build_replaces_one_that_never_starts(new_phone, web, mended_site, trouble):
    """Mocked: Python never starts, and either the page's clock runs on or its process is killed."""
    phone = new_phone()
    phone.context.add_init_script(HOLD_THE_START)
    web.site = mended_site
    if trouble == "hangs":
        web.start()
        phone.page.clock.install()
        with phone.page.expect_worker():
            phone.page.goto(web.url)
        phone.page.clock.run_for(46_000)
    else:
        for _ in range(2):
            with phone.page.expect_worker():
                phone.page.goto(web.url)
            phone.lose_the_tab()
        phone.page.goto(web.url)
        assert "crashed" in stopped(phone)
        web.start()
        phone.page.evaluate("dispatchEvent(new Event('online'))")
    wait_until(lambda: MENDED in phone.page.locator("#build").text_content())
    wait_until(lambda: phone.page.workers or phone.page.wait_for_timeout(50))
    expect(phone.page.locator(".halt")).to_have_count(0)


def test_a_worker_that_keeps_dying_is_not_restarted_for_ever(new_phone):
    """Mocked: the whole worker."""
    phone = new_phone()
    phone.context.add_init_script(DOOMED_WORKER)
    phone.page.goto(phone.host.url)
    assert "Out of memory" in stopped(phone)
