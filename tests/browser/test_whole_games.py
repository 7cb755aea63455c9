import pytest
from playwright.sync_api import expect

from tests.support.tour.scoring import SUMS

FOCUSED_CONTROL = (
    "(at = document.activeElement.closest('a, button')) && (at.ariaLabel ?? at.innerText)"
)


def restart(phone):
    phone.server.kill()
    phone.server.start()
    expect(phone.page.locator("#net")).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False], ids=["script", "no-script"])
def test_carnuta_from_the_box_to_the_winner_across_a_restart(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts, reduced_motion="reduce").join_host()
    page = phone.page
    phone.seat("carnuta", ["Ana", "Luis", "Marta"])
    phone.tap(*["Done, next"] * 2, "Luis")
    page.reload()
    expect(page.locator(".stage")).to_contain_text("Luis takes the ancestor")
    phone.tap(*["Done, next"] * 4, "Start with Luis", "Follow each turn")

    # Marta plays two cards a turn, so her 11th comes in round 5, as the second player of three.
    bonuses = iter(["a lock", "a bonus token"] * 2)
    for round in range(1, 6):
        expect(phone.heading).to_have_text("Luis’s turn")
        phone.tap("End turn", "Played a card", "Played a card")
        if round > 1:
            expect(page.locator("#bonus")).to_contain_text(next(bonuses))
        if round < 5:
            phone.tap("End turn", "End turn")
        if round == 3:
            restart(phone)
    expect(page.locator("#ending")).to_contain_text("Marta has the 11th card")
    expect(page.locator(".player .count")).to_have_text(["1 card", "1 card", "11 cards"])
    expect(page.locator(".turns")).to_have_text(["2 turns left", "1 turn left", "2 turns left"])
    for turn, name in enumerate(["Marta", "Ana", "Luis", "Marta", "Ana"]):
        expect(phone.heading).to_have_text(f"{name}’s turn")
        expect(page.locator(".turn .tag")).to_have_count(int(turn >= 2))
        phone.tap("End turn")

    if scripts:
        phone.fill_in(SUMS)
    else:
        rows = [f"{sky}{n}" for sky in ("day", "night") for n in range(1, 5)]
        for index, typed in enumerate(SUMS):
            phone.cell(index // 8, rows[index % 8]).fill(typed)
        phone.tap("See who won")
    expect(phone.heading).to_have_text("Ana wins")
    expect(page.locator(".ranking .score")).to_have_text(["62", "62", "39"])
    expect(page.locator(".winner")).to_contain_text("Ana has 18 in Wave; Luis has 15 in Triangle")


def test_gatitos_in_spanish_from_the_box_to_the_winner_across_a_restart(new_phone):
    phone = new_phone(locale="es-MX").join_host()
    page = phone.page

    def win(name, points, side=None):
        phone.tap(
            name, f"un comensal de {points}", *([f"un complemento de {side}"] if side else [])
        )

    phone.seat("gatitos", ["Ana", "Luis", "Íñigo"])
    phone.tap("Hecho, siguiente", "Hecho, siguiente")
    phone.start("Luis")
    win("Luis", 5, side=2)
    phone.tap("Terminar turno", "Comensal de Luis, de 5", "Comensal robado por Íñigo")
    expect(page.locator(".seat .score")).to_have_text(["0", "2", "5"])
    restart(phone)
    win("Ana", 4, side=1)
    expect(phone.heading).to_have_text("Turno de Ana")
    phone.tap("Indicar cuántos", "1")
    win("Ana", 3)
    phone.tap("No, aún quedan más", "1", "Terminar turno")
    win("Luis", 7)
    phone.to_sheet()
    expect(phone.totals()).to_have_text(["8", "9", "5"])
    phone.tap("Ver quién gana")
    expect(phone.heading).to_have_text("Gana Luis")

    phone.tap("Corregir puntos")
    phone.cell(2, "sides").tap()
    phone.fill_in(["3+2"])
    expect(phone.heading).to_have_text("Gana Íñigo")
    phone.tap("Otra partida")
    expect(page.locator(".checklist")).to_contain_text("5 comensales en el centro")


def test_a_whole_game_works_by_keyboard_alone_and_is_announced(new_phone):
    phone = new_phone(has_touch=False, is_mobile=False).join_host()
    page, said = phone.page, phone.page.locator("#say")

    def activate(text):
        for _ in range(60):
            if page.evaluate(FOCUSED_CONTROL) in (text, f"{text[0]}\n{text}"):
                page.keyboard.press("Enter")
                return phone.settle()
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {text}")

    activate("Play")
    page.keyboard.type("Ana\nLuis\n\n")
    expect(phone.heading).to_have_text("Carnuta")
    for text in ("Skip the setup", "Ana"):
        activate(text)
    expect(phone.heading).to_be_focused()
    activate("Follow each turn")
    activate("End turn")
    expect(said).to_contain_text("Luis’s turn")
    expect(page.locator("#go")).to_be_focused()
    for _ in range(3):
        activate("Played a card")
    expect(page.get_by_role("alert")).to_contain_text("A turn is 2 actions")
    for text in ("Luis’s cards: 3", "11"):
        activate(text)
    expect(said).to_contain_text("Luis has the 11th card")
    for _ in range(3):
        activate("End turn")
    page.keyboard.type("1\n" * 8 + "2*2\n" * 8)
    expect(phone.heading).to_have_text("Luis wins")
    expect(phone.heading).to_be_focused()
    expect(said).to_contain_text("By 24 points")
