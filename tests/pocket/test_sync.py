"""Pockets and a server keep in step, through whatever the way between them does."""

import json
import random
import re
import shutil

import pytest

from assistant import stepwise
from assistant.games.moves import Annotate
from assistant.services.group import erasing, groups
from assistant.services.sync import parcels, phone
from assistant.services.sync.parcels import unpack
from assistant.services.table.submissions import NO_SUBMISSION
from assistant.services.transfer import exports, imports
from assistant.store import database, tables
from assistant.store.copies import make_copy
from assistant.web.app import create_app
from assistant.web.settings import Settings
from tests.support.held import games_in
from tests.support.histories import backup
from tests.support.sampling import sample
from tests.support.sync import ROOT, Pocket, carry, link_to
from tests.support.visitor import Visitor

IN_STEP = re.compile(r"Last in step: today, \d\d:\d\d The server has all your games\.")


@pytest.fixture(autouse=True)
def _a_transaction_for_each_game(monkeypatch):
    """So that a kill can fall anywhere, and the server never rests between two."""
    monkeypatch.setattr(database, "TURN_SECONDS", 0)
    monkeypatch.setattr(database, "REST_SECONDS", 0)


@pytest.fixture
def new_pocket(tmp_path):
    opened = []

    def make():
        opened.append(Pocket(tmp_path / f"pocket-{len(opened)}"))
        return opened[-1]

    yield make
    for each in opened:
        each.close()


@pytest.fixture
def pocket(new_pocket):
    return new_pocket()


@pytest.fixture
def linked(pocket, app):
    pocket.finish()
    pocket.link(app)
    return pocket


def fill(library, games, seed=1):
    contents = unpack(json.dumps(backup(games, seed)).encode())
    imports.take_in(library, groups.host(library).id, contents)


def tables_of(library):
    ids = tables.ids_of_group(library.store.db, groups.host(library).id)
    return [library.load(tables.by_id(library.store.db, each)) for each in ids]


def held(library):
    return games_in("".join(exports.backup(library, groups.host(library).id)))


def test_nothing_leaves_a_phone_until_the_player_has_seen_and_agreed(pocket, app, host, library):
    pocket.finished_game({"Pau": 5, "<b>Rosa</b>": 3})
    assert pocket.errand() is None
    for _ in range(2):
        host.finished_game({"Marta": 9, "<i>Eva</i>": 1})
    asking = pocket.post("/scan", {"code": link_to(app)})
    assert "Asking games.example.test…" in asking.text
    [(sent, _)] = pocket.sync(app)
    assert sent == b""
    offer = pocket.get("/pocket/link")
    there, here = offer.texts("section.card")
    assert all(part in there for part in ("games.example.test", "2 games", "<i>Eva</i>", "Marta"))
    assert all(part in here for part in ("1 game", "Pau"))
    assert (pocket.errand(), pocket.games, len(held(library))) == (None, 1, 2)

    pocket.agree(offer)
    pocket.sync(app)
    assert len(held(library)) == 3
    assert held(pocket.library) == held(library)
    assert IN_STEP.fullmatch(pocket.status)


def test_agreeing_is_to_the_server_that_was_shown(pocket, app, library):
    shown = pocket.scan(app)
    pocket.scan(app, f"{ROOT}/g/{groups.create(library).key}")
    pocket.agree(shown)
    assert (pocket.status, pocket.errand()) == ("", None)


@pytest.mark.parametrize(("are_the_same", "people"), [(True, 3), (False, 4)])
def test_two_anas_are_asked_about_once(pocket, app, host, are_the_same, people):
    pocket.finished_game({"Ana": 5, "Pau": 3})
    host.finished_game({"Ana": 1, "Marta": 2})
    offer = pocket.scan(app)
    assert "Ana" in offer.texts("#agree")[0]
    pocket.agree(offer, are_the_same=are_the_same)
    pocket.sync(app)
    here, there = (each.get("/group").texts('a[href^="/players/"]') for each in (pocket, host))
    assert (len(here), sorted(here)) == (people, sorted(there))
    assert pocket.scan(app).select("#agree select") == []


