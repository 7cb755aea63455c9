import pytest

from assistant.services.table import play
from tests.support.visitor import Visitor


@pytest.fixture
def carnuta(host):
    table = host.open_table("carnuta", "Ana", "Luis", "Marta")
    host.move(table, "start", seat=0)
    return table


@pytest.fixture
def gatitos(host):
    table = host.open_table("gatitos", "Ana", "Luis", "Marta")
    host.move(table, "start", seat=0)
    return table


def test_names_may_be_left_as_defaults_in_each_phones_language(app, host):
    table = host.open_table("carnuta", "Ana", count=3)
    assert "Ana, Player 2 and Player 3" in host.get(table).text
    assert "Ana, Persona 2 y Persona 3" in Visitor(app, "es-AR,en;q=0.8").get(table).text


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Ana", "ANA"], "Two players are called"), (["Ana", "x" * 41], "40 is the most")],
)
def test_bad_names_are_explained_and_stay_in_the_form(host, names, cause):
    page = host.post("/new/carnuta", {"name": names})
    assert (page.status, cause in page.notices[0]) == (422, True)
    assert page.attributes("[name=name]", "value")[:2] == names


def test_names_are_reordered_and_removed_without_a_script(host):
    def rows(**button):
        page = host.post("/new/carnuta", {"name": ["Ana", "Luis", "Marta", ""], **button})
        return [name for name in page.attributes("[name=name]", "value") if name]

    assert rows(up=2) == ["Ana", "Marta", "Luis"]
    assert rows(remove=0) == ["Luis", "Marta"]
    assert rows(add="Pau") == ["Ana", "Luis", "Marta", "Pau"]


def test_the_same_new_game_form_twice_opens_one_table(host):
    assert host.open_table("carnuta", nonce="n") == host.open_table("carnuta", nonce="n")
    assert host.open_table("carnuta", nonce="n") != host.open_table("carnuta", nonce="m")


def test_the_app_draws_the_ancestor_and_stores_the_draw(host, monkeypatch):
    monkeypatch.setattr(play.secrets, "choice", max)
    table = host.open_table("carnuta", "Ana", "Luis", "Marta")
    assert host.move(table, "start", seat="random").heading == "Marta’s turn"
    assert '"do": "start", "seat": 2' in host.get(table + "/record.json").html


def test_a_refusal_names_its_rule_changes_nothing_and_offers_the_repair(app, host, carnuta):
    spanish = Visitor(app, "es")
    spanish.move(carnuta, "play_card")
    before = spanish.move(carnuta, "take_card")
    page = spanish.move(carnuta, "play_card")
    assert page.notices == ["Un turno son 2 acciones; Ana ya hizo las dos. Regla C2"]
    assert page.field("seen") == before.field("seen")
    (link,) = page.links("Regla C2")
    assert spanish.get(link).attributes("[data-rule]", "data-rule") == ["C2"]
    repaired = host.send(carnuta, {"act": page.offer})
    assert (repaired.heading, "Undo: Luis played a card" in repaired.text) == ("Luis’s turn", True)


def test_stealing_an_untapped_diner_is_repaired_in_one_tap(host, gatitos):
    page = host.move(gatitos, "steal_diner", seat=0, points=4, **{"from": 1})
    assert "Luis has none worth 4" in page.notices[0]
    scores = host.send(gatitos, {"act": page.offer}).scores
    assert scores == ["4", "0", "0"]


def test_a_correction_that_a_later_move_rests_on_names_that_move(host, gatitos):
    host.move(gatitos, "win_diner", seat=0, points=5)
    host.move(gatitos, "steal_diner", seat=1, points=5, **{"from": 0})
    page = host.move(gatitos, "amend", target=2, move="win_diner", seat=0, points=6)
    assert "“Luis stole a diner worth 5 from Ana” (move 3)" in page.notices[0]


