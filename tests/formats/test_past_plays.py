"""Files of past plays, as people really keep and save them."""

import io
import json
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.formats import kinds
from assistant.formats.kinds import read_any
from assistant.formats.past import plays
from assistant.formats.past.dates import read_date
from assistant.formats.past.doubts import Answers
from assistant.formats.past.titles import game_called
from assistant.formats.past.values import read_plain_score
from assistant.games.problems import Malformed, Problem
from assistant.words.voice import explain_file
from tests.support import play_files

SHEET = """Fecha;Juego;Lugar;Íñigo;Begoña;Pau
21/02/2025;Carnuta;Café Ñu;40;35;?
7/3/2025;gatitos;;;9;12
"""
HELD = [
    ("carnuta", "2025-02-21", "Café Ñu", {"Íñigo": 40, "Begoña": 35, "Pau": None}),
    ("gatitos", "2025-03-07", "", {"Begoña": 9, "Pau": 12}),
]


def read(content, **said):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return read_any(file, Answers({"game": ["carnuta"]} | said))


def held(content):
    found = read(content)
    assert (found.skipped, found.remarks, found.doubts.open) == ([], [], [])
    return [
        (
            play.game,
            str(play.when.day),
            play.location,
            {seat.name: seat.score for seat in play.seats},
        )
        for play in found.plays
    ]


def tables(content):
    return [[seat.name for seat in play.seats] for play in read(content).plays]


def causes(found):
    return [(each.origin.number, each.cause.code) for each in found.skipped]


SAVED = {
    "clean": SHEET,
    "commas": SHEET.replace(";", ","),
    "tabs": SHEET.replace(";", "\t"),
    "spaces after commas": SHEET.replace(";", ", "),
    "sep line": "sep=;\n" + SHEET,
    "title": "Liga, 2025;;;;;\n\n" + SHEET + ";;;;;\n",
    "margin": "".join(f";{line};;\n" for line in SHEET.splitlines()),
    "quoted": "".join('"' + line.replace(";", '";"') + '"\n' for line in SHEET.splitlines()),
    "markdown": SHEET.replace(";", " | ").replace("Pau\n", "Pau\n---|---|---\n"),
    "upper case": SHEET.replace("Fecha;Juego", "FECHA ; JUEGO:").replace("Carnuta", "KARNUTA"),
    "old Mac lines": SHEET.replace("\n", "\r"),
    "decomposed": SHEET.replace("ñ", "n\u0303"),
    "formatted numbers": SHEET.replace("40;35", "40,00;3,5E+01").replace(";9;12", ";９;12 pts"),
    "dashes": SHEET.replace(";;;9", ";-;-;9"),
    "month first": SHEET.replace("21/02", "2/21").replace("7/3/2025", "March 7 2025"),
    **{code: SHEET.encode(code) for code in ("cp1252", "utf-8-sig", "utf-16", "utf-32")},
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_sheet_is_the_same_however_it_was_saved(content):
    assert held(content) == HELD


@pytest.mark.parametrize("write", play_files.FORMATS.values(), ids=play_files.FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_every_format_gives_the_same_plays(write, encoding):
    made = play_files.made_up(40)
    content = write(made).encode(encoding)
    assert held(content) == [
        (game_called(play.title), str(play.day), play.location, play.scores) for play in made
    ]
    winners = [seat.name for play in read(content).plays for seat in play.seats if seat.won]
    assert winners == [play.winner for play in made]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-03-14", "2026/3/14", "20260314", "14.03.26", "3-14-2026", "46095", "14-Mar-26"),
        *("March 14th, 2026", "sábado, 14 de marzo de 2026", "Sat Mar 14 2026", "sáb 14/3/2026"),
        *("2026-03-14T00:00:00.000Z", "14 MAR. 2026", "14/03/2026 0:00"),
    ],
)
def test_a_date_is_read_in_any_spelling(written):
    assert read_date(written).wall == datetime.fromisoformat("2026-03-14 12:00")


@pytest.mark.parametrize(
    "written", ["2026-03-14T21:30:00+01:00", "3/14/2026 9:30 PM", "14/3/26 9:30 p. m.", "46095,896"]
)
def test_a_date_keeps_its_hour(written):
    assert read_date(written).wall == datetime.fromisoformat("2026-03-14 21:30")


@pytest.mark.parametrize(
    "written", ["14/03", "March 2026", "2026", "31/02/2026", "0000-00-00", "ayer", "14/3/202"]
)
def test_no_part_of_a_date_is_made_up(written):
    with pytest.raises(Malformed):
        read_date(written)


