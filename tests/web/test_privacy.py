import pytest

from assistant.services.group import groups
from assistant.services.transfer import exports
from tests.support.outcomes import store_order
from tests.support.visitor import Visitor
from tests.web.policy import inline_or_foreign
from tests.web.routes import every_route

# Enough for any form to do its work, if it were allowed to.
FORMS = [
    {"name": ["Intruder", "Other"], "merge": 1, "bring": 1, "seat": 0},
    {"act": "do=note_reserve&players=2&runes=5"},
    {"act": "do=note_total&total=30"},
]


@pytest.fixture
def group(host, library):
    """A group with things to hide, and one table whose link a guest may hold."""
    private = host.finished_game({"Secreta": 77, "Ana": 5})
    host.move(private, "annotate", note="Confidencial")
    binned = host.finished_game({"Borrada": 1, "Ana": 2})
    uid = library.table(binned[3:]).row.uid
    host.post(binned + "/delete")
    for _ in range(3):
        store_order(library, "Secreta", "Ana")
    shared = host.finished_game({"Ana": 80, "Luis": 3})
    secrets = ["Secreta", "Confidencial", "Borrada", private[3:], groups.host(library).key]
    return shared, uid, secrets


def snapshot(library):
    group = groups.host(library)
    keys = library.store.db.execute("SELECT key FROM tables WHERE group_id = ?", [group.id])
    return group, keys.fetchall(), "".join(exports.backup(library, group.id))


@pytest.mark.parametrize("holds_link", [False, True], ids=["stranger", "guest"])
def test_an_outsider_neither_reads_nor_changes_the_rest_of_the_group(
    app, library, group, holds_link
):
    shared, uid, secrets = group
    before, visitor = snapshot(library), Visitor(app)
    for method, path in every_route(app, key=shared[3:] if holds_link else "0" * 32, uid=uid):
        for form in FORMS if method == "POST" else [None]:
            page = visitor.post(path, form) if form else visitor.get(path + "?player=1")
            assert page.status < 500
            hidden = secrets if holds_link else [*secrets, "Luis", shared]
            assert [secret for secret in hidden if secret in page.html] == [], path
    assert snapshot(library) == before


def test_a_screen_drawn_for_one_phone_gives_another_nothing_of_its_own(app, host, group):
    polling = {"HX-Request": "true", "X-Seen": "0.0"}
    assert "Group record" in host.get(group[0], headers=polling).text
    first, second, spanish = Visitor(app), Visitor(app), Visitor(app, "es")
    pages = [guest.get(group[0], headers=polling) for guest in (first, second, spanish)]
    assert [page.heading for page in pages] == ["Ana wins", "Ana wins", "Gana Ana"]
    assert "Group record" not in pages[1].text
    assert pages[0].field("csrf_token") not in pages[1].html
    assert second.post(group[0], {"csrf_token": pages[1].field("csrf_token")}).status == 200


def test_a_cookie_that_was_tampered_with_opens_no_group(host, group):
    assert "Secreta" in host.get("/history").text
    payload, _, signature = host.client.get_cookie("sobremesa").value.rpartition(".")
    host.client.set_cookie("sobremesa", f"{payload}.{signature[::-1]}")
    assert "Secreta" not in host.get("/history").text


def test_a_get_changes_no_game(app, host, library, group):
    shared, uid, _ = group
    before = snapshot(library)
    for _, path in every_route(app, key=shared[3:], uid=uid):
        host.get(f"{path}?act=do%3Dundo%26target%3D4&do=undo&target=4&csrf_token={host.token}")
    assert snapshot(library) == before


def test_every_write_needs_the_token(app, host, group):
    shared, uid, _ = group
    posts = [path for method, path in every_route(app, key=shared[3:], uid=uid) if method == "POST"]
    assert {host.post(path, {"csrf_token": "forged"}).status for path in posts} == {400}


def test_another_sites_form_cannot_even_replace_the_cookie(app, group):
    response = app.test_client().post(group[0], headers={"Origin": "http://elsewhere.test"})
    assert (response.status_code, response.headers.get("Set-Cookie")) == (400, None)


@pytest.mark.parametrize(
    "around",
    [
        "{}",
        "<template>{}</template>",
        "<template><template>{}</template></template>",
        "<svg><g>{}</g></svg>",
    ],
)
@pytest.mark.parametrize(
    "tag", ["<style></style>", "<script></script>", "<a onclick=x></a>", "<img src=//a.test>"]
)
def test_the_check_notices_what_the_policy_would_block(around, tag):
    assert len(inline_or_foreign(around.format(tag))) == 1


def test_every_page_has_a_strict_policy_and_nothing_inline_or_foreign(app, host, group):
    for _, path in every_route(app, key=group[0][3:]):
        page = host.get(path)
        policy = page.response.headers["Content-Security-Policy"]
        assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)
        assert page.response.headers["Referrer-Policy"] == "same-origin"
        if page.response.mimetype in ("text/html", "image/svg+xml"):
            assert inline_or_foreign(page.html) == [], path


def test_a_replaced_table_link_stops_working_and_the_game_goes_on(app, host, group):
    new = host.post(group[0] + "/relink").url.removesuffix("/invite")
    assert Visitor(app).get(group[0]).status == 404
    assert Visitor(app).get(new).heading == "Ana wins"


def test_a_replaced_group_link_signs_the_other_phones_out(app, host, library, group):
    other, old = Visitor(app).join_host(), groups.host(library).key
    host.post("/group/relink")
    assert other.get(f"/g/{old}").status == 404
    assert "Secreta" not in other.get("/history").text
    assert "Secreta" in host.get("/history").text


def test_a_browser_without_a_key_is_told_how_to_join_and_can_bring_its_games(app, host, library):
    visitor = Visitor(app)
    assert "Scan your group’s QR code" in visitor.get("/").text
    table = visitor.finished_game({"Zoe": 4, "Pau": 2})
    link = f"/g/{groups.host(library).key}"
    assert visitor.post("/scan", {"code": f" http://x{link} "}).links("Join") == [link]
    assert visitor.get(link).heading == "Join this group?"
    visitor.post(link, {"bring": 1})
    assert host.get("/history").tables == [table]
    assert "Zoe 1 of 1" in visitor.get("/stats/carnuta").text
    assert visitor.get("/manifest.json").response.json["start_url"] == link


@pytest.mark.parametrize("back", ["//evil.test", "https://evil.test", "/\\evil.test", "/\t/x"])
def test_a_way_back_never_leaves_the_site(host, back):
    response = host.client.get("/language/es", query_string={"back": back})
    assert response.headers["Location"] == "/"


def test_only_a_member_may_respell_even_inside_a_correction(app, host, group):
    guest, name = Visitor(app), {"seat": 0, "name": "Intruder"}
    for do, more in (("respell", {}), ("insert", {"target": 1, "move": "respell"})):
        page = guest.move(group[0], do, **name, **more)
        assert (page.heading, "this phone is a guest" in page.notices[0]) == ("Ana wins", True)
    assert host.move(group[0], "respell", seat=0, name="Anita").heading == "Anita wins"


def test_a_home_screen_icon_outlives_its_link_only_on_a_phone_that_is_in_the_group(
    app, host, group
):
    icon, other = host.get("/manifest.json").response.json["start_url"], Visitor(app).join_host()
    host.post("/group/relink")
    assert ("Secreta" in host.get(icon).text, other.get(icon).status) == (True, 404)
    assert "Secreta" in other.join_host().get(icon).text
    assert host.get("/g/" + "0" * 32).status == 404