@pytest.mark.parametrize("root", ["http://192.168.1.5:8000", "http://127.0.0.1.example.test"])
def test_a_link_without_https_is_never_called(pocket, root):
    page = pocket.post("/scan", {"code": f"{root}/g/{'a' * 32}"})
    assert "This link is not secure" in page.text
    assert pocket.errand() is None


def test_a_server_under_a_prefix_is_called_there(pocket):
    pocket.post("/scan", {"code": f"{ROOT}:8443/games/g/{'a' * 32}"})
    assert pocket.errand().headers["Location"] == f"{ROOT}:8443/games/sync"


def test_the_key_is_in_no_address_screen_backup_or_database(linked, app, library):
    key = groups.host(library).key
    offer = linked.scan(app)
    pages = [offer, *map(linked.get, ("/", "/group", "/pocket/server", "/data/backup.json"))]
    assert not any(key in page.html + page.response.request.url for page in pages)
    assert key not in linked.errand().headers["Location"]
    holders = [
        f.name for f in linked.data.rglob("*") if f.is_file() and key.encode() in f.read_bytes()
    ]
    assert holders == ["server.json"]
    linked.post("/pocket/unlink")
    assert not (linked.data / "server.json").exists()


def test_a_new_phone_gets_everything_with_a_bar_and_sends_no_game_back(pocket, app, library):
    fill(library, 30)
    progress = pocket.agree(pocket.scan(app))
    assert re.search(r"\d\d games are still to come", progress.text)
    assert progress.attributes("progress", "max") == ["30"]
    trips = pocket.sync(app)
    assert held(pocket.library) == held(library)
    assert [game for sent, _ in trips if sent for game in games_in(sent)] == []
    assert pocket.sync(app) == [(b"", b"")]


def test_tonights_game_is_mentioned_and_does_not_wait_behind_a_long_history(
    pocket, app, library, monkeypatch
):
    monkeypatch.setattr(parcels, "LARGEST", 100)
    fill(library, 40)
    pocket.agree(pocket.scan(app))
    pocket.finished_game({"Tonight": 5, "Luis": 3})
    assert "still to come. 1 game may not be on the server yet." in pocket.status
    assert "unlinked from games.example.test" in (erase := pocket.get("/group/erase").text)
    assert "1 game may not be on the server yet." in erase
    for _ in range(2):
        errand = pocket.errand()
        pocket.hand_over(errand, carry(errand, app))
    assert (len(held(library)), "still to come" in pocket.status) == (41, True)


def test_a_game_that_was_deleted_elsewhere_is_one_tap_from_going_on(linked, app, host):
    table = linked.playing("carnuta", "Ana", "Luis")
    linked.sync(app)
    [there] = host.get("/").attributes("a.resume", "href")
    host.post(there + "/delete")
    linked.sync(app)
    assert Visitor(app).get(there).heading == "This link leads nowhere"
    page = linked.move(table, "end_turn")
    assert page.heading == host.get(there).heading == "This game has been deleted"
    [action] = page.attributes("main form", "action")
    assert linked.post(action, {"back": page.field("back")}).heading == "Ana’s turn"


def test_a_newcomers_namesake_leaves_the_groups_player_her_name(pocket, app, host):
    host.finished_game({"Ana": 9, "Eva": 1})
    pocket.finished_game({"Ana": 5, "Pau": 3})
    pocket.agree(pocket.scan(app), are_the_same=False)
    pocket.sync(app)
    for side in (host, pocket):
        listed = side.get("/history").text
        assert ("Ana 9" in listed, "Ana (2) 5" in listed) == (True, True)


def test_only_what_has_changed_travels_and_it_is_not_echoed(linked, app):
    linked.finish()
    assert "1 game is not on the server yet." in linked.status
    trips = linked.sync(app)
    assert sum(len(games_in(sent)) for sent, _ in trips if sent) == 1
    assert [game for _, got in trips if got for game in games_in(got)] == []
    assert IN_STEP.fullmatch(linked.status)


