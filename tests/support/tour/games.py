"""A whole game of each kind."""

from collections.abc import Iterator, Sequence

from tests.support.phone import Phone
from tests.support.tour import learning, rules, scoring
from tests.support.tour.steps import act, back, follow, visit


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
    yield from scoring.carnuta(phone)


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
    yield from scoring.gatitos(phone)
