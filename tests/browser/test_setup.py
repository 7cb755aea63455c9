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
