import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("scripts", [True, False], ids=["script", "no-script"])
def test_a_question_is_answered_in_view_on_a_small_phone(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts, viewport={"width": 360, "height": 560})
    page = phone.open("/learn/gatitos?page=5").page
    right, wrong = page.locator(".right"), page.locator(".wrong")
    expect(right).to_be_hidden()
    expect(wrong).to_be_hidden()
    phone.tap("Luis", within=".try")
    expect(wrong).to_be_visible()
    expect(wrong).to_be_in_viewport(ratio=0.9)
    phone.tap("Ana", within=".try")
    expect(right).to_be_visible()
    expect(wrong).to_be_hidden()
    phone.tap("Go on")
    expect(phone.heading).to_be_in_viewport()
    expect(page.locator(".try :checked")).to_have_count(0)


def test_the_checklist_fits_one_screen_and_a_name_starts_the_game(phone):
    phone.seat("carnuta", ["Ana", "Luis", "Marta"])
    phone.tap("Checklist", "8 bonus tokens")
    expect(phone.page.get_by_role("checkbox", checked=True)).to_have_text("8 bonus tokens")
    assert phone.page.locator("main").evaluate("main => main.scrollHeight <= main.clientHeight")
    phone.tap("Luis")
    expect(phone.heading).to_have_text("Luis’s turn")


def test_done_saves_a_typed_reserve_and_goes_on(phone):
    phone.seat("carnuta", ["Ana", "Luis"])
    phone.tap("Done, next", "Done, next", "Draw the ancestor", "Done, next", "Done, next")
    phone.page.locator("[name=runes]").fill("60")
    phone.tap("Done, next")
    expect(phone.page.locator(".bar")).to_contain_text("6 of 7")
    expect(
        phone.open("/box/carnuta/reserve?players=2").page.get_by_label("Runes for 2")
    ).to_have_value("60")
    expect(phone.page.locator(".feat")).to_contain_text("Check that number")


def test_back_leaves_the_teach_after_a_reload(phone):
    phone.seat("gatitos", ["Ana", "Luis"])
    phone.tap("Done, next", "Done, next", "Learn it in 3 minutes", "Go on", "Go on")
    phone.page.reload()
    phone.page.go_back()
    expect(phone.page.locator(".starters")).to_be_visible()


@pytest.mark.parametrize(("game", "pages"), [("carnuta", 7), ("gatitos", 6)])
@pytest.mark.parametrize("locale", ["en", "es"])
def test_each_page_of_a_teach_fits_a_small_phone(new_phone, locale, game, pages):
    phone = new_phone(locale=locale, viewport={"width": 360, "height": 560})
    for number in range(1, pages + 1):
        phone.open(f"/learn/{game}?page={number}")
        expect(phone.page.locator(".lesson")).to_be_in_viewport(ratio=1)
