"""A whole game of each kind."""

from collections.abc import Iterator, Sequence

from tests.support.phone import Phone
from tests.support.tour import learning, rules
from tests.support.tour.steps import act, back, follow, visit

SUMS = (
    *("12", "0", "9", "2x4+6", "6", "0", "18", "3"),
    *("8", "15", "0", "6", "4+8", "10", "4", "7"),
    *("4", "6", "0", "11", "8", "0", "10", "0"),
)
PICTURES = ("mushroom", "clover", "leaf", "feather", "egg", "skull", "droplet", "flame")
CARDS = (
    *("digit=2", "per=night1", "digit=3", "column=day3", "digit=1", "key=double", "digit=5"),
    *("per=day1", "per=night1", "add=salt", "column=night1", "digit=1", "key=double", "digit=3"),
    *("per=day3", "digit=6", "per=day1", "column=night2", "add=token", "digit=4"),
)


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
    yield from visit(phone, "carnuta", "middle")
    yield from rules.from_a_table(phone)
    while not phone.page.locator("#sheet").count():
        act(phone, "end_turn")
    yield from _carnuta_scoring(phone)


def _carnuta_scoring(phone: Phone) -> Iterator[str]:
    yield "carnuta-sheet-blank"
    table = phone.table
    act(phone, "set_option&option=by_cards&on=1")
    yield "carnuta-cards-empty"
    phone.press(phone.page.locator('a[href*="/ingredients"]'))
    for picture in PICTURES:
        phone.page.locator(f"[data-picture={picture}]").tap()
    yield "carnuta-ingredients"
    act(phone, "name_ingredients")
    phone.card_keys(*CARDS)
    act(phone, "cards_done")
    phone.card_keys(*CARDS[:-4])
    phone.settle()
    yield "carnuta-cards"
    yield from visit(phone, "carnuta", "salt/1", "card/1?n=0")
    phone.open(table + "/cards/1")
    act(phone, "set_option&option=by_cards&on=0")
    phone.cell(2, "day1").focus()
    phone.fill_in(SUMS[:3])
    phone.keys(SUMS[3])
    phone.settle()
    yield "carnuta-sheet"
    phone.next()
    phone.press(phone.page.locator("#result"))
    yield "carnuta-blanks"
    act(phone, "finish&repair")
    yield "carnuta-result"
    yield from visit(phone, "carnuta", "shown/0", "share", "print")


def gatitos(phone: Phone, names: Sequence[str]) -> Iterator[str]:
    phone.open("/new/gatitos")
    yield "players"
    phone.open("/").seat("gatitos", names)
    yield from learning.gatitos_setup(phone)
    yield "gatitos-first-turn"
    for turn, (points, side) in enumerate(((5, 2), (4, 0), (6, 0), (3, 1), (5, 0))):
        phone.pick(turn % len(names))
        act(phone, f"win_diner&points={points}", *[f"play_side&points={side}"] * bool(side))
        act(phone, "end_turn")
    phone.pick(0)
    yield "gatitos-picked"
    act(phone, "steal_diner&points=4")
    follow(phone, "/deck")
    yield "gatitos-deck"
    act(phone, "deck_empty&left=2")
    phone.pick(1)
    act(phone, "win_diner&points=2")
    yield "gatitos-play"
    yield from visit(phone, "gatitos", "player/0", "card/0?row=diners&n=0", "join/0", "move?n=4")
    yield from visit(phone, "gatitos", "match", "win", "steal", "middle")
    follow(phone, "/menu")
    act(phone, "set_option&ask=1&option=teaching")
    back(phone)
    yield "gatitos-teaching"
    table = phone.table
    phone.open("/")
    yield "home"
    phone.open(table)
    phone.pick(1)
    act(phone, "win_diner&points=3")
    yield "gatitos-sheet"
    act(phone, "finish")
    yield "gatitos-result"
    yield from visit(phone, "gatitos", "shown/0")
    yield from _passing_a_box_on(phone)


def _passing_a_box_on(phone: Phone) -> Iterator[str]:
    phone.open("/box/carnuta/give")
    yield "box-give"
    text = phone.page.input_value("#box-text")
    phone.open(f"/box/carnuta/take#{text}").page.wait_for_selector("#s-offer")
    yield "box-offer"
