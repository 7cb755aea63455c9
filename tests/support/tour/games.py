"""A whole game of each kind."""

from collections.abc import Iterator, Sequence

from tests.support.phone import Phone
from tests.support.tour import learning, rules, scoring
from tests.support.tour.steps import act, follow, visit


def carnuta(phone: Phone, names: Sequence[str]) -> Iterator[str]:
    phone.open("/").seat("carnuta", names)
    yield from learning.carnuta_setup(phone)
    yield "carnuta-quiet"
    follow(phone, "/eleventh")
    yield "carnuta-eleventh"
    act(phone, "eleventh_card&seat=1", "end_turn")
    yield "carnuta-last-turns"
    yield from visit(phone, "carnuta", "turn")
    act(phone, "undo", "undo", "guide&level=teach", "play_card", "play_card", "play_card")
    yield "carnuta-teaching"
    phone.send("guide", level="follow")
    act(phone, "end_turn")
    follow(phone, "/played/1")
    yield "carnuta-played"
    act(phone, "fix_board&fix=1&seat=1&cards=5", "play_card")
    yield from visit(phone, "carnuta", "player/0", "token/0", "menu", "invite", "me", "log")
    for seat, cards in enumerate((9, 10, 7)):
        phone.send("fix_board", seat=seat, cards=cards)
    act(phone, "play_card", "end_turn", "play_card")
    yield "carnuta-ending"
    yield from visit(phone, "carnuta", "middle")
    yield from rules.from_a_table(phone)
    while phone.page.locator("#s-playing").count():
        act(phone, "end_turn")
    yield from scoring.carnuta(phone)


def gatitos(phone: Phone, names: Sequence[str]) -> Iterator[str]:
    phone.open("/new/gatitos")
    yield "players"
    phone.open("/").seat("gatitos", names)
    yield from learning.gatitos_setup(phone)
    yield "gatitos-quiet"
    act(phone, "guide&level=follow")
    for turn, (points, side) in enumerate(((5, 2), (4, None), (6, None), (3, 1))):
        phone.send("win_diner", seat=turn % len(names), points=points, side=side or "")
    phone.send("end_turn")
    phone.press(phone.page.locator("#seat1 label.diner").first)
    yield "gatitos-card"
    act(phone, "steal_diner&seat=0")
    follow(phone, "/left")
    yield "gatitos-left"
    act(phone, "count_diners&left=2")
    phone.pick(1)
    yield "gatitos-picked"
    _worth(phone, 2)
    yield "gatitos-play"
    yield from visit(phone, "gatitos", "players", "join/0")
    phone.send("guide", level="teach")
    yield "gatitos-teaching"
    yield from visit(phone, "gatitos", "middle")
    table = phone.table
    phone.open("/")
    yield "home"
    phone.open(table)
    phone.pick(1)
    _worth(phone, 3)
    yield from scoring.gatitos(phone)


def _worth(phone: Phone, points: int) -> None:
    phone.press(phone.page.locator(f'.for-diner [value="points={points}"]'))
