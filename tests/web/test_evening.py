"""One evening, one scan: the trail from table to table, who may follow it, and the tally."""

import re
import sqlite3
from contextlib import closing

import pytest

from assistant import clock
from assistant.services.group import groups
from assistant.store import tables
from assistant.web.app import create_app
from assistant.web.hosts import PhoneHost
from assistant.web.settings import Settings
from tests.support.sampling import sample
from tests.support.visitor import Visitor
from tests.web.routes import PANELS, every_route

MINUTE, HOUR, WEEK = 60, 3600, 7 * 24 * 3600
PLAYERS = ("Ana", "Luis", "Marta")
WAITING = "Waiting for the next game"


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """Time stands still, until this moves it on."""
    now = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


def again(phone, table, **fields):
    return phone.post(table + "/again", fields)


def tap_main(phone, table):
    page = phone.get(table)
    (button,), (action,) = page.select(".dock .main"), page.attributes("form:has(.main)", "action")
    fields = {button.attrs["name"]: button.attrs["value"]} if "name" in button.attrs else {}
    return phone.post(action, fields)


def from_home(phone, game, *names):
    """With the switch left as the form offers it."""
    switch = phone.get(f"/new/{game}").attributes("[name=invite][checked]", "value")
    return phone.open_table(game, *names, just_score=True, invite=switch)


def poll(phone, page):
    (seen,) = page.attributes(".screen", "data-version")
    return phone.get(page.url, headers={"HX-Request": "true", "X-Seen": seen})


def watch(phone, page):
    """The poll of the home page's tables."""
    return phone.get(page.attributes(".tables", "hx-get")[0], headers={"HX-Request": "true"})


def columns(page):
    return page.texts("#sheet th .clip, .counters nav b")


def sit(app, table, seat):
    guest = Visitor(app)
    guest.get(table)
    guest.post(table + "/seat", {"seat": seat})
    return guest


def keys_shown(phone, table):
    """The links of the host's group that this phone gets, by trying everything with that one."""
    routes = every_route(phone.app, key=table[3:], panels=sample(PANELS, quick=["invite", "menu"]))
    pages = [phone.get(path) for method, path in routes if method == "GET" and "static" not in path]
    pages += [again(phone, table, follow=1), again(phone, table)]
    shown = {key for page in pages for key in re.findall(r"[0-9a-f]{32}", page.html)}
    library = phone.app.extensions["library"]
    group = groups.host(library)
    assert group.key not in shown
    rows = tables.newest(library.store.db, group.id, 1000)
    return {f"/t/{row.key}" for row in rows if row.key in shown}


@pytest.fixture
def first(host):
    return host.open_table("carnuta", *PLAYERS, just_score=True)


@pytest.fixture
def luis(app, host, first):
    """A guest at the first table, which Ana has won."""
    guest = sit(app, first, 1)
    host.total_up(first, 30, 20, 10)
    return guest


def test_a_members_rematch_is_every_phones_main_button_within_a_poll(app, host, first, luis):
    member = Visitor(app).join_host()
    pages = {phone: phone.get(first) for phone in (luis, member)}
    assert [poll(phone, page).status for phone, page in pages.items()] == [204, 204]
    second = again(host, first).url
    for phone, page in pages.items():
        offer = poll(phone, page)
        assert offer.texts(".main") == ["Play again: go to the table"]
        assert (offer.heading, poll(phone, offer).status) == ("Ana wins", 204)
        assert tap_main(phone, first).url == second
    assert columns(luis.get(second)) == ["Luis", "Marta", "Ana"]


def test_three_phones_that_all_play_again_meet_in_the_hosts_group(app, host, first, luis):
    marta = sit(app, first, 2)
    waiting = again(luis, first)
    assert (waiting.heading, poll(luis, waiting).status) == (WAITING, 204)
    second = again(host, first).url
    taken = poll(luis, waiting)
    assert (taken.url, taken.response.headers["HX-Replace-Url"]) == (second, second)
    assert [columns(page)[0] for page in (taken, again(marta, first))] == ["Luis", "Marta"]
    assert host.get("/history").tables == [second, first]
    assert luis.get("/history").tables == marta.get("/history").tables == []


