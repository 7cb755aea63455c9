from collections import Counter

from playwright.sync_api import expect

NAMES = ["Mushroom", "Leaf", "Feather", "Gem", "Dragon egg", "Skull", "Eye", "Flame"]
M, L, F, G, D, S, E, X = NAMES

# Made up for this test. A card is (ingredient, points, per, double); then salts, then tokens.
HANDS = {
    "Ana": (
        [(M, 2, [D], 0), (M, 3, [], 0), (D, 1, [], 1), (D, 4, [], 0), (L, 6, [M, D], 0),
         (L, 1, [L], 0), (S, 2, [], 1), (S, 5, [S, S], 0), (G, 3, [X], 0), (E, 2, [], 0)],
        [D], [X],
    ),
    "Luis": (
        [(M, 2, [D], 0), (F, 1, [], 1), (F, 1, [], 1), (G, 2, [F], 0), (X, 7, [F, G, X], 0),
         (X, 3, [], 0), (E, 1, [G], 1), (D, 4, [], 0), (L, 12, [], 0), (S, 2, [], 1)],
        [F, G], [D, G],
    ),
    "Marta": (
        [(E, 2, [], 0), (E, 1, [G], 1), (G, 3, [X], 0), (X, 3, [], 0), (X, 3, [], 0),
         (M, 3, [], 0), (L, 6, [M, D], 0), (L, 1, [L], 0), (F, 1, [], 1), (S, 5, [S, S], 0),
         (D, 1, [], 1)],
        [S, X], [M],
    ),
}  # fmt: skip


def total(cards, salts, tokens):
    """By laying the ingredients out and taking sets away, as one would at the table."""
    have = Counter(salts + tokens + [card[0] for card in cards for _ in range(1 + card[3])])
    points = 0
    for _, worth, per, _ in cards:
        left = have.copy()
        points += 0 if per else worth
        while per and left >= Counter(per):
            left -= Counter(per)
            points += worth
    return points


def face_label(points, per, double):
    text = f"{points} point{'s' * (points != 1)}"
    if len(per) == 1:
        text = f"{points} for each {per[0]}"
    elif per:
        parts = [f"{n} {name}" if n > 1 else name for name, n in Counter(per).items()]
        text = f"{points} for each set of {' + '.join(parts)}"
    return "double " * double + text


def enter(phone, card, known):
    """The number of taps that it took."""
    ingredient, points, per, double = card
    before, page = phone.taps, phone.page
    phone.tap(ingredient, within=".dock .tiles")
    if card in known:
        labels = [
            " ".join(text.split()) for text in page.locator(".faces button").all_text_contents()
        ]
        phone.press(page.locator(".faces button").nth(labels.index(face_label(*card[1:]))))
        return phone.taps - before
    if any(other[0] == ingredient for other in known):
        phone.tap("New card", within=".faces")
    if points > 9:
        phone.press(page.get_by_label("Another number"))
        page.keyboard.type(str(points))
    else:
        phone.tap(str(points), within="main")
    phone.tap(*dict.fromkeys(per), *["Double card"] * double, within="main")
    if len(set(per)) < len(per):
        phone.tap("The set repeats an ingredient")
        page.get_by_label("And one more").first.select_option(label=per[0])
    phone.tap("Add the card")
    known.append(card)
    return phone.taps - before


def score_all(phone, known):
    taps = []
    for name, (cards, salts, tokens) in HANDS.items():
        phone.tap(name, within="thead")
        if not known:
            for index, ingredient in enumerate(NAMES):
                phone.page.fill(f'[name="names.{index}"]', ingredient)
            phone.tap("Save the names")
        taps += [(card, enter(phone, card, known)) for card in cards]
        for button, ingredients in (("Salt", salts), ("Bonus token", tokens)):
            for ingredient in ingredients:
                phone.tap(button, ingredient, within=".dock")
        if name == "Ana":
            potion = phone.page.locator(".potion")
            expect(potion).to_contain_text("2 for each Dragon egg × 4 = 8")
            expect(potion).to_contain_text("1 card + 1 double + 1 salt")
        phone.tap("That’s all my cards")
    expect(phone.totals()).to_have_text([str(total(*hand)) for hand in HANDS.values()])
    phone.tap("Result")
    expect(phone.heading).to_have_text(f"{max(HANDS, key=lambda n: total(*HANDS[n]))} wins")
    return taps


def test_three_players_are_scored_from_their_cards_and_a_rematch_is_two_taps_a_card(phone):
    assert [len(cards + salts) for cards, salts, _ in HANDS.values()] == [11, 12, 13]
    known = []
    phone.seat("carnuta", list(HANDS), just_score=True)
    assert max(taps for card, taps in score_all(phone, known) if len(card[2]) < 2) <= 6
    phone.tap("Play again")
    assert {taps for _, taps in score_all(phone, known)} == {2}


def test_cards_can_be_edited_and_a_typed_cell_overrides_them_until_it_is_cleared(phone):
    page = phone.page
    phone.seat("carnuta", ["Ana", "Luis"], just_score=True)
    phone.tap("Ana", "Not now", "Day 1", "2", "Day 2", "Add the card", "Day 2", "3", "Add the card")
    expect(page.locator(".so-far .score")).to_have_text("5")
    phone.tap("3 points", "Double card", "Save")
    expect(page.locator(".so-far .score")).to_have_text("7")
    phone.tap("That’s all my cards")
    phone.cell(0, "day1").tap()
    phone.keys("9")
    expect(phone.totals()).to_have_text(["12", "0"])
    struck_out = "mark => getComputedStyle(mark, '::after').content"
    assert page.locator(".over").evaluate(struck_out) == '"4"'
    phone.keys("⌫")
    expect(phone.totals()).to_have_text(["7", "0"])
    phone.tap("Ana", "3 points", "Remove this card")
    expect(page.locator(".so-far .score")).to_have_text("0")
