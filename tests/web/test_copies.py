"""Merging as players meet it: the report, who is who, other versions, and a game from a friend."""

import io
import json

import pytest

from assistant.formats import carried
from tests.support.visitor import Visitor


def upload(visitor, backup, **fields):
    return visitor.post("/data", {"file": (io.BytesIO(backup.encode()), "backup.json"), **fields})


def backup_of(visitor):
    return visitor.get("/data/backup.json").html


def lines(visitor):
    return visitor.get("/history").texts(".scoreline")


@pytest.fixture
def friend(app):
    return Visitor(app)


def test_a_game_with_another_version_shows_both_and_one_tap_chooses(host, friend):
    ours = host.finished_game({"Ana": 10, "<b>Luis": 9})
    (theirs,) = upload(friend, backup_of(host)).tables
    host.write(ours, 1, "day1", "12", was="9")
    friend.write(theirs, 1, "day1", "8", was="9")
    report = upload(host, backup_of(friend))
    assert "Changed on both sides, so it has another version" in report.text
    for page in (report, host.get("/"), host.get("/history")):
        assert page.attributes(".offer", "href") == ["/history/versions"]
    assert [host.get("/history/versions").url] == host.get(ours).attributes(".offer", "href")
    page = host.get(ours + "/versions")
    shown = dict(zip(page.texts(".version dd"), page.texts(".version h2"), strict=True))
    assert (shown["12"].endswith("<b>Luis wins"), shown["8"].endswith("Ana wins")) == (True, True)
    chosen = host.post(ours + "/versions", page.form("[name=offered], [name=use]"))
    assert shown[page.texts(".version dd")[1]] == "The other version " + chosen.heading
    assert chosen.select(".offer") == host.get("/history").select(".offer") == []
    late = host.post(ours + "/versions", page.form("[name=offered]"))
    assert (late.url, "Another phone has just chosen" in late.text) == (ours + "/versions", True)
    assert host.get(ours + "/menu").links("Other versions of this game") == [ours + "/versions"]


@pytest.mark.parametrize(
    ("key", "about"),
    [
        ('carnuta/faces/{"ingredient":"day1","points":2}', "Carnuta · Circle, 2 points"),
        ("gatitos/sides/3", "Gatitos Glotones · Usual points of a side: 3"),
    ],
)
def test_a_card_that_one_copy_forgot_and_another_kept_is_one_tap_from_either(host, key, about):
    host.finished_game({"Ana": 10, "Beto": 9})
    both = [{"stamp": "0002a", "value": "true"}, {"stamp": "0002b", "value": ""}]
    upload(
        host,
        json.dumps(
            json.loads(backup_of(host)) | {"facts": [{"key": f"box/{key}", "versions": both}]}
        ),
    )
    game, field = key.split("/")[:2]
    before, page = json.loads(backup_of(host))["boxes"][game], host.get("/history/versions")
    assert page.texts("main h2") == [about]
    assert page.texts("main button") == ["Forget this card (in use)", "Remember this card"]
    (action,) = page.attributes("main form", "action")
    assert (
        host.post(action, {"choice": page.attributes("[name=choice]", "value")[1]}).url
        == "/history"
    )
    assert len(json.loads(backup_of(host))["boxes"][game][field]) == len(before.get(field, ())) + 1


def test_a_typed_total_tells_two_versions_apart(host, friend):
    ours = host.finished_game({"Ana": 10, "Luis": 9})
    (theirs,) = upload(friend, backup_of(host)).tables
    host.move(ours, "set_total", seat=1, points=50)
    friend.write(theirs, 1, "day1", "8", was="9")
    upload(host, backup_of(friend))
    page = host.get(ours + "/versions")
    assert ("Luis · Typed total", "50") in zip(page.texts("dt"), page.texts("dd"), strict=True)