def test_a_game_in_progress_goes_on_from_another_phone(linked, new_pocket, app, library):
    table = linked.playing("carnuta", "Ana", "Luis")
    linked.move(table, "end_turn")
    linked.sync(app)
    other = new_pocket()
    other.link(app)
    [there] = other.get("/").attributes("a.resume", "href")
    assert other.get(there).heading == "Luis’s turn"
    other.move(there, "end_turn")
    other.sync(app)
    linked.sync(app)
    assert linked.get(table).heading == "Ana’s turn"


def test_a_rename_and_a_deletion_travel(linked, app, host):
    linked.finish()
    linked.sync(app)
    host.post(host.player_page("Ana"), {"name": "Anita"})
    linked.post(linked.get("/history").tables[0] + "/delete")
    linked.sync(app)
    assert (linked.games, len(host.get("/history").tables)) == (1, 1)
    assert "Anita" in linked.get("/history").text
    assert linked.sync(app) == [(b"", b"")]


def test_a_move_made_while_a_parcel_is_on_its_way_is_still_sent(linked, app, library):
    table = linked.playing("carnuta", "Ana", "Luis")
    errand = linked.errand()
    linked.move(table, "end_turn")
    linked.hand_over(errand, carry(errand, app))
    assert "1 game is not on the server yet." in linked.status
    linked.sync(app)
    assert held(linked.library) == held(library)


def test_games_that_the_server_holds_count_as_backed_up(linked, app, library):
    linked.finish(3)
    assert linked.is_offered_a_backup
    linked.sync(app)
    linked.finish()
    assert not linked.is_offered_a_backup
    erasing.erase_group(library, groups.host(library))
    linked.sync(app)
    assert linked.is_offered_a_backup


def test_a_replaced_link_is_reported_until_the_new_one_is_given(linked, app, library):
    groups.replace_link(library, groups.host(library))
    linked.finish()
    linked.sync(app)
    linked.restart()
    assert linked.status.startswith("No longer keeping in step")
    assert "1 game is not on the server yet. The group’s link no longer works" in linked.status
    assert "keeps in step by itself" not in linked.get("/pocket/server").text
    assert (linked.games, len(held(library))) == (2, 1)
    linked.link(app)
    assert IN_STEP.fullmatch(linked.status)
    assert len(held(library)) == 2


def test_an_erased_group_erases_nothing_here_and_stays_empty_until_relinked(linked, app, library):
    linked.finish()
    erasing.erase_group(library, groups.host(library))
    for _ in range(2):
        linked.sync(app)
        assert "The group was erased on the server." in linked.status
    assert (linked.games, held(library)) == (2, [])
    linked.post("/pocket/link/again")
    errand = linked.errand()
    linked.hand_over(errand, carry(errand, app))
    linked.agree(linked.get("/pocket/link"))
    linked.sync(app)
    assert (linked.games, len(held(library))) == (2, 2)


def test_erasing_the_group_on_a_phone_unlinks_it_and_leaves_the_server_alone(linked, app, library):
    linked.post("/group/erase", {"sure": linked.get("/group/erase").field("sure")})
    assert (linked.games, linked.status, linked.sync(app)) == (0, "", [])
    assert len(held(library)) == 1


def test_an_unlinked_phone_keeps_its_games_and_drops_an_answer_on_its_way(linked, app, host):
    host.finished_game({"Ana": 1, "Luis": 2})
    errand = linked.errand()
    linked.post("/pocket/unlink")
    linked.hand_over(errand, carry(errand, app))
    linked.restart()
    assert (linked.games, linked.status, linked.errand()) == (1, "", None)