def test_a_guest_may_start_their_own_game_which_leads_nobody_anywhere(app, host, first, luis):
    result = host.get(first)
    assert "You can start a game of your own" in again(luis, first).text
    own = again(luis, first, own=1)
    assert ("This game is your own" in own.notices[0], columns(own)[0]) == (True, "Luis")
    assert (luis.get("/history").tables, host.get("/history").tables) == ([own.url], [first])
    assert poll(host, result).status == 204
    assert Visitor(app).get(first + "/next").heading == WAITING


def test_a_game_from_home_takes_the_table_along_and_seats_follow_by_name(host, first, luis):
    second = from_home(host, "gatitos", "Pau", "Ana", "luis")
    assert luis.get(first).texts(".main") == ["Go to Gatitos Glotones"]
    page = tap_main(luis, first)
    assert (page.url, columns(page)[0].lower(), page.select("#who")) == (second, "luis", [])


def test_a_seat_outlasts_a_game_that_its_player_sat_out(host, first, luis):
    second = from_home(host, "carnuta", "Ana", "Marta")
    assert columns(tap_main(luis, first)) == ["Ana", "Marta"]
    host.total_up(second, 1, 2)
    from_home(host, "carnuta", "Marta", "Ana", "Luis")
    assert columns(tap_main(luis, second))[0] == "Luis"


def test_players_without_names_keep_their_places(app, host):
    table = host.post("/new/carnuta?score=1", {"count": 3}).url
    guest = sit(app, table, 2)
    host.total_up(table, 1, 2, 3)
    again(host, table)
    assert columns(tap_main(guest, table))[0] == "Player 3"


def test_the_switch_keeps_its_state_and_off_invites_nobody(host, first, luis):
    (table_id,) = host.get("/new/gatitos").attributes("[name=invite]", "value")
    for fields, checked in (({"invite": table_id}, 1), ({}, 0)):
        page = host.post("/new/gatitos", {"add": "Ana", **fields})
        assert len(page.select("[name=invite][checked]")) == checked
    host.open_table("gatitos", *PLAYERS)
    assert keys_shown(luis, first) == {first}


def test_the_switch_invites_this_phones_own_table_when_the_group_has_split(app, host, first, luis):
    Visitor(app).join_host().open_table("gatitos", "Pau", "Zoe")
    second = from_home(host, "carnuta", *PLAYERS)
    assert tap_main(luis, first).url == second


def test_phones_at_an_unfinished_table_hear_of_the_next(app, host, first):
    guest = sit(app, first, 1)
    page = guest.get(first)
    second = from_home(host, "gatitos", *PLAYERS)
    assert guest.get(poll(guest, page).links("Go to Gatitos Glotones")[0]).url == second


def test_a_phone_that_slept_is_led_to_the_game_that_is_on_and_to_no_other(host, first, luis, wait):
    table = first
    for _ in range(2):
        wait(2 * HOUR)
        table = again(host, table).url
        host.total_up(table, 1, 2, 3)
    assert (keys_shown(luis, first), again(luis, first).heading) == ({first}, WAITING)
    fourth = again(host, table).url
    page = tap_main(luis, first)
    assert (page.url, columns(page)[0]) == (fourth, "Luis")
    assert keys_shown(luis, first) == {first, fourth}


def test_a_member_who_slept_starts_the_game_that_everyone_is_offered(app, host, first, luis):
    second = again(host, first).url
    third = from_home(host, "carnuta", *PLAYERS)
    tap_main(luis, first)
    host.total_up(third, 1, 2, 3)
    fourth = again(Visitor(app).join_host(), first).url
    assert tap_main(luis, third).url == fourth != second


def test_an_offer_goes_when_its_game_ends_and_a_late_tap_on_it_starts_nothing(host, first, luis):
    second = again(host, first).url
    offer = luis.get(first)
    host.total_up(second, 1, 2, 3)
    assert poll(luis, offer).texts(".main") == ["Play again"]
    assert again(host, first, follow=1).url == first
    assert host.get("/history").tables == [second, first]