def test_two_names_and_two_counts_of_a_box_are_each_one_tap_from_standing(host, friend, app):
    host.finished_game({"Ana": 10, "Beto": 9})
    upload(friend, backup_of(host))
    for visitor, name, total in ((host, "Alberto", 20), (friend, "Roberto", 24)):
        visitor.post(visitor.player_page("Beto"), {"name": name})
        box = {"format": 1, "kind": "box", "boxes": {"gatitos": {"total": total}}}
        upload(visitor, json.dumps(box))
    upload(host, backup_of(friend))
    page = host.get("/history/versions")
    assert sorted(text.split()[0] for text in page.texts("form button")) == [
        "20",
        "24",
        "Alberto",
        "Roberto",
    ]
    name, part = page.attributes("main form", "action")
    assert Visitor(app).post(name, {"name": "Roberto"}).url == "/history"
    assert host.post(name, {"name": "Roberto"}).texts("main h2") == page.texts("main h2")[1:]
    assert host.post(part, {"choice": '{"total": "24"}'}).url == "/history"
    assert json.loads(backup_of(host))["boxes"]["gatitos"] == {"total": 24}
    assert lines(host) == ["Ana 10 · Roberto 9"]


@pytest.mark.parametrize(("same", "name"), [(True, "Ana"), (False, "Ana (2)")])
def test_another_groups_ana_is_asked_about_before_anything_is_stored(host, friend, same, name):
    host.finished_game({"Ana": 10, "Luis": 9})
    friend.finished_game({"Ana": 3, "Eva": 2})
    page = upload(host, backup_of(friend))
    assert (page.texts("option"), len(lines(host))) == (["Our Ana", "Someone new"], 1)
    answer = {page.attributes("select", "name")[0]: page.attributes("option", "value")[not same]}
    host.post("/data", {**page.form("[name=held], [name=confirm]"), **answer})
    assert sorted(lines(host)) == sorted(["Ana 10 · Luis 9", f"{name} 3 · Eva 2"])


def test_an_erased_game_is_left_out_until_the_players_ask(host):
    table = host.finished_game({"Ana": 10, "Luis": 9})
    backup = backup_of(host)
    (erase,) = host.post(table + "/delete").links("Erase now")
    host.post(erase)
    page = upload(host, backup)
    assert ("Erased here, and left out" in page.text, lines(host)) == (True, [])
    upload(host, backup, **page.form("[name=bring_back]"))
    assert lines(host) == ["Ana 10 · Luis 9"]


def test_a_newer_backup_says_to_update_and_changes_nothing(host):
    host.finished_game({"Ana": 10, "Luis": 9})
    backup = backup_of(host)
    (notice,) = upload(host, backup.replace('"format":2', '"format":3')).notices
    assert ("update" in notice.lower(), backup_of(host)) == (True, backup)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("game/sobremesa-1", "{"),
        ("game/sobremesa-1", '{"kind":"other","steps":1}'),
        ("box/gatitos/total", "3000"),
        ("box/carnuta/names/8", '"x"'),
        ("box/carnuta/faces/[", "true"),
        ("box/chess/total", "5"),
        ("other/thing", ""),
    ],
)
def test_a_damaged_fact_is_named_and_nothing_is_imported(host, friend, key, value):
    friend.finished_game({"Ana": 10, "Luis": 9})
    fact = {"key": key, "versions": [{"stamp": "0", "value": value}]}
    page = upload(host, json.dumps(json.loads(backup_of(friend)) | {"facts": [fact]}))
    assert (page.status, "facts[0]" in page.notices[0], lines(host)) == (422, True, [])


def sent(visitor, table):
    return visitor.get(table + "/send").attributes("[data-code]", "data-code")[0]