def test_a_bad_number_in_a_panel_stays_in_its_box(host, gatitos):
    page = host.send(gatitos + "/win", {"act": "do=win_diner", "seat": 1, "points": "7,5"})
    assert page.notices == ["Points: Points are whole numbers, with no decimals."]
    assert page.attributes("[name=points][data-other]", "value") == ["7,5"]
    assert page.attributes("[name=seat][checked]", "value") == ["1"]


def test_two_phones_that_end_the_same_turn_advance_it_once(app, host, carnuta):
    saw = host.get(carnuta)
    host.move(carnuta, "end_turn", saw=saw)
    slower = Visitor(app).move(carnuta, "end_turn", saw=saw)
    assert (slower.heading, slower.notices) == ("Luis’s turn", [])


@pytest.mark.parametrize(
    ("do", "fields"), [("play_card", {}), ("end_turn", {}), ("give_turn", {"seat": 2})]
)
def test_a_tap_that_waited_is_never_applied_to_another_turn(app, host, carnuta, do, fields):
    saw = host.get(carnuta)
    after = host.move(carnuta, "end_turn")
    page = Visitor(app).move(carnuta, do, saw=saw, envelope={"late": 1}, **fields)
    assert "was dropped" in page.notices[0]
    assert page.field("seen") == after.field("seen")


def test_the_same_card_counts_once_from_two_phones_and_twice_from_one(app, host, carnuta):
    saw = host.get(carnuta)
    host.move(carnuta, "play_card", saw=saw)
    assert "counts once" in Visitor(app).move(carnuta, "play_card", saw=saw).notices[0]
    assert host.move(carnuta, "play_card", saw=saw).cards[0] == "3"


def test_a_retry_lands_once(host, gatitos):
    for _ in range(2):
        page = host.move(gatitos, "win_diner", seat=0, points=5, envelope={"sid": "a.1"})
    assert page.scores == ["5", "0", "0"]


def test_undo_takes_back_the_move_that_it_named_or_nothing(host, carnuta):
    host.move(carnuta, "play_card")
    host.move(carnuta, "end_turn")
    page = host.move(carnuta, "undo", target=2)
    assert (page.heading, "nothing was undone" in page.notices[0]) == ("Luis’s turn", True)


def test_only_the_ending_shows_no_turn_and_no_counts_until_the_eleventh_card(host, carnuta):
    page = host.move(carnuta, "set_option", option="follow_turns", on=0)
    assert (page.heading, page.cards) == ("Enjoy the game", [])
    assert "to play" not in host.get("/").text
    page = host.move(carnuta, "eleventh_card", seat=1)
    assert page.cards == ["?", "11", "?"]
    assert page.texts(".turns") == ["1 turn left", "2 turns left", "2 turns left"]


def test_teaching_mode_counts_what_is_left_and_is_out_of_the_way_when_off(host, carnuta, gatitos):
    assert "Flipped runes" not in host.get(carnuta).text
    for table in (carnuta, gatitos):
        host.move(table, "set_option", option="teaching", on=1)
    assert "1 action left" in host.move(carnuta, "flip_runes").text
    assert "May play 2 ingredients" in host.move(gatitos, "extra_ingredient").text
    assert "May play 1 ingredient" in host.move(gatitos, "win_diner", seat=0, points=1).text


def test_a_panel_that_no_longer_applies_gives_way_to_the_table(host, gatitos):
    host.move(gatitos, "to_scoring")
    assert host.get(gatitos + "/win").url == gatitos


def test_phones_that_ask_for_the_same_rematch_sit_at_one_table(app, host):
    table = host.finished_game({"Ana": 1, "Luis": 2})
    again = host.post(table + "/again")
    assert again.url == Visitor(app).join_host().post(table + "/again").url != table
    assert again.totals == ["0", "0"]


def test_an_unchanged_table_answers_a_poll_with_nothing(host, carnuta):
    seen = {"X-Seen": host.get(carnuta).attributes(".screen", "data-version")[0]}
    assert host.get(carnuta, headers=seen).status == 204
    host.move("/box/carnuta", "note_reserve", players=3, runes=9)
    changed = host.get(carnuta, headers=seen)
    assert (changed.status, changed.response.headers.get("Set-Cookie")) == (200, None)
