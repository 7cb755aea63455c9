"""Past plays on the screen: the preview, the import, and taking it back."""

import io

from assistant.web.transfer import forms
from tests.support import play_files
from tests.support.visitor import Visitor
from tests.web.test_past_games import edit, exported, log

PLAYS = play_files.made_up(5)


def upload(visitor, text, name="plays.csv"):
    return visitor.post("/data", {"file": (io.BytesIO(text.encode()), name)})


def answer(visitor, preview, **answers):
    form = preview.form("#p [type=hidden], #p [type=radio]:checked")
    for select in preview.select("#p select"):
        chosen = select.css_first("[selected]") or select.css_first("option")
        form.setdefault("player", []).append(chosen.attrs.sget("value"))
    return visitor.post("/data", form | answers, content_type="multipart/form-data")


def bring_in(visitor, text, name="plays.csv"):
    return answer(visitor, upload(visitor, text, name), confirm=1)


def summary(preview):
    return preview.texts("#summary > *")


def test_the_preview_says_everything_and_stores_nothing(host):
    sheet = (
        "Date\tGame\tAna\tLuis\tWinner\n2025-01-01\tCarnuta\t9\t5\tLuis\n"
        "2025-01-02\tAzul\t1\t2\t\n2025-01-03\tCarnuta\t4\t\t\n"
    )
    preview = host.post("/data", {"pasted": sheet})
    assert summary(preview) == [
        *("1 game will be added", "Skipped: 1.", "Worth a look: 1."),
        "Plays of other games, skipped: 1. Azul (1).",
    ]
    assert preview.texts(".remarks li") == [
        "Row 4 (2025-01-03): Carnuta takes 2 to 4 players here.",
        "Row 2 (2025-01-01): Its winner stands, although another player scored more.",
    ]
    assert exported(host, "Player") == []
    assert "Games added: 1." in answer(host, preview, confirm=1).text
    assert exported(host, "Player", "Points", "Won") == [("Ana", "9", "0"), ("Luis", "5", "1")]


def test_what_is_ambiguous_is_asked_and_never_assumed(host):
    preview = upload(host, "Date,Ana,Luis\n03/04/2025,5,4\n")
    assert preview.texts("legend") == [
        "Which game were these plays of?",
        "Which day is 03/04/2025?",
    ]
    preview = answer(host, preview, game="gatitos", confirm=1)
    assert (preview.select("[name=confirm]"), exported(host, "Date")) == ([], [])
    answer(host, answer(host, preview, dates="mdy"), confirm=1)
    assert exported(host, "Date", "Game")[0] == ("2025-03-04 12:00", "Gatitos Glotones")


def test_names_are_matched_to_the_groups_players_and_can_be_matched_otherwise(host):
    log(host, {"Inés": 1, "Luis": 2, "Francisco": 3})
    preview = upload(host, "Date,Game,Ines,LUIS,Paco,Zoe\n2025-05-01,Carnuta,4,5,6,7\n")
    assert preview.texts("[selected]") == ["Inés", "Luis"]
    clash = answer(host, preview, player=["Inés", "Luis", "Luis", "Zoe"])
    assert "Two players are called “Luis”" in clash.texts(".remarks li")[0]
    answer(host, preview, player=["Inés", "Luis", "Francisco", "Zoe"], confirm=1)
    assert exported(host, "Player")[3:] == [("Inés",), ("Luis",), ("Francisco",), ("Zoe",)]


def test_importing_again_adds_nothing_from_the_same_file_or_any_other_format(host):
    bring_in(host, play_files.by_player(PLAYS))
    ours = host.get("/data/results.csv?for=es").html
    for text in (ours, *(write(PLAYS) for write in play_files.FORMATS.values())):
        assert summary(upload(host, text)) == ["There is nothing new to add", "Already here: 5."]


def test_a_play_is_known_again_after_it_was_changed_or_deleted_here(host):
    first, second, *_ = bring_in(host, play_files.by_game(PLAYS + PLAYS[-1:])).tables
    edit(host, first, date="2020-01-01", total=["1"])
    host.client.post(second + "/delete", data={"csrf_token": host.token})
    assert summary(upload(host, play_files.by_game(PLAYS + PLAYS[-1:] * 2))) == [
        "1 game will be added",
        "Different here, and kept as it is: 1.",
        "Deleted here, and left so: 1.",
        "Already here: 4.",
    ]


def test_one_import_is_taken_back_whole_by_its_own_group_only(app, host):
    bring_in(host, play_files.bgg(PLAYS[:2]), "first.xml")
    kept = exported(host, "Game id", "Player")
    page = bring_in(host, play_files.bgg(PLAYS), "<b>second.xml")
    assert page.texts(".asks summary")[0].startswith("Take back <b>second.xml 3 games")
    action = page.attributes(".asks form", "action")[0]
    assert Visitor(app).post(action).notices[0].endswith("Games erased: 0.")
    assert host.post(action).notices[0].endswith("Games erased: 3.")
    assert exported(host, "Game id", "Player") == kept
    assert summary(upload(host, play_files.bgg(PLAYS)))[0] == "3 games will be added"


def test_a_long_file_is_held_in_pieces_and_a_damaged_one_imports_nothing(host, monkeypatch):
    monkeypatch.setattr(forms, "_PIECE", 100)
    preview = upload(host, play_files.bgstats(PLAYS))
    pieces = preview.attributes("[name=held]", "value")
    assert "did not arrive whole" in answer(host, preview, held=pieces[:-1], confirm=1).notices[0]
    assert "Games added: 5." in answer(host, preview, confirm=1).text


def test_a_paste_that_is_refused_is_still_there(host):
    page = host.post("/data", {"pasted": "Ana 5, Luis 3"})
    assert (page.status, page.texts("details[open] textarea")) == (422, ["Ana 5, Luis 3"])


def test_a_column_can_be_called_not_a_player(host):
    preview = upload(host, "Date,Game,Ana,Luis,Beers\n2025-03-14,Carnuta,50,40,3\n")
    answer(host, answer(host, preview, player=["Ana", "Luis", ""]), confirm=1)
    assert exported(host, "Player") == [("Ana",), ("Luis",)]


def test_a_short_year_that_may_have_been_written_first_is_pointed_out(host):
    preview = upload(host, "Date,Game,Ana,Luis\n26-03-14,Carnuta,50,40\n")
    assert "Its year is read as 2014." in preview.texts(".remarks li")[0]


def test_our_csv_gives_no_place_to_an_unknown_score(app, host):
    log(host, {"Ana": 50, "Luis": ""})
    other = Visitor(app)
    bring_in(other, host.get("/data/results.csv").html)
    assert exported(other, "Place") == exported(host, "Place") == [("",), ("",)]