def test_a_friend_sees_a_game_says_who_is_who_and_gets_a_later_fix(host, friend):
    table = host.finished_game({"Ana": 10, "Luis": 9, "Eva": 1})
    friend.finished_game({"Mamá": 2, "Luis": 1})
    link = sent(host, table)
    assert table[3:] not in json.dumps(carried.unpack(link).body)
    page = friend.post("/scan", {"code": link})
    assert (page.heading, page.scores, len(lines(friend))) == ("Ana wins", ["10", "9", "1"], 1)
    assert page.texts("[selected]") == ["Someone new", "Our Luis", "Someone new"]
    _, mama, _ = page.attributes("select:first-of-type option", "value")[:3]
    twice = dict.fromkeys(page.attributes("select", "name"), mama)
    assert friend.post("/scan/game", {"code": link, **twice}).status == 422
    who = dict(zip(twice, (mama, "", ""), strict=True))
    for _ in range(2):
        assert friend.post("/scan/game", {"code": link, **who}).heading == "Mamá wins"
    assert sorted(lines(friend)) == ["Mamá 10 · Luis (2) 9 · Eva 1", "Mamá 2 · Luis 1"]

    host.write(table, 1, "day1", "12", was="9")
    page = friend.post("/scan", {"code": sent(host, table)})
    assert (page.select("select"), page.texts(".main")) == ([], ["Bring it up to date"])
    for code in (page.field("code"), link):
        assert friend.post("/scan/game", {"code": code}).heading == "Luis (2) wins"
    assert len(lines(friend)) == 2
    page = friend.post("/scan", {"code": sent(host, host.finished_game({"Ana": 1, "Eva": 0}))})
    assert page.texts("[selected]") == ["Our Mamá"]


def name_ingredients(visitor, *names):
    box = {"names": [*names, *[""] * (8 - len(names))]}
    upload(visitor, json.dumps({"format": 1, "kind": "box", "boxes": {"carnuta": box}}))


@pytest.mark.parametrize("theirs", [(), ("Seta", "Miel"), ("Hoja", "Seta"), ("Hoja",)])
def test_a_friend_sees_a_games_points_under_the_ingredients_that_scored_them(host, friend, theirs):
    name_ingredients(host, "Seta")
    name_ingredients(friend, *theirs)
    page = friend.post(
        "/scan/game", {"code": sent(host, host.finished_game({"Ana": 13, "Luis": 2}))}
    )
    assert page.texts(".side-by-side tbody tr")[0] == "Seta 13 2"
    assert json.loads(backup_of(friend))["boxes"]["carnuta"]["names"][0] == [*theirs, "Seta"][0]
    in_first_column = (
        ",13," in friend.get("/data/results.csv").html.splitlines()[1].split(",1,1,")[1]
    )
    assert in_first_column == ("Hoja" not in theirs)


@pytest.mark.parametrize(
    "damage", [{"moves": 3}, {"gaps": [10**30]}, {"created": None}, {"format": 2}, {"people": [1]}]
)
def test_a_damaged_game_gets_a_message(host, friend, damage):
    body = carried.unpack(sent(host, host.finished_game({"Ana": 1, "Luis": 0}))).body
    for path in ("/scan", "/scan/game"):
        page = friend.post(path, {"code": carried.pack("game", body | damage)})
        assert (page.status, len(page.notices), lines(friend)) == (422, 1, [])


def test_a_box_file_with_other_ingredients_asks_which_is_which(host):
    for name in ("Trebol", "Miel"):
        box = {"names": [name, *[""] * 7], "faces": [{"ingredient": "day1", "points": len(name)}]}
        page = upload(host, json.dumps({"format": 1, "kind": "box", "boxes": {"carnuta": box}}))
    assert set(page.attributes("[name^=is-]", "name")) == {"is-day1"}


def test_forms_that_were_open_while_a_merge_renumbered_the_game_change_nothing(host, friend):
    ours = host.finished_game({"Ana": 10, "Luis": 9})
    (theirs,) = upload(friend, backup_of(host)).tables
    host.move(ours, "annotate", note="Rain")
    for place in ("Bar", "Café"):
        friend.move(theirs, "set_location", location=place)
    details, result = host.get(ours + "/details"), host.get(ours)
    upload(host, backup_of(friend))
    fields = details.form("main input:not([type=checkbox])") | {"minutes": "45"}
    refused = host.post(ours + "/details", fields)
    undone = host.move(ours, "undo", target=5, saw=result)
    assert refused.notices == undone.notices != []
    assert refused.field("minutes") == "45"
    assert ("Café" in host.get(ours).text, "Rain" in host.get(ours).text) == (True, True)
