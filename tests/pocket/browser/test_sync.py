"""Two pockets on one origin, and a real server on another."""

import json

from playwright.sync_api import expect

from tests.pocket.browser.steps import ask, begin, finish_a_game
from tests.support import measures
from tests.support.held import games_in
from tests.support.histories import backup
from tests.support.pocket import PATIENCE, StaticHost


def held(phone):
    return games_in(ask(phone, "data/backup.json")[1])


def shows(phone, selector, text):
    expect(phone.page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def is_fit(phone):
    return measures.axe_violations(phone.page) + measures.small_targets(phone.page) == []


def test_two_pockets_play_offline_reconnect_and_show_one_history(new_phone, server, sobremesa):
    link = f"http://127.0.0.1:{server.port}/g/{server.key}"
    ana, luis = new_phone(), new_phone()
    calls = []
    ana.context.on("request", lambda request: calls.append(request))
    # The server's own cookie, as if this browser had also played there.
    ana.page.goto(link)
    calls.clear()
    for phone in (ana, luis):
        assert is_fit(phone.open("/pocket/server"))
        phone.scan(link)
        assert is_fit(phone)
        phone.agree()
        phone.in_step()
    assert is_fit(luis)

    server.kill()
    finish_a_game(ana)
    luis.open("/").open_sheet("gatitos", ["Marta", "Pau"])
    luis.fill_in([9, 0, 3, 1])
    for phone in (ana, luis):
        shows(phone.open("/"), "#in-step", "1 game is not on the server yet.")
        shows(phone, "#in-step", "cannot be reached")
    assert is_fit(ana)

    luis.open("/history")
    server.start()
    for phone in (ana, luis):
        phone.page.evaluate("dispatchEvent(new Event('online'))")
    shows(ana, "main", "Marta")
    shows(luis, "main", "Ana")
    ana.in_step()
    on_server = json.loads(sobremesa("export", "--data", server.data).stdout)
    assert len(on_server["games"]) == 2
    assert held(ana) == held(luis) == games_in(json.dumps(on_server))

    begin(ana).tap("End turn")
    luis.open("/")
    shows(luis, ".resume", "Luis")
    luis.press(luis.page.locator(".resume"))
    expect(luis.heading).to_have_text("Luis’s turn")

    to_server = [call for call in calls if f":{server.port}/" in call.url]
    assert {call.url for call in to_server} == {f"http://127.0.0.1:{server.port}/sync"}
    assert "cookie" not in to_server[0].all_headers()
    assert not any(server.key in call.url for call in calls)
    assert server.key not in ana.page.url + ana.page.evaluate("JSON.stringify(localStorage)")


def test_nothing_is_stored_or_drawn_under_a_finger(new_phone, server, sobremesa):
    phone = new_phone()
    phone.scan(f"http://127.0.0.1:{server.port}/g/{server.key}")
    phone.agree()
    phone.in_step()
    phone.open("/history")
    # The page's time stands still, so the finger is down for as long as the test needs.
    phone.page.evaluate("""() => {
      const [now, wait] = [performance.now(), setTimeout];
      const post = fetch;
      window.pauses = 0;
      window.setTimeout = (then, time) => wait(then, time, (window.pauses += time === 100));
      window.fetch = async (...call) => {
        const reply = await post(...call);
        if (reply.status !== 200) return reply;
        performance.now = () => now;
        window.pauses = 0;
        dispatchEvent(new Event("pointerdown"));
        window.hasCome = true;
        return reply;
      };
    }""")
    sobremesa("import", backup(1), "--data", server.data)
    phone.page.wait_for_function("() => window.hasCome && window.pauses > 10", timeout=PATIENCE)
    assert held(phone) == []
    phone.page.evaluate("delete performance.now; dispatchEvent(new Event('pointerup'))")
    expect(phone.page.locator('main a[href*="/t/"]')).to_have_count(1, timeout=PATIENCE)


def test_home_keeps_still_but_for_its_count_until_all_has_come(new_phone, server, sobremesa):
    phone = new_phone()
    phone.scan(f"http://127.0.0.1:{server.port}/g/{server.key}")
    phone.agree()
    phone.in_step()
    phone.open("/").page.evaluate("""() => {
      window.seen = [];
      const note = () => seen.push([
        document.querySelector("#in-step").innerText, document.querySelectorAll(".resume").length,
      ]);
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
      // A finger holds sync back until the server has them all.
      dispatchEvent(new Event("pointerdown"));
    }""")
    sobremesa("import", backup(300), "--data", server.data)
    phone.page.evaluate("dispatchEvent(new Event('pointerup'))")
    expect(phone.page.locator(".resume").first).to_be_visible(timeout=PATIENCE)
    seen = phone.page.evaluate("seen")
    assert {cards for status, cards in seen if "still to come" in status} == {0}


def test_a_deletion_waits_for_the_finger_and_its_tap_lands_once_the_game_is_back(new_phone, server):
    here, there = new_phone(), new_phone()
    for phone in (here, there):
        phone.scan(f"http://127.0.0.1:{server.port}/g/{server.key}")
        phone.agree()
        phone.in_step()
    begin(here)
    there.open("/").page.locator(".resume").wait_for(timeout=PATIENCE)
    there.press(there.page.locator(".resume"))
    # Once the deletion is stored, a finger comes down before the screen can show it.
    here.page.evaluate("""() => {
      document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
        if (ctx.response.status === 404) dispatchEvent(new Event("pointerdown"));
        window.refusals = (window.refusals ?? 0) + (ctx.response.status === 404);
      }, { capture: true });
    }""")
    ask(there, there.table.removeprefix("/") + "/delete", method="POST")
    here.page.wait_for_function("() => window.refusals > 1", timeout=PATIENCE)
    expect(here.heading).to_have_text("Ana’s turn")
    here.control("End turn").click()
    expect(here.heading).to_have_text("This game has been deleted")
    there.open("/history/deleted").tap("Bring it back")
    expect(here.heading).to_have_text("Luis’s turn", timeout=PATIENCE)


def test_a_page_that_answers_for_the_server_is_reported(phone, tmp_path):
    with StaticHost(tmp_path, "/") as portal:
        phone.scan(f"{portal.url}g/{'a' * 32}")
        shows(phone, "main", "Wi-Fi sign-in page")
    assert is_fit(phone)