def test_home_notices_a_game_that_is_on(app, host, first, luis):
    homes = {phone: phone.get("/") for phone in (luis, Visitor(app).join_host())}
    assert [watch(phone, home).status for phone, home in homes.items()] == [204, 204]
    second = again(host, first).url
    for phone, home in homes.items():
        news = watch(phone, home)
        assert (news.tables[0], news.texts("b")[0]) == (second, "A game is on")
        assert watch(phone, news).status == 204
    assert host.get("/").texts(".resume b") == ["Back to your game"]


# Who may follow the trail.


@pytest.mark.parametrize(("pause", "led"), [(3 * HOUR - 1, True), (3 * HOUR, False), (WEEK, False)])
@pytest.mark.parametrize("start", ["again", "home"])
def test_the_trail_ends_three_hours_after_the_last_game(app, host, first, wait, start, pause, led):
    guest = sit(app, first, 1)
    (table_id,) = host.get("/new/carnuta").attributes("[name=invite]", "value")
    wait(40 * MINUTE)
    host.total_up(first, 1, 2, 3)
    wait(pause)
    assert bool(host.get("/new/carnuta").select("[name=invite]")) == led
    # The form may have been drawn while it was still on.
    second = (
        again(host, first).url if start == "again" else host.open_table("gatitos", invite=table_id)
    )
    assert (second in keys_shown(guest, first)) == led


def test_an_old_link_does_not_lead_to_last_weeks_unfinished_game(app, host, first, luis, wait):
    second = again(host, first).url
    wait(WEEK)
    host.write(second, 0, "day1", 5)
    assert keys_shown(luis, first) == keys_shown(Visitor(app), first) == {first}
    assert "starts one of your own" in luis.get(first).text
    assert again(luis, first).url not in host.get("/history").tables


def test_a_correction_does_not_bring_the_trail_back(host, first, luis, wait):
    for _ in range(2):
        wait(2 * HOUR)
        assert luis.write(first, 0, "day2", clock.now() % 7).status == 200
    again(host, first)
    assert keys_shown(luis, first) == {first}


def test_a_guest_cannot_keep_the_trail_going_by_playing_on(app, host, first, wait):
    guest = sit(app, first, 1)
    for points in range(3):
        wait(2 * HOUR)
        guest.write(first, 0, "day1", points)
    guest.total_up(first, 1, 2, 3)
    again(host, first)
    assert keys_shown(guest, first) == {first}


def test_a_clock_put_back_does_not_open_the_trail_for_good(host, first, luis, wait):
    wait(-WEEK)
    again(host, first)
    assert keys_shown(luis, first) == {first}


def test_nobody_can_invite_another_groups_table(app, host, first, luis):
    (table_id,) = host.get("/new/carnuta").attributes("[name=invite]", "value")
    result, stranger = luis.get(first), Visitor(app)
    stranger.open_table("carnuta", invite=table_id)
    assert poll(luis, result).status == 204
    again(host, first)
    assert len(stranger.get("/").tables) == 1


@pytest.mark.parametrize("replaced", ["first", "second", "group"])
def test_a_replaced_link_ends_the_trail_for_every_link_given_out(app, host, first, luis, replaced):
    second = again(host, first).url
    tap_main(luis, first)
    host.total_up(second, 1, 2, 3)
    held = {"first": first, "second": second}
    waiting = again(luis, second)
    renewed = host.post(held.get(replaced, "/group") + "/relink").url.removesuffix("/invite")
    third = again(host, renewed if replaced == "second" else second).url
    assert third in host.get("/history").tables
    assert third not in poll(luis, waiting).html
    for phone in (luis, Visitor(app)):
        assert keys_shown(phone, first) | keys_shown(phone, second) <= {first, second}


def test_a_phone_signed_out_of_the_group_is_not_led_on_as_a_guest(app, host, first, luis):
    other = Visitor(app).join_host()
    other.get(first)
    host.post("/group/relink")
    assert "does not lead guests" in host.get(first + "/invite").text
    again(host, first)
    assert keys_shown(other, first) == {first}


