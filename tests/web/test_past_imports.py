"""Past plays on the screen: the preview, the import, and taking it back."""

import io

from assistant.services.group import groups, players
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
        form.setdefault(select.attrs["name"], []).append(chosen.attrs.sget("value"))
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
        *("1 game will be added", "Skipped: 1."),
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
        "Which day is 03/04/2025?",
        "Which game was played?",
    ]
    preview = answer(host, preview, confirm=1, **{"answer-game": "gatitos"})
    assert (preview.select("[name=confirm]"), exported(host, "Date")) == ([], [])
    answer(host, answer(host, preview, **{"answer-dates": "mdy"}), confirm=1)
    assert exported(host, "Date", "Game")[0] == ("2025-03-04 12:00", "Gatitos Glotones")


def test_names_are_matched_to_the_groups_players_and_can_be_matched_otherwise(host):
    log(host, {"Inés": 1, "Luis": 2, "Francisco": 3})
    preview = upload(host, "Date,Game,Ines,LUIS,Paco,Zoe\n2025-05-01,Carnuta,4,5,6,7\n")
    assert preview.texts(".who [selected]") == ["Inés", "Luis"]
    clash = answer(host, preview, player=["Inés", "Luis", "Luis", "Zoe"])
    assert "Two players are called “Luis”" in clash.texts(".remarks li")[0]
    answer(host, preview, player=["Inés", "Luis", "Francisco", "Zoe"], confirm=1)
    assert exported(host, "Player")[3:] == [("Inés",), ("Luis",), ("Francisco",), ("Zoe",)]
    again = upload(host, "Date,Game,Paco,Zoe\n2025-06-01,Carnuta,4,5\n")
    assert again.texts(".who [selected]") == ["Francisco", "Zoe"]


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
    assert "Games erased: 0." in Visitor(app).post(action).notices[0]
    assert "Games erased: 3." in host.post(action).notices[0]
    assert exported(host, "Game id", "Player") == kept
    assert summary(upload(host, play_files.bgg(PLAYS)))[0] == "3 games will be added"


def test_a_long_file_is_held_in_pieces_and_a_damaged_one_imports_nothing(host, monkeypatch):
    monkeypatch.setattr(forms, "_PIECE", 100)
    preview = upload(host, play_files.bgstats(PLAYS))
    pieces = preview.attributes("[name=held]", "value")
    assert "did not arrive whole" in answer(host, preview, held=pieces[:-1], confirm=1).notices[0]
    assert "Games added: 5." in answer(host, preview, confirm=1).text


def test_a_paste_that_is_refused_is_still_there(host):
    page = host.post("/data", {"pasted": "Ana won"})
    assert (page.status, page.texts("details[open] textarea")) == (422, ["Ana won"])


def roles(preview):
    return preview.texts(".sheet-read [selected]")


def test_the_sheet_is_drawn_with_its_roles_and_the_games_follow_a_change(host):
    sheet = "Carnuta\nDate,Ana,Luis,Pau,Weather\n2025-03-14,50,40,45,<b>rain\nTotal,50,40,45,\n"
    preview = upload(host, sheet)
    assert roles(preview) == ["Date", "A player", "A player", "A player", "Not used"]
    assert preview.texts(".sheet-read tbody tr") == [
        *("1 Not a game Carnuta", "3 2025-03-14 50 40 45 <b>rain"),
        "4 Not a game Total · 50 · 40 · 45",
    ]
    preview = answer(host, preview, **{"answer-role-3": "unused", "answer-role-4": "note"})
    assert preview.texts("#plays li")[0].startswith("Ana 50 · Luis 40 Carnuta")
    answer(host, preview, confirm=1)
    assert exported(host, "Player", "Note") == [("Ana", "<b>rain"), ("Luis", "<b>rain")]


def test_a_suspect_column_is_asked_about_unless_the_group_knows_the_name(host):
    sheet = "Date,Game,Ana,Luis,Nico\n2025-03-14,Carnuta,50,40,3\n"
    preview = answer(host, upload(host, sheet), confirm=1)
    assert (roles(preview)[-1], exported(host, "Player")) == ("?", [])
    assert roles(answer(host, preview, **{"answer-column-4": "unused"}))[-1] == "Not used"
    log(host, {"Nico": 1, "Ana": 2})
    assert summary(upload(host, sheet)) == ["1 game will be added"]


def test_an_odd_cell_takes_a_typed_answer_that_fits(host):
    preview = upload(host, "Date,Game,Ana,Luis\n2025-03-14,Carnuta,5o,40\n")
    (field,) = preview.attributes(".doubt [type=text]", "name")
    assert "“fifty” does not fit here." in answer(host, preview, **{field: "fifty"}).text
    answer(host, answer(host, preview, **{field: "50"}), confirm=1)
    assert exported(host, "Points") == [("50",), ("40",)]


def test_a_changed_score_is_offered_as_a_correction(host):
    sheet = "Date,Game,Ana,Luis\n2025-03-14,Carnuta,50,{}\n"
    bring_in(host, sheet.format(40))
    preview = bring_in(host, sheet.format(60))
    assert preview.texts(".doubt p") == [
        "We have Ana 50 · Luis 40",
        "The file says Ana 50 · Luis 60",
    ]
    field = preview.attributes(".doubt input", "name")[0]
    preview = answer(host, preview, **{field: "fix"})
    assert summary(preview) == ["1 game will be corrected"]
    answer(host, preview, confirm=1)
    assert exported(host, "Points", "Won") == [("50", "0"), ("60", "1")]


def test_a_merged_spelling_is_remembered_in_a_backup_too(app, host, library):
    log(host, {"Luis": 1, "Ana": 2})
    sheet = "Date,Game,Ana,Lucho\n2025-03-14,Carnuta,50,40\n"
    bring_in(host, sheet)
    group_id = groups.host(library).id
    (lucho,) = (each for each in players.all_players(library, group_id) if each.name == "Lucho")
    players.rename_player(library, group_id, lucho, "Luis", merge_into="Luis")
    other = Visitor(app)
    upload(other, host.get("/data/backup.json").html)
    for each in (host, other):
        assert "Games added: 1." in bring_in(each, sheet + "2025-03-15,Carnuta,51,41").text
        assert set(exported(each, "Player")) == {("Ana",), ("Luis",)}


def test_our_csv_gives_no_place_to_an_unknown_score(app, host):
    log(host, {"Ana": 50, "Luis": ""})
    other = Visitor(app)
    bring_in(other, host.get("/data/results.csv").html)
    assert exported(other, "Place") == exported(host, "Place") == [("",), ("",)]
