"""A whole game of each kind."""

from collections.abc import Iterator, Sequence

from scripts.phone import Phone
from scripts.tour import learning, rules
from scripts.tour.steps import act, back, choose, follow, visit

SUMS = (
    *("12", "0", "9", "2x4+6", "6", "0", "18", "3"),
    *("8", "15", "0", "6", "4+8", "10", "4", "7"),
    *("4", "6", "0", "11", "8", "0", "10", "0"),
)
LABELS = {
    "en": ("Mushroom", "Dragon egg", "", "", "Skull"),
    "es": ("Seta", "Huevo de dragón", "", "", "Calavera"),
}


def carnuta(phone: Phone, names: Sequence[str]) -> Iterator[str]:
    phone.open("/").seat("carnuta", names)
    yield from learning.carnuta_setup(phone)
    yield "carnuta-first-turn"
    act(phone, "set_option&option=follow_turns")
    yield "carnuta-only-ending"
    yield from visit(phone, "carnuta", "eleventh", "follow")
    act(phone, "undo", "play_card", "play_card", "play_card")
    yield "carnuta-refusal"
    act(phone, "end_turn", "play_card", *["end_turn"] * (len(names) - 1), "play_card")
    yield "carnuta-bonus"
    yield from visit(phone, "carnuta", "token/0", "invite", "me", "players", "log", "move?n=18")
    follow(phone, "/menu")
    yield "carnuta-menu"
    act(phone, "set_option&ask=1&option=teaching")
    back(phone)
    yield "carnuta-teaching"
    act(phone, "undo", "open_lock")
    follow(phone, "/player/0")
    yield "carnuta-player"
    follow(phone, "/match")
    yield "carnuta-match"
    for counts in ((11, 10, 8), (9, 10, 8)):
        for seat, cards in enumerate(counts):
            phone.page.select_option(f'[name="cards.0{seat}"]', str(cards))
        phone.press(phone.page.locator(".dock .main"))
        if counts[0] == 11:
            yield "carnuta-question"
    act(phone, "end_turn", "play_card", "end_turn")
    yield "carnuta-ending"
    yield from rules.from_a_table(phone)
    while not phone.page.locator("#sheet").count():
        act(phone, "end_turn")
    yield from _carnuta_scoring(phone, len(names))


def _carnuta_scoring(phone: Phone, players: int) -> Iterator[str]:
    yield "carnuta-sheet-blank"
    follow(phone, "/cards/1")
    language = phone.page.locator("html").get_attribute("lang") or "en"
    for index, label in enumerate(LABELS[language]):
        phone.page.fill(f'[name="names.{index}"]', label)
    yield "carnuta-ingredients"
    act(phone, "name_ingredients")
    yield "carnuta-cards-empty"
    for row, points, per in (("day1", 2, "day2"), ("day2", 3, ""), ("night1", 6, "day1")):
        phone.press(phone.page.locator(f"#pick-{row}"))
        choose(phone, "points", points)
        if per:
            choose(phone, "per", per)
        if row == "day1":
            yield "carnuta-new-card"
        act(phone, "add_card")
    follow(phone, "/salt/1")
    yield "carnuta-salt"
    act(phone, "add_salt&seat=1&ingredient=day2")
    phone.press(phone.page.locator("#pick-day2"))
    yield "carnuta-cards"
    act(phone, *["retract"] * 4)
    back(phone)
    phone.cell(0, "day1").focus()
    phone.fill_in(SUMS[:12])
    phone.keys(SUMS[12])
    phone.settle()
    yield "carnuta-sheet"
    phone.next()
    phone.press(phone.page.locator("#result"))
    yield "carnuta-blanks"
    phone.cell(1, "night2").focus()
    phone.fill_in([*SUMS[13:], *[1] * 8 * (players - 3)])
    yield "carnuta-result"
    yield from visit(phone, "carnuta", "share", "print")


def gatitos(phone: Phone, names: Sequence[str]) -> Iterator[str]:
    phone.open("/new/gatitos")
    yield "players"
    phone.open("/").seat("gatitos", names)
    yield from learning.gatitos_setup(phone)
    yield "gatitos-first-turn"
    for points, side in ((5, 2), (4, ""), (6, ""), (3, 1), (2, "")):
        follow(phone, "/win")
        choose(phone, "points", points)
        if points == 3:
            yield "gatitos-win"
        act(phone, f"win_diner&side={side}&", "end_turn")
    follow(phone, "/steal")
    yield "gatitos-steal"
    act(phone, "steal_diner&points")
    follow(phone, "/deck")
    yield "gatitos-deck"
    act(phone, "deck_empty&left=1")
    yield "gatitos-play"
    yield from visit(phone, "gatitos", "player/0", "card/0?row=diners&n=0", "join/0", "move?n=4")
    yield from visit(phone, "gatitos", "match")
    follow(phone, "/menu")
    act(phone, "set_option&ask=1&option=teaching")
    back(phone)
    yield "gatitos-teaching"
    table = phone.table
    phone.open("/")
    yield "home"
    phone.open(table + "/win")
    choose(phone, "points", 3)
    act(phone, "win_diner&side=&")
    yield "gatitos-sheet"
    act(phone, "finish")
    yield "gatitos-result"
