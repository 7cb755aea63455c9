import json
import shutil

import pytest
from playwright.sync_api import expect

from scripts.pocket_build import libraries
from tests.support import measures
from tests.support.pocket import PATIENCE, PocketPhone
from tests.support.server import LAN_NAME


def test_a_first_visit_teaches_and_takes_names_while_a_cut_download_resumes(
    new_phone, web, site, tmp_path
):
    web.site, web.path = shutil.copytree(site, tmp_path / "site"), "/los juegos/año/"
    files = json.loads((site / "build.json").read_text())["files"]
    parts = [part["path"] for file in files for part in file["parts"]]
    # As a Wi-Fi's sign-in page would, from part of the way through.
    for part in parts[-20:]:
        (web.site / part).write_text("Sign in to go on")
    web.start()
    phone = new_phone(new=True, locale="es-ES")
    hosts = set()
    phone.context.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    phone.page.goto(web.url)
    status = phone.page.locator("#pocket-status")
    expect(phone.page.get_by_role("progressbar")).to_be_visible()
    expect(phone.control("Jugar")).to_be_visible()
    expect(status).to_contain_text("La descarga se ha cortado", timeout=PATIENCE)

    phone.press(phone.page.locator("a[href$='/learn/gatitos']"))
    phone.press(phone.page.locator(".dock #go"))
    expect(phone.page.locator("#page2")).to_be_visible()
    phone.tap("Reglas")
    expect(phone.page.locator(".aid")).to_be_visible()
    phone.press(phone.page.locator(".bar > a").first)
    expect(phone.page.locator("#page2")).to_be_visible()
    with phone.page.expect_event("load"):
        phone.tap("Reglas", "English")
    expect(phone.heading).to_have_text("Rules")

    phone.page.goto(f"{web.url}?at=/new/gatitos%3Fscore=1")
    names, nonce = phone.page.locator("[name=name]"), phone.page.locator("[name=nonce]")
    names.nth(0).fill("Ana")
    names.nth(1).fill("Íñigo")
    first_nonce = nonce.input_value()
    phone.lose_the_tab()
    phone.page.goto(f"{web.url}?at=/new/gatitos%3Fscore=1")
    expect(phone.page.locator("[name=name]").nth(1)).to_have_value("Íñigo")
    assert phone.page.locator("[name=nonce]").input_value() != first_nonce
    phone.page.locator(".dock .main").click()
    status = phone.page.locator("#pocket-status")
    expect(status).to_contain_text("The download has stopped")

    web.site, web.asked = site, []
    phone.started()
    assert {path for path in web.asked if "/parts/" in path} <= {web.path + p for p in parts[-20:]}
    expect(phone.page.locator(".screen[data-table]")).to_contain_text("Íñigo")
    expect(phone.page.locator(".screen")).to_contain_text("Diners")
    assert hosts == {f"127.0.0.1:{web.port}"}
    session = phone.context.new_cdp_session(phone.page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert json.loads(session.send("Page.getAppManifest")["data"])["start_url"] == "./"


@pytest.mark.parametrize(
    ("lack", "told"),
    [
        ("delete window.DecompressionStream", "This browser cannot run Sobremesa"),
        ("delete Navigator.prototype.serviceWorker", "This browser cannot keep your games"),
        (
            "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })",
            "This browser cannot keep your games",
        ),
    ],
)
def test_a_browser_that_will_not_do_is_told_so(browser, web, lack, told):
    phone = PocketPhone(browser, web.start())
    with phone.context:
        phone.context.add_init_script(lack)
        phone.page.goto(web.url)
        expect(phone.page.get_by_role("dialog")).to_contain_text(told)
        assert measures.axe_violations(phone.page) == []
    assert web.path + "build.json" not in web.asked


def test_plain_http_and_no_scripts_are_explained(browser, web):
    web.start()
    with browser.new_page() as page:
        page.goto(web.url.replace("127.0.0.1", LAN_NAME))
        expect(page.get_by_role("dialog")).to_contain_text("This address is not secure")
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(web.url)
        expect(page.get_by_text("activa JavaScript")).to_be_visible()


def test_the_browsers_own_prompt_is_one_tap_and_it_is_asked_once_to_keep_the_games(new_phone):
    """Mocked: the browser's offer to install, which a headless one never makes, and `persist`."""
    phone, calls = new_phone(), []
    phone.context.expose_function("called", lambda name: calls.append(name))
    phone.context.add_init_script(
        'navigator.storage.persist = () => called("persist").then(() => false)'
    )
    phone.launch().page.evaluate("""dispatchEvent(
      Object.assign(new Event("beforeinstallprompt"), { prompt: () => called("prompt") })
    )""")
    phone.tap("Install")
    phone.seat("carnuta", ["Ana", "Luis"])
    phone.start("Ana")
    phone.tap("End turn")
    assert calls == ["prompt", "persist"]


def test_the_site_has_the_licences_of_all_that_it_ships(new_phone):
    phone = new_phone()
    phone.page.goto(phone.host.url + "licences.txt")
    text = phone.page.inner_text("body")
    names = [f"{library.name} {library.version}" for library in libraries.needed()]
    for name in ("Sobremesa", "Pyodide", "Python", "Emscripten", "htmx", "lucide", *names):
        assert f"=\n{name}\n=" in text
    assert "Mozilla Public License" in text