@pytest.mark.parametrize(
    "written", ["21,7", "1.000", "5-", "(3)", "x", "#REF!", "1000", "4 5", "62-41", "2*4"]
)
def test_a_doubtful_score_is_never_guessed(written):
    with pytest.raises(Malformed):
        read_plain_score(written)


@pytest.mark.parametrize(
    ("title", "game"),
    [("Carnuta (2026)", "carnuta"), ("GATITOS", "gatitos"), ("Gatitos Explosivos", None)],
)
def test_a_title_is_ours_or_another_games(title, game):
    assert game_called(title) == game


def test_what_could_be_an_absence_or_an_unknown_score_is_pointed_out():
    found = read("Date,Ana,Luis,Pau\n2025-01-01,1,2,n/a\n2025-01-02,1,2,3\n")
    assert [remark.code for remark in found.remarks] == ["taken_as_absent"]


def test_place_is_a_rank_over_numbers_and_a_location_over_words():
    sheet = "Date,Player,Points,Place\n2025-01-01,Ana,5,{}\n2025-01-01,Luis,5,{}\n"
    (ranked,), (located,) = read(sheet.format(2, 1)).plays, read(sheet.format("Bar", "")).plays
    assert ([seat.won for seat in ranked.seats], ranked.location) == ([False, True], "")
    assert ([seat.won for seat in located.seats], located.location) == ([False, False], "Bar")


def test_names_and_scores_may_come_in_pairs_of_columns():
    sheet = "Date,Player 1,Score 1,Player 2,Player 2 score,Player 3,Score 3\n2025-01-01,A,1,B,,,"
    assert held(sheet) == [("carnuta", "2025-01-01", "", {"A": 1, "B": None})]


def one_day(*rows):
    return "\n".join(["Date,Player,Score,Location", *(row and f"2025-01-01,{row}" for row in rows)])


def test_the_rows_of_one_day_are_told_apart():
    assert tables(one_day("A,1", "B,2", "B,3", "A,4")) == [["A", "B"], ["B", "A"]]
    assert tables(one_day("A,1", "B,2", "", "C,3", "A,4")) == [["A", "B"], ["C", "A"]]
    assert tables(one_day("A,1,Bar", "B,2,", "C,3,Home", "D,4,")) == [["A", "B"], ["C", "D"]]
    assert tables(one_day("A,1,Bar", "", "B,2,Barr", "", "C,3,Bar")) == [["A", "B", "C"]]


def test_rows_that_could_be_cut_another_way_are_asked_about_or_skipped():
    cut = read(one_day("A,1", "B,2", "D,2", "C,3", "A,4", "B,5"))
    assert [doubt.problem.code for doubt in cut.doubts.open] == ["rows_split"]
    by_name = read(one_day("A,1", "A,2", "B,3", "B,4"))
    assert (by_name.plays, causes(by_name)) == ([], [(2, "unclear_rows")])


def test_a_date_written_once_serves_the_rows_under_it():
    sheet = "#,Date,Game,Name,Score\n1,2025-01-01,Carnuta,A,1\n2,,,B,2\n"
    sheet += "3,2025-01-02,Gatitos,A,3\n4,,,B,4"
    assert held(sheet) == [
        ("carnuta", "2025-01-01", "", {"A": 1, "B": 2}),
        ("gatitos", "2025-01-02", "", {"A": 3, "B": 4}),
    ]


def test_the_rows_of_our_csv_go_by_their_headings():
    sheet = "Date,Game,Player,Points,GATITOS GLOTONES: SIDES,Gatitos Glotones: Comensales\n"
    (play,) = read(sheet + "2025-01-01,Gatitos,A,8,3,5\n2025-01-01,Gatitos,B,9,3,5").plays
    assert [(seat.score, seat.rows) for seat in play.seats] == [(8, (5, 3)), (9, ())]


def test_bg_stats_oddities():
    def play(*scores, **more):
        seats = [{"playerRefId": who, "score": score} for who, score in scores]
        return {"gameRefId": 1, "playDate": "2025-01-01 20:00:00", "playerScores": seats} | more

    export = {
        "players": [{"id": 1, "name": "Anon", "isAnonymous": True}, {"id": 2, "name": "Ana"}],
        "games": [{"id": 1, "name": "The druids one", "bggId": 457386}],
        "plays": [
            play((1, "6+6+7-10"), (1, None), (2, 4), ignored=True, comments="x" * 600),
            play((1, "21,7"), (2, "3")),
            play((9, "1"), (2, "3")),
            7,
        ],
    }
    found = read(json.dumps(export))
    (first,) = found.plays
    assert [seat[:2] for seat in first.seats] == [(None, 9), (None, None), ("Ana", 4)]
    assert (first.left_out, len(first.note), first.remarks[0].code) == (True, 500, "text_cut")
    assert causes(found) == [(2, "not_a_score"), (3, "missing"), (4, "wrong_type")]


