"""Nothing that is shown as saved is lost. These also hold static/pocket/worker/emscripten.js."""

import io
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from assistant.services.transfer import rescue
from scripts.benchmark.pocket import kill_in_mid_play
from tests.pocket.browser.steps import begin, download, turns_in
from tests.support import measures

# A killed browser leaves its writes with the system, so only watching shows a missing flush.
WATCH_THE_DISK = """() => {
  const { prototype } = FileSystemSyncAccessHandle;
  const { write, flush } = prototype;
  const { postMessage } = MessagePort.prototype;
  const unflushed = new Set();
  let writes = 0;
  globalThis.replies = [];
  prototype.write = function (...all) {
    writes++;
    unflushed.add(this);
    return write.apply(this, all);
  };
  prototype.flush = function () {
    flush.call(this);
    unflushed.delete(this);
  };
  MessagePort.prototype.postMessage = function (reply) {
    if (writes) replies.push(unflushed.size ? "not flushed" : "flushed");
    writes = 0;
    postMessage.call(this, reply);
  };
}"""


def use_indexed_db(phone):
    """As a browser that had no OPFS when the player began."""
    phone.page.goto(phone.host.url + "licences.txt")
    phone.page.evaluate(
        """async (name) => {
          const root = await navigator.storage.getDirectory();
          await root.removeEntry(name, { recursive: true });
          const opening = indexedDB.open(`/${name}`);
          await new Promise((resolve) => (opening.onsuccess = resolve));
          opening.result.close();
        }""",
        "sobremesa-" + quote(phone.host.path, safe=""),
    )


def test_a_move_is_flushed_before_it_is_answered_and_is_not_called_saved_otherwise(new_phone):
    playing = begin(new_phone())
    [worker] = playing.page.workers
    worker.evaluate(WATCH_THE_DISK)
    playing.tap("Played a card", "End turn")
    assert worker.evaluate("replies") == ["flushed", "flushed"]

    worker.evaluate("""() => {
      const { prototype } = FileSystemSyncAccessHandle;
      const { flush } = prototype;
      prototype.flush = () => { throw new DOMException("Broken", "InvalidStateError") };
      globalThis.mend = () => (prototype.flush = flush);
    }""")
    playing.tap("End turn")
    expect(playing.page.locator("#net")).to_contain_text("not letting Sobremesa save")
    expect(playing.heading).to_have_text("Luis’s turn")
    worker.evaluate("void mend()")
    expect(playing.heading).to_have_text("Marta’s turn")


def test_a_killed_browser_has_every_move_that_it_acknowledged(new_phone):
    phone = begin(new_phone())
    table = phone.table
    for seconds in (0.05, 0.4):
        phone, kill = kill_in_mid_play(
            phone.open(table), table, seconds, lambda p=phone: new_phone(again=p)
        )
        assert kill.stored >= kill.acknowledged > 1
        assert kill.is_sound


@pytest.mark.parametrize("storage", ["opfs", "indexed-db"])
def test_on_a_full_disk_the_entry_waits_and_then_lands_once(new_phone, storage):
    phone = new_phone()
    if storage == "indexed-db":
        use_indexed_db(phone)
    table = begin(phone).table
    # Chromium sets space aside for a file that is open, so the disk fills up between two visits.
    # The reload empties SQLite's log, which would have had room for more moves.
    phone.launch().context.close()
    phone = new_phone(again=phone)
    session = phone.context.new_cdp_session(phone.page)
    origin = f"http://127.0.0.1:{phone.host.port}"
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    phone.open(table).tap("End turn")
    expect(phone.page.locator("#net")).to_contain_text("This phone’s storage is full")
    expect(phone.page.locator("#waiting")).to_have_text("End turn")

    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(phone.page.locator("#waiting")).to_be_hidden()
    expect(phone.heading).to_have_text("Luis’s turn")
    phone.browser.kill()

    # It outlasts the browser, as a phone whose Python does not start can show.
    phone = new_phone(again=phone)
    phone.context.add_init_script("delete window.WebAssembly")
    phone.page.goto(phone.host.url)
    rescued = io.BytesIO(download(phone, "Save my games as a file", ".halt"))
    assert turns_in(rescue.as_backup(rescued).read()) == ["end_turn"]


def test_the_newest_tab_takes_over_and_the_older_can_take_the_game_back(new_phone):
    playing = begin(new_phone())
    first, table = playing.page, playing.table
    second = playing.new_tab()
    playing.open(table).tap("End turn")
    expect(first.get_by_role("dialog")).to_contain_text("Sobremesa is open in another tab")
    first.keyboard.press("Escape")
    first.get_by_role("button", name="Play here").click()
    expect(second.get_by_role("dialog")).to_contain_text("Sobremesa is open in another tab")
    playing.page = first
    expect(playing.started().heading).to_have_text("Luis’s turn")
    playing.tap("End turn")
    expect(playing.heading).to_have_text("Marta’s turn")


def test_copies_outlast_the_browser_and_are_restored_from_a_screen(new_phone):
    def restore(phone, copy):
        phone.open("/data").tap("Automatic copies")
        assert measures.axe_violations(phone.page) + measures.small_targets(phone.page) == []
        phone.tap(copy, "Restore this copy")
        expect(phone.notices).to_have_text("The copy is restored.")

    playing = begin(new_phone())
    restore(playing, "Start of the day · 0 games")
    expect(playing.control("Back to your game")).to_have_count(0)
    playing.browser.kill()
    phone = new_phone(again=playing)
    restore(phone, "Before restoring a copy · 1 game")
    phone.tap("Back to your game")
    expect(phone.heading).to_have_text("Ana’s turn")
