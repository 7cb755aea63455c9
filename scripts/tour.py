"""A walk through every screen, for the screenshots and for the checks that each must pass.

It finds controls by their moves and links, so it works in either language.
"""

from collections.abc import Iterator, Sequence

from scripts.phone import Phone

NAMES = ("Ana", "Luis", "Marta")
SUMS = (
    *("12", "0", "9", "2x4+6", "6", "0", "18", "3"),
    *("8", "15", "0", "6", "4+8", "10", "4", "7"),
    *("4", "6", "0", "11", "8", "0", "10", "0"),
)
LABELS = {
    "en": ("Mushroom", "Dragon egg", "", "", "Skull"),
    "es": ("Seta", "Huevo de dragón", "", "", "Calavera"),
}


def act(phone: Phone, *moves: str) -> None:
    for move in moves:
        phone.press(phone.page.locator(f'[name=act][value*="do={move}"]:visible').last)


def follow(phone: Phone, *endings: str) -> None:
    for ending in endings:
        phone.press(phone.page.locator(f'a[href$="{ending}"]:visible').first)


def choose(phone: Phone, field: str, value: object) -> None:
    phone.press(phone.page.locator(f'input[name={field}][value="{value}"]').first)


def back(phone: Phone) -> None:
    phone.press(phone.page.locator(".bar a").first)


def tour(phone: Phone, names: Sequence[str] = NAMES) -> Iterator[str]:
    """Yields each screen's name while the phone shows it. It needs a browser with no group."""
    phone.open("/")
    yield "home-new"
    for path in ("/history", "/stats/carnuta", "/group", "/t/mistyped"):
        phone.open(path)
        yield "empty-" + path.split("/")[1]
    yield from _carnuta(phone, names[:4])
    yield from _gatitos(phone, names)
    yield from _group(phone)


def _visit(phone: Phone, prefix: str, *panels: str) -> Iterator[str]:
    table = phone.table
    for panel in panels:
        phone.open(f"{table}/{panel}")
        yield f"{prefix}-{panel.partition('/')[0].partition('?')[0]}"
    phone.open(table)


def _carnuta(phone: Phone, names: Sequence[str]) -> Iterator[str]:
    phone.open("/").seat("carnuta", names)
    for step in range(1, 14):
        if step == 7:
            act(phone, "pick_starter&seat=0")
        if step in (1, 4, 6, 7, 9, 11):
            yield f"carnuta-setup-{step}"
        phone.press(phone.page.locator("#go"))
    yield "carnuta-ready"
    act(phone, "start")
    yield "carnuta-first-turn"
    act(phone, "set_option&option=follow_turns")
    yield "carnuta-only-ending"
    yield from _visit(phone, "carnuta", "eleventh", "follow")
    act(phone, "undo", "play_card", "play_card", "play_card")
    yield "carnuta-refusal"
    act(phone, "end_turn", "play_card", *["end_turn"] * (len(names) - 1), "play_card")
    yield "carnuta-bonus"
    yield from _visit(phone, "carnuta", "token/0", "invite", "me", "players", "log", "move?n=18")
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
    phone.press(phone.page.locator('.bar a[href^="/rules"]'))
    yield "rules"
    phone.page.fill("#q", "sal")
    phone.page.wait_for_selector("h2.unseen", state="attached")
    yield "rules-search"
    back(phone)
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
    yield from _visit(phone, "carnuta", "share", "print")


def _gatitos(phone: Phone, names: Sequence[str]) -> Iterator[str]:
    phone.open("/new/gatitos")
    yield "players"
    phone.open("/").seat("gatitos", names)
    for step in (1, 2):
        yield f"gatitos-setup-{step}"
        phone.press(phone.page.locator("#go"))
    yield "gatitos-youngest"
    act(phone, "start&seat=0")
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
    yield from _visit(phone, "gatitos", "player/0", "card/0?row=diners&n=0", "join/0", "move?n=4")
    yield from _visit(phone, "gatitos", "match")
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


def _group(phone: Phone) -> Iterator[str]:
    for path in ("history", "stats/carnuta", "stats/gatitos", "box/carnuta", "box/gatitos", "data"):
        phone.open("/" + path)
        yield path.replace("/", "-")
    phone.open("/group")
    yield "group"
    phone.press(phone.page.locator('a[href^="/players/"]').first)
    yield "group-player"
    phone.join_host()
    yield "group-join"