def test_a_restored_server_hides_nothing_and_gets_back_what_it_lost(linked, app, library, tmp_path):
    copy = tmp_path / "restored"
    copy.mkdir()
    with library.store.reading():
        shutil.copytree(
            library.store.folder, copy, dirs_exist_ok=True, ignore=lambda *_: ["backups"]
        )
    linked.finish()
    linked.sync(app)
    restored = create_app(Settings(copy))
    theirs = restored.extensions["library"]
    # Enough new changes for its numbers to pass those that the phone has seen.
    fill(theirs, 12)
    linked.sync(restored)
    assert "went back to an earlier copy" in linked.status
    assert len(held(theirs)) == 14
    assert held(linked.library) == held(theirs)
    theirs.store.close()


def test_restoring_a_server_brings_no_replaced_link_back(linked, library, host, data):
    table = library.table(host.playing("carnuta", "Ana", "Luis").removeprefix("/t/"))
    make_copy(library.store.path, "daily", "2020-01-01")
    for _ in range(2):
        group = groups.replace_link(library, groups.host(library))
    key = groups.replace_table_link(library, table)
    library.store.close()
    for file in data.glob("sobremesa.db*"):
        file.unlink()
    shutil.copy(data / "backups/daily-2020-01-01.db", data / "sobremesa.db")
    restored = create_app(Settings(data))
    theirs = restored.extensions["library"]
    linked.sync(restored)
    assert "link no longer works" in linked.status
    assert (groups.host(theirs), theirs.table(key).row.id) == (group, table.row.id)
    theirs.store.close()


@pytest.fixture
def _a_slice_for_each_step(monkeypatch):
    monkeypatch.setattr(stepwise, "SLICE_SECONDS", 0)
    monkeypatch.setattr(phone, "SLICE_SECONDS", 0)


@pytest.mark.usefixtures("_a_slice_for_each_step")
def test_the_player_can_fix_each_game_of_a_parcel_before_the_next_is_stored(linked, app, library):
    fill(library, 6)
    club, fixed = linked.library, {table.row.key for table in tables_of(linked.library)}

    def fix_what_has_come():
        new = [table.row.key for table in tables_of(club) if table.row.key not in fixed]
        assert len(new) <= 1
        for key in new:
            club.change(key, NO_SUBMISSION, lambda _table: [Annotate("Between slices")])
            fixed.add(key)

    linked.between_slices = fix_what_has_come
    linked.sync(app)
    assert [table.state.note for table in tables_of(library)].count("Between slices") == 6
    assert held(linked.library) == held(library)


@pytest.mark.usefixtures("_a_slice_for_each_step")
@pytest.mark.parametrize(("path", "left"), [("/pocket/unlink", 2), ("/group/erase", 0)])
def test_the_rest_of_a_parcel_is_dropped_once_the_player_has_left(linked, app, library, path, left):
    fill(library, 6)

    def leave():
        if len(held(linked.library)) == 2:
            linked.post(path, {"sure": linked.get("/group/erase").field("sure")})

    linked.between_slices = leave
    linked.sync(app)
    assert (len(held(linked.library)), linked.status) == (left, "")


def test_a_server_that_has_only_restarted_sends_nothing_again(linked, data):
    again = create_app(Settings(data))
    assert linked.sync(again) == [(b"", b"")]
    assert IN_STEP.fullmatch(linked.status)
    again.extensions["library"].store.close()


def test_a_restored_phone_catches_up(linked, app, host, library):
    make_copy(linked.library.store.path, "daily", "2020-01-01")
    linked.finish()
    host.finished_game({"Ana": 1, "Luis": 2})
    linked.sync(app)
    linked.post("/pocket/copies/daily-2020-01-01")
    linked.finish()
    linked.sync(app)
    assert len(held(library)) == 4
    assert held(linked.library) == held(library)


def test_a_copy_from_before_the_link_sends_nothing_until_the_player_agrees(pocket, app):
    pocket.finish()
    make_copy(pocket.library.store.path, "daily", "2020-01-01")
    pocket.link(app)
    pocket.post("/pocket/copies/daily-2020-01-01")
    assert "from before it was linked" in pocket.status
    assert pocket.errand() is None
    assert "Link again" in pocket.get("/pocket/server").text


