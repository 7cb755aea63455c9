import json
import re

from playwright.sync_api import expect

from assistant.formats.carried import pack
from tests.pocket.browser.steps import ask, begin, download, finish_a_game, take_in
from tests.support.histories import backup
from tests.support.phone import Phone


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
    finish_a_game(phone)
    record = download(phone.open("/data"), "Backup of the group")
    phone.tap("Yes, I have it", within=".halt")
    at_home = Phone(browser, server).join_host()
    with at_home.context:
        expect(take_in(at_home, record)).to_contain_text("Games added: 1.")
        at_home.open("/").open_sheet("gatitos", ["Marta", "Ana"])
        at_home.fill_in([9, 0, 3, 1])
        from_server = download(at_home.open("/data"), "Backup of the group")
        for told in ("added: 1. Brought up to date: 0. Already here: 1.", "Already here: 2."):
            expect(take_in(phone, from_server)).to_contain_text(told)
        from_phone = ask(phone, "data/backup.json")[1].encode()
        expect(take_in(at_home, from_phone)).to_contain_text("Already here: 2.")
    assert json.loads(from_phone)["games"] == json.loads(from_server)["games"]


def test_a_box_is_taken_from_a_links_fragment(phone):
    code = pack("box", ["gatitos", {"total": 24}])
    phone.page.goto(f"{phone.host.url}?at=/scan#{code}")
    phone.started().tap("Play")
    expect(phone.open("/box/gatitos").control("Diners in the box")).to_contain_text("24")


def test_the_teach_and_a_past_game_need_no_server(phone):
    phone.open("/learn/gatitos?page=5").tap("Ana", within=".try")
    expect(phone.page.locator(".right")).to_be_visible()
    phone.open("/data").tap("Or paste a sheet")
    phone.page.locator("[name=pasted]").fill("Date,Ana,Luis\n14 Mar 2025,5,4")
    phone.press(phone.page.get_by_role("button", name="Import"))
    phone.tap("Carnuta", "Add 1 game")
    expect(phone.open("/stats/carnuta").page.locator("#standings li")).to_have_count(2)


def test_every_screen_that_a_link_leads_to_is_drawn_by_the_trimmed_python(playing):
    finish_a_game(playing)
    seen, found = set(), [playing.host.path]
    while found:
        seen.add(path := found.pop())
        status, page = ask(playing, path)
        assert status == 200, path
        links = set(re.findall(r'<a [^>]*href="(/[^"?#]*)"', page)) - {*seen, *found}
        found += [link for link in links if not re.search("/language/|licences", link)]
    assert len(seen) > 25
