import pytest

from assistant import clock
from assistant.services.table import play
from tests.support.visitor import Visitor


@pytest.fixture
def carnuta(host):
    return host.playing("carnuta", "Ana", "Luis", "Marta")


@pytest.fixture
def gatitos(host):
    return host.playing("gatitos", "Ana", "Luis", "Marta")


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
    assert host.move(table, "start", seat="random").texts(".ring li")[0] == "Marta starts"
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
    page = host.move(gatitos, "amend", target=3, move="win_diner", seat=0, points=6)
    assert "“Luis stole a diner worth 5 from Ana” (move 4)" in page.notices[0]


def test_a_bad_number_stays_in_its_box_with_its_player(host, gatitos):
    form = {"keypad": "diners", "when": "do=win_diner", "pick": "seat=1", "points": ["7,5", ""]}
    page = host.send(gatitos, form)
    assert page.notices == ["Points: Points are whole numbers, with no decimals."]
    assert page.attributes(".for-diner [name=points]", "value") == ["7,5"]
    assert page.attributes("[name=pick][checked]", "value") == ["seat=1"]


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
    assert page.select(".notice [data-hand-back]")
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
    page = host.move(carnuta, "undo", target=3)
    assert (page.heading, "nothing was undone" in page.notices[0]) == ("Luis’s turn", True)


def test_by_default_carnuta_takes_two_taps_and_its_last_turns(host):
    table = host.open_table("carnuta", "Ana", "Luis", "Marta")
    page = host.move(table, "start", seat=0)
    assert (page.texts(".ring li"), page.cards) == (["Ana starts", "Luis", "Marta"], [])
    assert "to play" not in host.get("/").text
    page = host.get(page.attributes(".main", "href")[0])
    page = host.send(page.url, {"act": page.attributes(".choices button", "value")[1]})
    turns = ["Luis", "Marta", "Ana", "Luis", "Marta"]
    assert (page.texts(".last-turns button"), page.cards) == (turns, [])
    for name in turns:
        assert page.heading == f"{name}’s turn"
        page = host.send(table, {"act": page.attributes(".main", "value")[0]})
    assert page.select("#s-playing") == []


def test_by_default_gatitos_takes_one_tap(host):
    page = host.move(host.open_table("gatitos"), "start", seat=0)
    assert page.texts(".main") == ["Count the scores"]
    assert (
        host.send(page.url, {"act": page.attributes(".main", "value")[0]}).select("#s-playing")
        == []
    )


@pytest.mark.parametrize("game", ["carnuta", "gatitos"])
@pytest.mark.parametrize("level", ["ending", "follow", "teach"])
def test_every_screen_of_play_counts_the_scores_and_the_choice_is_remembered(host, game, level):
    table = host.playing(game, level=level)
    for panel in ("", "/menu", "/middle", "/turn", "/player/0"):
        assert host.get(table + panel).texts("#to-scoring") == ["Count the scores"]
    assert len(host.get(table + "/menu").select(".menu > *")) <= 6
    page = host.move(host.open_table(game), "start", seat=0)
    shown = bool(page.select(".ring")), bool(page.select(".teaching"))
    assert shown == (level == "ending", level == "teach")


def quiet_in(page):
    return int(page.attributes(".screen", "data-quiet-in")[0])


def test_a_table_that_stops_tapping_is_shown_its_turn_as_a_doubt(host, gatitos, monkeypatch):
    assert quiet_in(host.move(gatitos, "win_diner", seat=1, points=1)) > 0
    assert quiet_in(host.move(gatitos, "win_diner", seat=0, points=1)) == 0
    assert quiet_in(host.move(gatitos, "give_turn", seat=2)) > 0
    later = clock.now() + 600
    monkeypatch.setattr(clock, "now", lambda: later)
    assert quiet_in(host.get(gatitos)) == 0
    assert "to play" not in host.get("/").text


def test_following_from_midway_claims_neither_the_turn_nor_the_counts(host, monkeypatch):
    early, late = (host.playing("carnuta", level="ending") for _ in range(2))
    assert host.move(early, "guide", level="follow").cards == ["1", "1"]
    later = clock.now() + 600
    monkeypatch.setattr(clock, "now", lambda: later)
    page = host.move(late, "guide", level="follow")
    assert (page.cards, quiet_in(page)) == (["?", "?"], 0)
    assert page.links("Someone has 11 cards")


def test_catching_up_on_unknown_counts_casts_no_doubt_on_a_turn_just_told(host, monkeypatch):
    table = host.playing("carnuta", level="ending")
    later = clock.now() + 600
    monkeypatch.setattr(clock, "now", lambda: later)
    host.move(table, "guide", level="follow")
    host.move(table, "give_turn", seat=0)
    pages = [host.move(table, "fix_board", seat=seat, cards=5) for seat in (1, 2, 1)]
    assert quiet_in(pages[-1]) > 0


def test_a_played_card_ends_the_doubt_that_other_players_steps_cast(host, carnuta):
    pages = [host.move(carnuta, "fix_board", seat=1, cards=cards) for cards in range(2, 7)]
    assert quiet_in(pages[-1]) == 0
    assert quiet_in(host.move(carnuta, "play_card")) > 0


def test_counts_that_nobody_taps_any_more_are_doubted(host, carnuta):
    host.move(carnuta, "play_card")
    pages = [host.move(carnuta, "end_turn") for _ in range(9)]
    assert [bool(page.links("Someone has 11 cards")) for page in pages[-2:]] == [False, True]
    assert pages[-1].select(".unsure-counts")


def test_a_bonus_is_a_reminder_that_goes_with_the_turn_and_only_teaching_asks(host, carnuta):
    host.move(carnuta, "fix_board", seat=0, cards=3)
    page = host.move(carnuta, "play_card")
    assert page.texts("#bonus") == ["Card 4: take a lock off your board."]
    assert page.select("#bonus :is(a, button)") == []
    assert host.move(carnuta, "guide", level="teach").texts("#bonus .solid") == ["Open a lock"]
    assert "bonus" not in host.move(carnuta, "end_turn").text.lower()


def test_table_mode_keeps_its_seating_and_its_keys(host, carnuta):
    def seats(page):
        return page.attributes(".edge .seat", "id"), page.texts(".keys > *")

    turned = seats(host.get(carnuta + "/middle?first=1"))
    assert turned[0] == ["place1", "place2", "place0"]
    host.move(carnuta, "fix_board", seat=0, cards=5)
    for do in ("play_card", *["end_turn"] * 10):
        assert seats(host.move(carnuta + "/middle", do)) == turned


def test_teaching_mode_counts_what_is_left_and_is_out_of_the_way_when_off(host, carnuta, gatitos):
    assert "Flipped runes" not in host.get(carnuta).text
    for table in (carnuta, gatitos):
        host.move(table, "set_option", option="teaching", on=1)
    assert "1 action left" in host.move(carnuta, "flip_runes").text
    assert "May play 2 ingredients" in host.move(gatitos, "extra_ingredient").text
    assert "May play 1 ingredient" in host.move(gatitos, "win_diner", seat=0, points=1).text


def test_a_panel_that_no_longer_applies_gives_way_to_the_table(host, gatitos):
    host.move(gatitos, "to_scoring")
    assert host.get(gatitos + "/left").url == gatitos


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