def test_two_people_of_one_name_in_bg_stats_stay_two():
    export = json.loads(play_files.bgstats(play_files.made_up(1)))
    for player in export["players"]:
        player["name"] = "Dani"
    export["plays"][0]["playerScores"] = [{"playerRefId": 1}, {"playerRefId": 0}]
    assert tables(json.dumps(export)) == [["Dani (2)", "Dani"]]


def test_board_game_geek_oddities():
    found = read(
        'This XML file does not appear to have any style.\n<plays total="250">'
        '<play id="7" date="2025-01-01" quantity="3" incomplete="1" length="20">'
        '<item name="Karnuta"/><comments>Tom &amp; Co</comments><players>'
        '<player name="Anonymous player"/><player name="" username="ana" score="3" win="1"/>'
        '</players></play><play date="0000-00-00"><item name="Carnuta"/></play></plays>'
    )
    (play,) = found.plays
    assert (play.names, play.note, play.minutes, play.left_out) == (
        (None, "ana"),
        "Tom & Co",
        20,
        True,
    )
    assert [remark.code for remark in play.remarks] == ["incomplete_play", "several_plays"]
    assert causes(found) == [(2, "not_a_date")]
    assert explain_file(found.remarks[0]).startswith("The file has 2 of 250 plays")


def zipped(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, "")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (zipped("xl/workbook.xml"), "The workbook is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx or CSV"),
        (zipped("word/document.xml"), "word processor"),
        (zipped("plays.csv"), "compressed archive"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"SQLite format 3\0", "a database"),
        ("<!DOCTYPE html><p>Sign in", "a web page"),
        ("<items/>", "not BoardGameGeek’s list"),
        ('<!DOCTYPE plays [<!ENTITY a "Ana">]><plays>&a;</plays>', "entities, which are refused"),
        ("<plays>\n<play>", "cut short at line 2"),
        ("<plays>" + "<a>" * 30, "nested more than 20"),
        ("Dear Ana,\nwho won?", "No games were found"),
        ("Date," + "A," * 500 + "\n2025-01-01,1", "more than 500 columns"),
        ("Date,A,B\n" + "," * 1_000_001, "1000000 cells"),
        ("Item,Qty,Price\nMilk,2,1.20\nBread,1,0.95", "does not look like scores"),
        ("Date,Ana,Luis\n", "no plays in it"),
        ('Date,A,B\n2025-01-01,"1,2\n2025-01-02,3,4\n', "Near row 2, a quotation mark"),
        (SHEET.encode("utf-16-le"), "Save it again as UTF-8"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_taken_is_named(content, said):
    with pytest.raises(Problem) as raised:
        read(content)
    assert said in explain_file(raised.value)


@pytest.mark.parametrize("write", play_files.FORMATS.values(), ids=play_files.FORMATS)
@pytest.mark.parametrize(
    ("module", "limit", "code"),
    [(plays, "MAX_PLAYS", "too_many_games"), (kinds, "MAX_PAST", "plays_too_big")],
)
def test_a_file_past_a_limit_is_refused(write, module, limit, code, monkeypatch):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(Malformed) as raised:
        read(write(play_files.made_up(4)))
    assert raised.value.code == code


@given(st.sampled_from(list(play_files.FORMATS.values())), st.integers(0, 999), st.text(max_size=4))
def test_a_damaged_file_is_read_or_explained_in_one_line(write, at, damage):
    text = write(play_files.made_up(3))
    at = at * len(text) // 1000
    try:
        found = read(text[:at] + damage + text[at + 2 :])
        problems = [each.cause for each in found.skipped] + [d.problem for d in found.doubts.open]
    except Problem as problem:
        problems = [problem]
    assert all(len(explain_file(problem).splitlines()) == 1 for problem in problems)


def test_headings_that_come_again_are_followed():
    sheet = (
        "Fecha;Juego;Ana;Luis\n14/03/2025;Carnuta;50;40\n\n"
        "fecha;Luis;Pau;Ana;Juego\n14/04/2025;60;35;20;Carnuta\n"
    )
    assert [scores for *_, scores in held(sheet)] == [
        {"Ana": 50, "Luis": 40},
        {"Ana": 20, "Luis": 60, "Pau": 35},
    ]


def test_a_player_may_score_one_two_and_three():
    rows = "".join(f"2025-03-1{n},Gatitos,12,{n}\n" for n in (1, 2, 3))
    assert [scores["Marta"] for *_, scores in held("Date,Game,Ana,Marta\n" + rows)] == [1, 2, 3]
