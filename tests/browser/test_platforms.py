"""What phones do differently from a desk: wake locks, home-screen apps, and kept drafts."""

import json

from playwright.sync_api import expect

from tests.support import measures

# As Safari's: given only straight after a tap, and taken back whenever the system likes.
WAKE_LOCK = """
let byHand = false;
addEventListener("click", () => ((byHand = true), setTimeout(() => (byHand = false))), true);
navigator.wakeLock = {
  async request() {
    if (!byHand) throw new DOMException("No gesture", "NotAllowedError");
    return (window.lock = { released: false, release() { this.released = true; } });
  },
};"""
AWAKE = "() => window.lock?.released === false"


def test_any_tap_in_a_game_or_its_rules_asks_for_the_wake_lock_again(new_phone):
    phone = new_phone()
    phone.context.add_init_script(WAKE_LOCK)
    phone.join_host().seat("gatitos", ["Ana", "Luis"])
    for tap in ("Skip the setup", "Rules"):
        phone.tap(tap)
        phone.page.evaluate("window.lock?.release()")
        phone.page.locator("h1").click()
        phone.page.wait_for_function(AWAKE)
    phone.tap("Back to the game", "Home")
    assert phone.page.evaluate(AWAKE) is False


def test_in_an_iphones_home_screen_app_a_file_opens_with_a_way_back(new_phone):
    phone = new_phone()
    phone.context.add_init_script("navigator.standalone = true")
    phone.join_host().open_sheet("gatitos", ["Íñigo", "Luis"])
    phone.fill_in([5, 0, 1, 0])
    dialog = phone.page.get_by_role("dialog")
    phone.tap("Share")
    phone.page.wait_for_selector("#picture[data-ready]")
    phone.tap("As a picture")
    expect(dialog.get_by_role("img")).to_have_js_property("naturalWidth", 1080)
    phone.tap("Back", within="dialog")
    phone.tap("As text")
    assert "1. Íñigo: 5" in dialog.get_by_role("textbox").input_value()
    phone.open("/data").page.wait_for_load_state("networkidle")
    phone.tap("Backup of the group")
    assert "Íñigo" in str(json.loads(dialog.get_by_role("textbox").input_value()))
    assert measures.axe_violations(phone.page) == []
    phone.tap("Back", within="dialog")
    expect(dialog).to_have_count(0)
    expect(phone.heading).to_have_text("Export and import")


def test_replacing_a_link_asks_first(phone):
    link = phone.open("/group").page.get_by_label("The group’s link")
    before = link.input_value()
    phone.tap("Replace this link")
    expect(phone.page.get_by_text("Every other phone leaves the group")).to_be_visible()
    assert link.input_value() == before
    phone.tap("Yes, replace it")
    expect(link).not_to_have_value(before)
    expect(phone.open(f"/g/{phone.server.key}").heading).to_have_text("Sobremesa")


def test_a_name_in_arabic_or_hebrew_leaves_the_history_in_order(phone):
    phone.open_sheet("gatitos", ["سارة", "עומר", "Ana"])
    phone.fill_in([30, 0, 20, 0, 10, 0])
    lefts = (
        phone.open("/history")
        .page.locator(".scoreline")
        .evaluate(
            """(line, words) => words.map((word) => {
          const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
          while (!texts.nextNode().data.includes(word));
          const [range, at] = [new Range(), texts.currentNode.data.indexOf(word)];
          range.setStart(texts.currentNode, at);
          range.setEnd(texts.currentNode, at + word.length);
          return range.getBoundingClientRect().left;
        })""",
            ["سارة", "30", "עומר", "20", "Ana", "10"],
        )
    )
    assert lefts == sorted(lefts)
