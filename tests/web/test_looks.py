"""A player's colour and icon."""

from tests.support.visitor import Visitor


def colours(page):
    classes = page.attributes(".player", "class")
    return [next(c for c in each.split() if c[1:].isdigit()) for each in classes]


def playing(host, *names):
    table = host.playing("carnuta", *names)
    return table, host.get(table)


def test_players_differ_and_keep_their_colours_in_other_seats(host):
    ana, luis = colours(playing(host, "Ana", "Luis")[1])
    marta, *others = colours(playing(host, "Marta", "Luis", "Ana")[1])
    assert (others, len({ana, luis, marta})) == ([luis, ana], 3)


def test_it_is_changed_at_a_table_or_on_the_players_page(app, host):
    table, _ = playing(host, "Ana", "Luis")
    Visitor(app).post(f"{table}/look/0", {"colour": 6, "icon": "cat"})
    assert colours(host.get(table))[0] == "p6"
    (url, _) = host.get(host.player_page("Ana")).attributes(".portraits", "action")
    host.post(url, {"colour": 4, "icon": "cat"})
    assert colours(playing(host, "Luis", "Ana")[1])[1] == "p4"
    assert host.post(url, {"colour": 4, "icon": "../x"}).status == 400
    assert Visitor(app).post(url, {"colour": 1, "icon": "cat"}).status == 404


def test_two_players_at_a_table_never_look_the_same(host):
    table, _ = playing(host, "Ana", "Luis")
    host.post(f"{table}/look/0", {"colour": 6, "icon": "cat"})
    host.post(f"{table}/look/1", {"colour": 6, "icon": "dog"})
    assert host.get(f"{table}/player/1").attributes(".portraits [disabled]", "value") == ["cat"]
    host.post(f"{table}/look/1", {"colour": 6, "icon": "cat"})
    assert len(set(colours(host.get(table)))) == 2