def test_members_and_those_who_scan_the_new_link_still_follow(app, host, first, luis):
    second = again(host, first).url
    renewed = host.post(second + "/relink").url.removesuffix("/invite")
    assert tap_main(Visitor(app).join_host(), first).url == renewed
    guest = sit(app, renewed, 2)
    host.total_up(renewed, 1, 2, 3)
    third = again(host, renewed).url
    assert tap_main(guest, renewed).url == third


def test_no_key_goes_into_an_export(host, library, data, sobremesa, first, luis):
    second = again(host, first).url
    exported = [sobremesa("export", *flags, "--data", data).stdout for flags in ([], ["--csv"])]
    exported += [host.get(table + "/record.json").html for table in (first, second)]
    keys = [first[3:], second[3:], groups.host(library).key]
    assert all("Marta" in text for text in exported)
    assert [key for key in keys for text in exported if key in text] == []


# The tally.


def tally(page):
    return page.texts("#tally :is(h2, li)")


def test_the_tally_counts_both_games_and_shared_wins(host, first, luis):
    assert tally(host.get(first)) == []
    second = from_home(host, "gatitos", "Luis", "Ana", "Pau")
    assert tally(host.total_up(second, 0, 0, -1, game="gatitos")) == [
        "Tonight: 2 games",
        "Ana 2 wins",
        "Luis 1 win",
        "Marta 0 wins in 1 game",
        "Pau 0 wins in 1 game",
    ]


def test_a_guests_tally_has_only_the_tables_that_they_were_at(app, host, first, luis):
    second = from_home(host, "carnuta", "Secreta", "Ana")
    host.total_up(second, 9, 1)
    third = from_home(host, "carnuta", *PLAYERS)
    tap_main(luis, first)
    assert tally(host.total_up(third, 1, 9, 2))[0] == "Tonight: 3 games"
    page = luis.get(third)
    assert tally(page) == ["Tonight: 2 games", "Ana 1 win", "Luis 1 win", "Marta 0 wins"]
    assert ("Secreta" in page.html, tally(Visitor(app).get(third))) == (False, [])


def test_the_tally_follows_a_correction_to_an_earlier_game(host, first, luis):
    second = again(host, first).url
    page = host.total_up(second, 1, 9, 2)
    host.write(first, 1, "day1", 99)
    assert tally(poll(host, page))[1] == "Luis 2 wins"
    page = host.get(second)
    host.post(first + "/delete")
    assert (poll(host, page).status, tally(host.get(second))) == (200, [])


def test_the_tally_is_of_one_evening(host, first, luis, wait):
    wait(3 * HOUR)
    second = again(host, first).url
    wait(2 * HOUR)
    assert tally(host.total_up(second, 1, 9, 2)) == []
    wait(2 * HOUR)
    third = again(host, second).url
    assert tally(host.total_up(third, 1, 9, 2))[:2] == ["Tonight: 2 games", "Luis 2 wins"]
    wait(WEEK)
    assert tally(host.get(third)) == []


def test_a_phone_by_itself_has_the_tally_and_nothing_of_other_phones(data):
    app = create_app(Settings(data), PhoneHost())
    with closing(app.extensions["library"].store):
        phone = Visitor(app)
        phone.finished_game({"Ana": 2, "Luis": 1})
        assert phone.get("/new/gatitos").select("[name=invite]") == []
        table = phone.open_table("gatitos", just_score=True)
        # It may lose its cookie, and is still the same phone.
        phone = Visitor(app)
        home = phone.get("/")
        assert (home.select("[hx-trigger]"), home.texts(".resume b")) == ([], ["Back to your game"])
        assert phone.get(table).select("#who") == []
        assert tally(phone.total_up(table, 2, 1, game="gatitos"))[1] == "Ana 2 wins"


# Who is who, and the way back.


def test_every_phone_is_asked_once_a_second_has_come_and_starts_in_its_column(app, host, first):
    alone = host.get(first)
    assert (alone.select("#who"), poll(host, alone).status) == ([], 204)
    member, guest = Visitor(app).join_host(), Visitor(app)
    asked = [member.get(first), guest.get(first), poll(host, alone)]
    assert [page.texts("#who .chip") for page in asked] == [list(PLAYERS)] * 3
    for seat, phone in enumerate((guest, host, member)):
        page = phone.post(first + "/seat", {"seat": seat})
        assert (columns(page)[0], page.select("#who")) == (PLAYERS[seat], [])