SLIP = '{"cursor": "a.b.99.99", "added later": 1}'
BAD_GAME = backup(1) | {"games": [*backup(1)["games"], {"game": "<script>"}]}


@pytest.mark.parametrize(
    ("status", "slip", "body", "told"),
    [
        (0, "", "", "cannot be reached"),
        (200, "", "<h1>Sign in</h1><script>", "sign-in page"),
        (200, SLIP, "<h1>Sign in</h1><script>", "cannot be read"),
        (200, SLIP, "", "cannot be read"),
        (200, SLIP, json.dumps(backup(2))[:-50], "cannot be read"),
        (200, SLIP, "[" * 100_000, "cannot be read"),
        (200, SLIP, json.dumps(BAD_GAME), "cannot be read"),
        (200, SLIP, json.dumps(backup(2) | {"format": 99}), "Update this phone’s"),
        (503, '{"refusal": "<script>"}', "", "cannot save just now"),
    ],
    ids=[
        "silence",
        "portal",
        "page",
        "empty",
        "cut",
        "deep",
        "bad game",
        "newer",
        "unknown refusal",
    ],
)
def test_a_bad_answer_is_reported_and_changes_nothing(linked, app, host, status, slip, body, told):
    host.finished_game({"Ana": 1, "Luis": 2})
    waits = [linked.tell(linked.errand(), status, slip, body.encode()) for _ in range(2)]
    assert 0 < waits[0] < waits[1]
    assert told in linked.status
    assert "<script>" not in linked.status
    assert linked.games == 1
    linked.sync(app)
    assert IN_STEP.fullmatch(linked.status)
    assert linked.games == 2


def test_a_server_that_refuses_parcels_is_still_fetched_from(linked, app, host):
    linked.finish()
    linked.tell(linked.errand(), 426, '{"refusal": "server-older"}')
    host.finished_game({"Ana": 1, "Luis": 2})
    errand = linked.errand()
    linked.hand_over(errand, carry(errand, app))
    assert linked.games == 3
    assert "1 game is not on the server yet. This phone has a newer" in linked.status


def test_every_trouble_has_words(linked):
    for code in phone._REFUSALS:
        linked.tell(linked.errand(), 400, json.dumps({"refusal": code}))
        assert linked.get("/pocket/server").texts("#trouble")[0].endswith((".", "…"))


class Killed(BaseException):
    """No handler of the app's sees it."""


@pytest.mark.parametrize("seed", range(sample(4, quick=1)))
def test_cuts_and_kills_at_any_step_lose_and_double_nothing(
    new_pocket, app, library, monkeypatch, seed
):
    chance, pockets = random.Random(seed), [new_pocket(), new_pocket()]
    libraries = [library, *(each.library for each in pockets)]
    for number, each in enumerate(libraries):
        fill(each, 12, seed=number)
    for each in pockets:
        each.agree(each.scan(app))
    store, writing = type(library.store), type(library.store).writing

    def writing_or_killed(self, **options):
        if chance.random() < 0.05:
            raise Killed
        return writing(self, **options)

    kills = 0
    for _ in range(40):
        pocket = chance.choice(pockets)
        if chance.random() < 0.2:
            pocket.finish()
        with monkeypatch.context() as patched:
            patched.setattr(store, "writing", writing_or_killed)
            try:
                errand = pocket.errand()
                replies = [carry(errand, app) for _ in range(chance.choice([0, 1, 1, 1, 2]))]
                if replies and chance.random() < 0.8:
                    pocket.hand_over(errand, replies[0])
                else:
                    pocket.tell(errand, 0)
                continue
            except Killed:
                kills += 1
        pocket.restart()
    made = {game["id"] for each in [library, *(p.library for p in pockets)] for game in held(each)}
    for each in (*pockets, *pockets):
        each.sync(app)
    assert kills
    assert len(made) >= 36
    assert [game["id"] for game in held(library)] == sorted(made)
    assert held(pockets[0].library) == held(pockets[1].library) == held(library)
