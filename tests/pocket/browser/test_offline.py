import json
import re

from playwright.sync_api import expect

from assistant.formats import box_text
from assistant.games.gatitos.box import GatitosBox
from tests.pocket.browser.steps import begin
from tests.support import measures
from tests.support.histories import backup
from tests.support.phone import Phone

# The worker is told nothing until the test calls `release()`.
HOLD_THE_START = """
const post = Worker.prototype.postMessage;
const released = new Promise((resolve) => (window.release = resolve));
Worker.prototype.postMessage = function (...sent) { released.then(() => post.apply(this, sent)) };
"""


def take_in(phone, content):
    phone.open("/data")
    file = {"name": "games.json", "mimeType": "application/json", "buffer": content}
    phone.page.locator("[type=file]").set_input_files(file)
    phone.press(phone.page.locator("form[enctype] button"))
    return phone.page.locator("[data-say]")


def download(phone, label):
    with phone.page.expect_download() as started:
        phone.tap(label)
    return started.value.path().read_bytes()


def test_the_icon_opens_the_last_screen_and_takes_taps_before_python_has_started(new_phone):
    playing = begin(new_phone())
    playing.tap("End turn")
    # So the copy is the one that a start makes. The next test has one that typing has made.
    playing.launch()
    playing.context.add_init_script(HOLD_THE_START)
    playing.page.goto(playing.host.url)
    expect(playing.heading).to_have_text("Luis’s turn")
    playing.control("End turn").click()
    expect(playing.page.locator("#waiting")).to_have_text("End turn")
    expect(playing.page.locator("#net")).to_be_hidden()
    playing.page.evaluate("release()")
    expect(playing.started().heading).to_have_text("Marta’s turn")


def test_a_sheet_is_painted_with_the_cells_that_were_typed(new_phone):
    sheet = new_phone().launch()
    sheet.seat("carnuta", ["Ana", "Luis"], just_score=True)
    sheet.fill_in([7, "2x4"])
    kept = (
        "Object.values(localStorage).some((note) => note.includes('2×4') && note.includes('html'))"
    )
    sheet.page.wait_for_function(f"() => {kept}")
    sheet.context.add_init_script(HOLD_THE_START)
    sheet.page.reload()
    expect(sheet.totals().first).to_have_text("15")


def test_the_language_changes_in_place_and_lasts(new_phone):
    playing = begin(new_phone())
    playing.tap("Table menu")
    with playing.page.expect_event("load"):
        playing.control("Español").click()
    expect(playing.heading).to_have_text("Menú de la mesa")
    expect(playing.page.locator("html")).to_have_attribute("lang", "es")
    playing.started().page.go_back()
    expect(playing.heading).to_have_text("Turno de Ana")
    # As when one of the app's links is opened in a tab of its own.
    playing.page.goto(playing.host.url + "history")
    expect(playing.started().heading).to_have_text("Historial")


def test_rules_history_statistics_and_files_need_nothing_that_the_build_has_trimmed(new_phone):
    phone = new_phone(locale="es-AR", timezone_id="America/Argentina/Cordoba")
    text = json.dumps(backup(12), ensure_ascii=False)
    expect(take_in(phone, text.encode("utf-16"))).to_contain_text("12")
    expect(take_in(phone, text.encode("cp1252"))).to_contain_text("12")
    assert "Íñigo;" in download(phone, "español").decode("utf-8-sig")
    phone.open("/")
    phone.tap("Historial")
    expect(phone.page.locator("main")).to_contain_text("jul 2017")
    phone.tap("Inicio", "Estadísticas")
    expect(phone.page.locator("main")).to_contain_text("Abuela")
    phone.tap("Reglas")
    phone.page.locator("[name=q]").fill("empate")
    phone.page.keyboard.press("Enter")
    expect(phone.page).to_have_url(re.compile("empate"))
    expect(phone.page.locator("main")).to_contain_text("empat")


def test_games_go_to_a_server_and_back_and_a_repeat_doubles_nothing(phone, browser, server):
    phone.seat("gatitos", ["Ana", "Luis"], just_score=True)
    phone.fill_in([5, 0, 3, 1])
    phone.tap("Table menu")
    record = download(phone, "Download this game as a file")
    at_home = Phone(browser, server).join_host()
    with at_home.context:
        expect(take_in(at_home, record)).to_contain_text("Games added: 1.")
        at_home.open("/").seat("gatitos", ["Marta", "Ana"], just_score=True)
        at_home.fill_in([9, 0, 3, 1])
        from_server = download(at_home.open("/data"), "Backup of the group")
        for told in ("added: 1. Brought up to date: 0. Already here: 1.", "Already here: 2."):
            expect(take_in(phone, from_server)).to_contain_text(told)
        from_phone = download(phone, "Backup of the group")
        expect(take_in(at_home, from_phone)).to_contain_text("Already here: 2.")
    assert json.loads(from_phone)["games"] == json.loads(from_server)["games"]


def test_the_backup_offer_goes_only_when_the_file_has_been_shared(phone):
    phone.seat("gatitos", ["Ana", "Luis"], just_score=True)
    for _ in range(2):
        phone.fill_in([5, 0, 3, 1])
        phone.tap("Play again")
    phone.fill_in([5, 0, 3, 1])
    phone.tap("Home")
    assert measures.axe_violations(phone.page) + measures.small_targets(phone.page) == []
    phone.page.evaluate("""() => {
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => {
        window.offered = JSON.parse(await files[0].text()).games.length;
        if (!window.agrees) throw new DOMException("Closed", "AbortError");
      };
    }""")
    phone.tap("Back them up")
    phone.page.wait_for_function("() => window.offered === 3")
    phone.tap("History", "Home")
    phone.page.evaluate("window.agrees = true")
    phone.tap("Back them up")
    expect(phone.page.locator("#backup-offer")).to_have_count(0)
    expect(phone.launch().page.locator("#backup-offer")).to_have_count(0)


def test_a_box_is_taken_from_a_links_fragment(phone):
    text = box_text.write_text("gatitos", GatitosBox(total=24))
    phone.page.goto(f"{phone.host.url}?at=/box/gatitos/take#{text}")
    phone.started().tap("Add them")
    expect(phone.control("Diners in the box")).to_contain_text("24")


def test_the_teach_and_a_past_game_need_no_server(phone):
    phone.open("/learn/gatitos?page=5").tap("Ana", within=".try")
    expect(phone.page.locator(".right")).to_be_visible()
    phone.open("/data").tap("Or paste a sheet")
    phone.page.locator("[name=pasted]").fill("Date,Ana,Luis\n14 Mar 2025,5,4")
    phone.press(phone.page.get_by_role("button", name="Import"))
    phone.tap("Carnuta", "Add 1 game")
    expect(phone.open("/stats/carnuta").page.locator("#standings li")).to_have_count(2)