def test_a_phone_that_waves_the_question_away_is_never_asked_again(app, host, first, wait):
    Visitor(app).get(first)
    assert host.post(first + "/seat", {"seat": ""}).select("#who") == []
    wait(WEEK)
    later = host.open_table("gatitos", just_score=True)
    assert (len(Visitor(app).get(later).select("#who")), host.get(later).select("#who")) == (1, [])
    assert columns(host.post(later + "/seat", {"seat": 1}))[0] == "Luis"


def test_a_table_opens_for_a_new_phone_while_nothing_can_be_written(app, library, first):
    with closing(sqlite3.connect(library.store.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert columns(Visitor(app).get(first)) == list(PLAYERS)


def test_a_guest_has_a_way_back_from_home_even_to_a_result(first, luis, wait):
    assert luis.get("/").tables == [first]
    luis.finished_game({"Zoe": 1, "Pau": 2})
    assert luis.get("/").attributes(".resume", "href") == [first]
    wait(WEEK)
    assert luis.get("/").select(".resume") == []


def test_a_guest_has_a_way_back_to_a_deleted_game_that_is_brought_back(host, library, first, luis):
    uid = library.table(first[3:]).row.uid
    host.post(first + "/delete")
    lost = luis.get(first)
    assert (lost.status, watch(luis, lost).tables, luis.get("/").tables) == (404, [], [])
    host.post(f"/history/deleted/{uid}")
    assert watch(luis, lost).tables == lost.links("Try this table again") == [first]


def test_a_guest_is_led_past_a_game_that_was_opened_by_mistake(host, first, luis):
    mistake = again(host, first).url
    tap_main(luis, first)
    host.post(mistake + "/delete")
    lost = luis.get(mistake)
    meant = from_home(host, "gatitos", *PLAYERS)
    assert watch(luis, lost).tables == [meant]
    assert columns(luis.get(meant))[0] == "Luis"


def test_only_games_with_something_in_them_are_brought_along(app, host, library):
    phone, link = Visitor(app), f"/g/{groups.host(library).key}"
    phone.open_table("carnuta", "Nadie", "Otro", just_score=True)
    phone.move(phone.open_table("gatitos", "Nadie", "Otro"), "start", seat=0)
    scored, played = phone.open_table("carnuta", just_score=True), phone.open_table("gatitos")
    phone.write(scored, 0, "day1", 4)
    phone.move(played, "start", seat=0)
    phone.move(played, "end_turn")
    phone.post(link, {"bring": 1})
    assert host.get("/history").tables == [played, scored]
    assert "Nadie" not in host.get("/group").text


def test_a_phone_with_only_empty_tables_joins_without_a_question(app, library):
    phone = Visitor(app)
    phone.open_table("carnuta")
    assert phone.get(f"/g/{groups.host(library).key}").url == "/"


def test_a_game_beside_one_that_others_are_playing_does_not_invite_them_unasked(app, host):
    host.get(table := host.open_table("carnuta"))
    assert host.get("/new/gatitos").select("[role=switch]") == [], "No other phone was there."
    Visitor(app).get(table)
    other = Visitor(app).join_host()
    switches = [each.get("/new/gatitos").select("[name=invite]")[0] for each in (host, other)]
    assert ["checked" in switch.attrs for switch in switches] == [True, False]


def test_a_rematch_of_an_old_game_leads_tonights_guests_on(app, host, monkeypatch):
    old = host.finished_game({"Ana": 1, "Luis": 2})
    next_week = clock.now() + 7 * 86_400
    monkeypatch.setattr(clock, "now", lambda: next_week)
    tonight, guest = host.finished_game({"Ana": 1, "Luis": 2}, game="gatitos"), Visitor(app)
    waiting = guest.post(tonight + "/again").url
    rematch = host.post(old + "/again").url
    assert guest.get(waiting).url == rematch
