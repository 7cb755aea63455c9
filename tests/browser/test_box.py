"""The group's cards, where scripts could carry one piece's input into the next."""

from playwright.sync_api import expect


def test_adding_empties_the_form_for_the_next_and_forgetting_keeps_what_is_typed(phone):
    page = phone.open("/box/carnuta/card").page
    phone.tap("4", "Double card: it counts as two", "Save and add another")
    expect(page.locator("input:checked")).to_have_count(0)
    phone.tap("2", "Save")
    expect(page.locator("#known a")).to_have_text(["Circle, 2 points", "Circle ×2, 4 points"])

    number = phone.open("/box/gatitos/values").page.get_by_label("Another number")
    number.fill("43")
    phone.tap("Add")
    expect(number).to_have_value("")
    number.fill("4")
    phone.tap("Forget 43")
    number.press("Enter")
    expect(page.locator("#usual button")).to_have_text(["4"])
