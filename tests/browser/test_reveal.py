"""The result is counted up once, on every phone that was at the table."""

from playwright.sync_api import expect

from tests.browser.tables import guest_of

NOTE_EACH_STEP = """() => {
  window.shown = [];
  new MutationObserver(() => {
    const leaders = [...document.querySelectorAll("#reveal .leads .name")];
    const step = document.querySelector("#reveal .now b")?.textContent;
    const now = `${step}: ${leaders.map((each) => each.textContent)}`;
    if (leaders.length && shown.at(-1) !== now) shown.push(now);
  }).observe(document.body, { subtree: true, attributes: true });
}"""


def test_the_lead_changes_hands_on_every_phone_once_and_a_tap_skips_it(new_phone):
    host = new_phone(reduced_motion="no-preference").join_host()
    host.seat("carnuta", ["Ana", "Luis"], just_score=True)
    calm = guest_of(host, new_phone)
    guest = new_phone(reduced_motion="no-preference").open(host.table + "/cards/1")
    guest.page.evaluate(NOTE_EACH_STEP)
    reveals = [phone.page.locator("#reveal") for phone in (host, guest, calm)]
    host.fill_in([9, 0, 0, 0, 2, 0, 0, 4, 5, 0, 0, 0, 10, 0, 0, 0])

    expect(reveals[0]).to_be_visible()
    expect(host.page.locator("#say")).to_contain_text("Luis wins")
    host.tap("Skip to the winner")
    expect(reveals[0]).to_be_hidden()
    expect(calm.heading).to_have_text("Luis wins")
    assert reveals[2].is_hidden()

    host.tap("Fix a score", "See who won")
    expect(host.heading).to_have_text("Luis wins")
    assert reveals[0].is_hidden()
    host.page.reload()
    assert reveals[0].is_hidden()
    host.tap("Home", "History", "Luis")
    expect(host.heading).to_have_text("Luis wins")
    assert reveals[0].is_hidden()

    expect(guest.heading).to_have_text("Luis wins")
    expect(reveals[1]).to_be_hidden(timeout=20_000)
    steps = ["Circle: Ana", "Cross: Luis", "Arch: Ana,Luis", "A tie!: Luis"]
    assert guest.page.evaluate("shown") == steps
