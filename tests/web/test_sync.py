"""The server's end of sync: who may use it, and within what limits."""

import json

import pytest

from assistant.services.group import erasing, groups
from assistant.services.sync import parcels
from assistant.store import quota
from assistant.web.http import protection
from tests.support.histories import backup
from tests.support.visitor import Visitor


@pytest.fixture
def key(library):
    return groups.host(library).key


@pytest.fixture
def ask(app):
    def post(key, body=b"", **slip):
        headers = {"Authorization": f"Bearer {key}", "X-Sync": json.dumps(slip)}
        sent = json.dumps(body) if isinstance(body, dict) else body
        return app.test_client().post("/sync", headers=headers, data=sent)

    return post


def slip(reply):
    return json.loads(reply.headers["X-Sync"])


def test_only_the_groups_key_in_a_header_opens_it(host, key, ask):
    table = host.finished_game({"Ana": 3, "Luis": 2})
    refused = [
        ask(table.removeprefix("/t/")),
        ask(""),
        host.client.post("/sync"),
        host.client.post(f"/sync?key={key}"),
    ]
    assert {(reply.status_code, reply.data) for reply in refused} == {(401, b"")}
    reply = ask(key)
    assert len(reply.json["games"]) == 1
    assert "Set-Cookie" not in reply.headers
    assert key not in reply.text + str(reply.headers)
    assert table.removeprefix("/t/") not in reply.text


def test_a_cookie_does_not_choose_the_group(app, host, library):
    host.finished_game({"Ana": 3, "Luis": 2})
    headers = {"Authorization": f"Bearer {groups.create(library).key}"}
    assert host.client.post("/sync", headers=headers).json["games"] == []


def test_any_origin_may_call_it_but_never_with_credentials(host, ask):
    for reply in (host.client.options("/sync"), ask("wrong")):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in reply.headers
    assert "Access-Control-Allow-Origin" not in host.client.get("/").headers


def test_parcels_are_bounded_and_together_hold_every_game_once(key, ask):
    ask(key, backup(40))
    cursor, seen = "", []
    while (reply := ask(key, cursor=cursor, weight=150)).status_code == 200:
        games = reply.json["games"]
        assert sum(len(game["moves"]) for game in games) <= 150
        seen += [game["id"] for game in games]
        cursor = slip(reply)["cursor"]
        assert slip(reply).get("left", 0) == 40 - len(seen)
    assert len(seen) == len(set(seen)) == 40


def test_looking_at_a_game_is_no_change(host, key, ask):
    table = host.finished_game({"Ana": 3, "Luis": 2})
    host.get("/new/carnuta")
    cursor = slip(ask(key))["cursor"]
    Visitor(host.app).get(table)
    assert ask(key, cursor=cursor).status_code == 204


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        (b"<html>", "refused"),
        (json.dumps(backup(2)).encode()[:-40], "refused"),
        (backup(1)["games"][0], "refused"),
        (backup(2) | {"games": [*backup(1)["games"], {"game": "chess"}]}, "refused"),
        (backup(2) | {"format": 99}, "server-older"),
        (b" " * (parcels.MAX_PARCEL + 1), "too-big"),
    ],
    ids=["page", "cut", "record", "bad game", "newer", "huge"],
)
def test_nothing_of_a_bad_parcel_is_stored(host, key, ask, body, refusal):
    assert slip(ask(key, body)) == {"refusal": refusal}
    assert host.get("/history").tables == []


@pytest.mark.parametrize("fields", [{"weight": -1}, {"cursor": 5}, {"cursor": "x" * 999}])
def test_a_bad_slip_is_refused(key, ask, fields):
    assert ask(key, **fields).status_code == 422


def test_a_visitors_group_keeps_to_its_quota_and_can_still_fetch(library, ask, monkeypatch):
    monkeypatch.setattr(quota, "MOST_GAMES", 3)
    key = groups.create(library).key
    assert ask(key, backup(3)).status_code == 200
    assert slip(ask(key, backup(1, seed=2))) == {"refusal": "full"}
    assert len(ask(key).json["games"]) == 3


def test_wrong_keys_polls_and_parcels_are_each_limited(key, ask, monkeypatch):
    monkeypatch.setattr(protection, "PER_MINUTE", 2)
    assert [ask("wrong").status_code for _ in range(3)] == [401, 401, 429]
    assert [ask(key, backup(0)).status_code for _ in range(3)] == [200, 200, 429]
    assert [ask(key).status_code for _ in range(6)] == [200] * 5 + [429]


def test_a_visitors_parcel_waits_in_the_visitors_lane(app, library, key, ask):
    visitors = groups.create(library).key
    lane = app.extensions["long_work"].visitors = type(app.extensions["long_work"].host)(1, 1)
    with lane.turn():
        assert slip(ask(visitors, backup(1))) == {"refusal": "busy"}
        assert [ask(visitors).status_code, ask(key, backup(1)).status_code] == [200, 200]


def test_a_group_that_has_synced_can_be_erased_and_expires(library, ask):
    group = groups.create(library)
    ask(group.key, backup(2))
    erasing.erase_group(library, group)
    db = library.store.db
    assert [db["runs"].count, db["groups"].count_where("id = ?", [group.id])] == [0, 0]
