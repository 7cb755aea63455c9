"""Sheets as households keep them: each is read rightly, or its doubts are asked."""

import io
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from assistant import clock
from assistant.formats.kinds import read_any
from assistant.formats.past.doubts import Answers
from assistant.games.problems import Problem
from assistant.words.past_plays import doubts_line

FIRST, SECOND = "C 2025-02-15 Eva 52 Pau 47", "C 2025-02-22 Eva 38 Pau 61"
CATS = "G 2025-02-22 Eva 11 Pau 16"
TWO = [FIRST, SECOND]


@pytest.fixture(autouse=True)
def _in_2025(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: clock.read_time("2025-12-01T12:00:00Z"))


def read(content, said):
    content = content.replace(" / ", "\n").encode() if isinstance(content, str) else content
    return read_any(io.BytesIO(content), Answers(said))


def games(content, *replies):
    """Each reply is a doubt's code and its answer, in the order in which they are asked."""
    said = {"game": ["carnuta"]}
    for code, answer in map(str.split, replies):
        doubt = read(content, said).doubts.open[0]
        assert doubt.problem.code == code
        said[doubt.key] = [answer]
    found = read(content, said)
    assert (doubts_line(found), found.skipped) == ("", [])
    return [
        " ".join(
            [play.game[0].upper(), str(play.when.day)]
            + [f"{seat.name} {seat.score}{'*' * seat.won}" for seat in play.seats]
        )
        for play in found.plays
    ]


PLAIN = {
    "no date heading": "Cuándo fue;Eva;Pau / 15/02/2025;52;47 / 22/02/2025;38;61",
    "empty corner": ";Eva;Pau / 15/02/2025;52;47 / 22/02/2025;38;61",
    "points of": "Fecha;Puntos de Eva;Pau (pts) / 15/02/2025;52;47 / 22/02/2025;38;61",
    "title's year": "Liga 2025 / Fecha;Eva;Pau / 15-feb;52;47 / sáb 22/2;38;61",
    "month's title": "Febrero 2025 / Día;Eva;Pau / 15;52;47 / sábado 22;38;61",
    "date in parts": "Día;Mes;Año;Eva;Pau / 15;2;2025;52;47 / 22;feb;2025;38;61",
    "sums": "Date,Eva,Pau / 2025-02-15,30+22,40+7=47 / 2025-02-22,38 pts,61",
    "running totals": "Date,Eva,Pau,Eva total,Pau total / 2025-02-15,52,47,52,47"
    " / 2025-02-22,38,61,90,108",
    "best score": "Date,Eva,Pau,Top score / 2025-02-15,52,47,52 / 2025-02-22,38,61,61",
    "two rows of headings": "Date,Eva,,,Pau,, / ,Day,Night,Total,Day,Night,Total"
    " / 2025-02-15,30,22,52,40,7,47 / 2025-02-22,30,8,38,31,30,61",
    "parts alone": "Fecha;Eva;;Pau; / ;Día;Noche;Día;Noche / 15/2/25;30;22;40;7"
    " / 22/2/25;30;8;31;30",
    "names below": "Fecha;Puntos; / ;Eva;Pau / 15/2/25;52;47 / 22/2/25;38;61",
    "totals below": "Date,Eva,Pau / 2025-02-15,52,47 / 2025-02-22,38,61 / ,90,108"
    " / Average,45,54 / ,, / Wins,1,1",
    "a summary table": "Date,Eva,Pau / 2025-02-15,52,47 / 2025-02-22,38,61 /  / Ranking"
    " / Name,Points,Won / Pau,108,1 / Eva,90,1",
    "a night off": "Date,Eva,Pau / 2025-02-15,52,47 / 2025-02-18,ill, / 2025-02-22,38,61",
    "side by side": "Date,Eva,Pau,,Date,Eva,Pau / 2025-02-15,52,47,,2025-02-22,38,61",
    "a pad": "Nombre;15/02/2025;22/02/2025;Total / Eva;52;38;90 / Pau;47;61;108",
    "a numbered pad": ",Game 1,Game 2 / Date,2025-02-15,2025-02-22 / Eva,52,38 / Pau,47,61",
    "two pads": ",2025-02-15 / Eva,52 / Pau,47 /  / ,2025-02-22 / Eva,38 / Pau,61",
    "by player, with totals": "Fecha;Quién;Puntos / 15/2/25;Eva;52 / ;Pau;47 / ;Suma;99"
    " / 22/2/25;Eva;38 / ;Pau;61 / ;; / ;Total Eva;90",
    "other words": "Velada;Druida;Cosecha / 15/2/25;Eva;52 / 15/2/25;Pau;47 / 22/2/25;Eva;38"
    " / 22/2/25;Pau;61",
    "dates as titles": "Name,Score / 2025-02-15 / Eva,52 / Pau,47 / 2025-02-22 / Eva,38 / Pau,61",
    "repeated pairs": "Date,Who,Pts,Rival,Pts / 2025-02-15,Eva,52,Pau,47"
    " / 2025-02-22,Eva,38,Pau,61",
    "lists": "Fecha;Jugadores;Resultado / 15/2/25;Eva y Pau;52-47 / 22/2/25;Eva, Pau;38-61",
    "results in a cell": "Fecha;Resultado / 15/2/25;Eva 52, Pau 47 / 22/2/25;Eva: 38 - Pau: 61",
    "spaces": "Fecha  Eva  Pau / 15/2/25  52  47 / 22/2/25  38  61",
    "one game's pad": "Carnuta 15/2/25 / ;Eva;Pau / Miel;30;40 / Seta;22;7 / Total;52;47 / "
    "22/2/25 / ;Eva;Pau / Día 1;30;31 / Noche 1;8;30 / Total;38;61",
    "undated pads": "15/2/25 / Name,Game 1,Game 2 / Eva,52, / Pau,47, /  / 22/2/25"
    " / Name,Game 1,Game 2 / Eva,38, / Pau,61,",
    "ticks and a tally": "date,player,score,won,total so far / 2025-02-15,Eva,52,no,52"
    " / 2025-02-15,Pau,47,no,47 / 2025-02-22,Eva,38,no,90 / 2025-02-22,Pau,61,no,108",
    "scores first": "15/2/25: 52 Eva, 47 Pau / 22/2/25 Carnuta 38 Eva 61 Pau",
    "oneself": "[15/2/25, 22:00] Eva: yo 52, Pau 47 / [22/2/25, 22:00] Pau: Eva 38 and me 61",
    "lined up": "Sent: 2025 / Carnuta /          Eva  Pau / Feb 15    52   47 / Feb 22    38   61",
    "short month": "Feb 2025 / Day,Eva,Pau / Sat 15th,52,47 / Sat 22nd,38,61",
    "numbered pads": "Game 1,2025-02-15 / ,Eva,Pau / Cards,30,40 / Bonus,22,7 / Total,52,47 / "
    "Game 2,2025-02-22 / ,Eva,Pau / Cards,30,31 / Bonus,8,30 / Total,38,61",
    "a footnote": "Date,Eva,Pau,Note / 2025-02-15,52,47*,*counted twice / 2025-02-22,38,61,",
    "senders above": "Eva, [15/02/2025 22:00] / Carnuta, solo 2: Eva 52, Pau 47 /  / "
    "Pau, [22/02/2025 22:00] / Carnuta Eva/Pau 38/61",
    "no headings": "15/02/2025;Eva;52;Pau;47 / 22/02/2025;Eva;38;Pau;61",
    "notes": "Carnuta 2025 /  / - 15 feb: Eva 52 Pau 47 (qué nervios) / - Feb 22nd Eva 38 y Pau 61",
    "face to face": "Sat 15/02/2025 Eva 52-47 Pau / 22/02/2025 Eva 38 - 61 Pau",
    "a line for each player": "15 de febrero de 2025 / Eva: 52 / Pau: 47 /  / 22/2/25 / Eva 38"
    " / Pau 61",
    "a chat": "15/2/25, 21:03 - Pau: ¿jugamos a las 10? / 15/2/25, 23:10 - Eva: carnuta Eva 52,"
    " Pau 47 / 22/2/25, 22:00 - Pau: Carnuta de hoy / Eva 38 / Pau 61",
}


@pytest.mark.parametrize("sheet", PLAIN.values(), ids=PLAIN)
def test_a_plain_sheet_needs_no_answer(sheet):
    assert games(sheet) == TWO


MIXED = {
    "merged": "Fecha;Juego;Eva;Pau / 15/2/25;Carnuta;52;47 / 22/2/25;;38;61 / ;Gatitos;11;16"
    " / ;Azul;70;80 / 23/2/25;;71;81",
    "ditto": 'Fecha;Juego;Eva;Pau / 15/2/25;Carnuta;52;47 / 22/2/25;";38;61 / ";Gatitos;11;16',
    "sections": "CARNUTA / Fecha;Eva;Pau / 15/2/25;52;47 / 22/2/25;38;61 /  / Azul"
    " / Fecha;Eva;Pau / 22/2/25;70;80 /  / Partidas de Gatitos / Fecha;Pau;Eva / 22/2/25;16;11",
    "columns for each": ";Carnuta;;Gatitos; / Fecha;Eva;Pau;Eva;Pau / 15/2/25;52;47;;"
    " / 22/2/25;38;61;11;16",
    "short titles": "Date,Game,Eva,Pau / 15/2/25,Carnuta,52,47 / 22/2/25,Carnuta,38,61"
    " / ,G. Glotones,11,16",
    "two in a line": "15/2/25 Carnuta: Eva 52, Pau on 47"
    " / 22/2/25 Carnuta: Eva 38, Pau 61. Then Gatitos: Eva 11, Pau 16",
    "one heading": "Date,Eva,Pau / Carnuta,, / 2025-02-15,52,47 / 2025-02-22,38,61"
    " / Gatitos Glotones,, / 2025-02-22,11,16",
    "a pad": "Fecha;15/2/25;22/2/25;22/2/25 / Juego;Carnuta;Carnuta;Gatitos / Eva;52;38;11"
    " / Pau;47;61;16",
    "notes": "15/2/25 Carnuta Eva 52, Pau 47 / 22/2/25 Azul Eva 70, Pau 80"
    " / 22/2/25 - Carnuta - Eva 38, Pau 61 / 22/2/25 Eva 11, Pau 16 (gatitos)",
}


@pytest.mark.parametrize("sheet", MIXED.values(), ids=MIXED)
def test_each_game_keeps_its_own_title(sheet):
    assert games(sheet) == [*TWO, CATS]


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        *((1, 2, "counter"), (3, 2, "small"), (99, 99, "counter"), (52, 90, "sum")),
        *((52, 61, "copy"), (47, 61, "copy"), (5, 23, "small"), (1200, 1500, "unlike")),
    ],
)
def test_numbers_speak_against_a_column_whatever_its_heading(first, second, why):
    sheet = f"Date,Eva,Pau,Zeta / 2025-02-15,52,47,{first} / 2025-02-22,38,61,{second}"
    assert games(sheet, "which_column unused") == TWO
    assert (
        games(sheet.replace("1200", "12").replace("1500", "15"), "which_column player")[0] != FIRST
    )
    assert read(sheet, {}).doubts.open[0].problem.params["why"] in (why, "sum")


def test_a_difference_as_large_as_the_scores_is_asked_about():
    sheet = "Date,Eva,Pau,Zeta / 2025-02-15,16,7,9 / 2025-02-22,5,13,8"
    assert games(sheet, "which_column unused")[0] == "C 2025-02-15 Eva 16 Pau 7"


def rows(*dates):
    return " / ".join(["Date,Eva,Pau", *(f"{day},52,47" for day in dates)])


def days(*arguments):
    return [game.split()[1] for game in games(*arguments)]


def test_one_odd_date_turns_no_other_round():
    sheet = rows("01/02/2025", "03/04/2025", "05/14/2025")
    assert days(sheet, "which_dates dmy", "odd_date 2025-05-04")[:2] == ["2025-02-01", "2025-04-03"]
    sheet = rows("13/01/2025", "14/01/2025", "15/01/2025", "01/02/2025", "02/14/2025")
    assert days(sheet, "odd_date 2025-02-14")[3:] == ["2025-02-01", "2025-02-14"]
    assert days(rows("1/13/2025", "1/14/2025", "2/1/2025"))[2] == "2025-02-01"


def test_a_year_that_may_come_first_or_is_missing_is_asked():
    assert days(rows("25-03-21"), "which_dates ymd") == ["2025-03-21"]
    assert days(rows("28 Dec", "4 Jan"), "which_year 2024") == ["2024-12-28", "2025-01-04"]
    titled = "Games 2024 / " + rows("28 Dec", "4 Jan")
    assert days(titled, "which_year 2025") == ["2024-12-28", "2025-01-04"]
    assert days(rows("Easter"), "which_day 2025-04-20") == ["2025-04-20"]


@pytest.mark.parametrize("cell", ["52-38", "52 38", "52,5", "52/38", "52?", "~52", "x", "#REF!"])
def test_a_cell_that_is_not_one_score_is_asked(cell):
    assert games(f"Date;Eva;Pau / 2025-02-15;{cell};47 / 2025-02-22;38;61", "odd_score 52") == TWO


@pytest.mark.parametrize("cell", ["#DIV/0!", "about 52"])
def test_a_players_only_cell_may_be_odd(cell):
    assert games(f"Date;Eva;Pau / 2025-02-15;{cell};47", "odd_score 52") == [FIRST]


@pytest.mark.parametrize(
    ("sheet", "reply", "first"),
    [
        ("Date,Eva,Pau,Leo / 2025-02-15,52,47,0 / 2025-02-16,1,2,50", "zero_or_absent -", FIRST),
        ("Date,Eva,Pau / 2025-02-15,52,47*", "who_won by_scores", FIRST),
        ("Date,Game,Eva,Pau / 2025-02-15,Carnutta,52,47", "which_title carnuta", FIRST),
        (
            "Date,Eva,Pau / Torneo / 2025-02-15,52,47 / Gatitos / 2025-02-16,1,2",
            "which_title carnuta",
            FIRST,
        ),
        (
            "Date,Name,Points,Total / 2025-02-15,Eva,50,52 / 2025-02-15,Pau,40,47",
            "which_score 3",
            FIRST,
        ),
        ("Date,Name,Score / 2025-02-15,Eva,52 / ,Pau,47 / ,Mesa,99", "which_column unused", FIRST),
        ("Date,Eva,Pau / 2025-02-15,52,47 / ,90,108 / ,140,150", "running_totals totals", FIRST),
        ("2025-02-15 Eva 52, Pau 47, 33", "stray_cells as_read", FIRST),
        ("[16/2/25, 9:00] Eva: ayer Eva 52, Pau 47", "which_day 2025-02-15", FIRST),
        (
            "Date,Eva,Pau / 2025-02-15,1,2 / 2025-02-16,2,1 / 2025-02-17,1,2",
            "points_or_places places",
            "C 2025-02-15 Eva None* Pau None",
        ),
    ],
)
def test_any_other_doubt_is_asked(sheet, reply, first):
    assert games(sheet, reply)[0] == first


@pytest.mark.parametrize(
    ("cells", "seats"),
    [
        *(("41;41;E", "Eva 41* Pau 41"), ("41;41;¡Pau! 🎉", "Eva 41 Pau 41*")),
        *(("41;41;ambos", "Eva 41 Pau 41"), ("41;41;Pau (Eva protesta)", "Eva 41 Pau 41*")),
        *(("41;41*;", "Eva 41 Pau 41*"), ("41 (2nd);41 (1st);", "Eva 41 Pau 41*")),
    ],
)
def test_a_winner_is_found_however_it_is_written(cells, seats):
    assert games(f"Fecha;Eva;Pau;Ganó / 15/2/25;{cells}") == [f"C 2025-02-15 {seats}"]


def test_a_form_sent_twice_and_a_correction_in_a_chat_are_asked_about():
    twice = read("Date,Eva,Pau" + " / 2025-02-15 21:04,52,47" * 2, {"game": ["carnuta"]})
    assert [doubt.problem.code for doubt in twice.doubts.open] == ["sent_twice"]
    chat = "[15/2/25, 22:00] Pau: Eva 50, Pau 47 / [15/2/25, 22:01] Eva: I had 52, not 50"
    assert games(chat, "odd_score 52") == [FIRST]


@pytest.mark.parametrize("gap", [" / ", ". "])
def test_someone_whose_score_was_not_kept_still_played(gap):
    notes = f"15/2/25 Leo 40{gap}Eva 52 / 22/2/25 Eva 38{gap}Leo: nobody counted{gap}Pau 61"
    assert games(notes)[1] == "C 2025-02-22 Eva 38 Leo None Pau 61"


def test_places_that_the_scores_cannot_give_are_pointed_out():
    sheet = "Date,Name,Score,Rank / 2025-02-15,A,9,1 / ,B,7,3 / ,C,7,2"
    (play,) = read(sheet, {"game": ["carnuta"]}).plays
    assert [remark.code for remark in play.remarks] == ["places_differ"]


def workbook():
    book, file = Workbook(), io.BytesIO()
    first, second = book.active, book.create_sheet("Gatitos")
    first.title = "Carnuta"
    for row in (
        ["Fecha", "Eva", "Pau"],
        [date(2025, 2, 15), 52, 47],
        [date(2025, 2, 22), 38.0, 61],
    ):
        first.append(row)
    for row in (["Fecha", "Eva", "Pau"], [date(2025, 2, 22), 11, 16], [None, 9, 8]):
        second.append(row)
    second.merge_cells("A2:A3")
    book.save(file)
    return file


def test_a_workbook_is_read_sheet_by_sheet():
    assert games(workbook().getvalue()) == [*TWO, CATS, "G 2025-02-22 Eva 9 Pau 8"]


@pytest.mark.parametrize("part", [b" " * 10_000_001, b"<a/>" * 100_001], ids=["bytes", "elements"])
def test_a_small_workbook_that_unpacks_to_too_much_is_refused(part):
    with zipfile.ZipFile(file := workbook(), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", part)
    with pytest.raises(Problem, match="workbook_too_big"):
        read(file.getvalue(), {})


BITS = ["", "", "Fecha", "Eva", "Pau", "Total", "Juego", "Jugador", "Puntos", "Ganador", "Carnuta"]
BITS += [
    "52",
    "1",
    "?",
    "-",
    "*",
    '"',
    "15/2/25",
    "3/4",
    "29 feb",
    "Eva 5, Pau 7",
    "Día",
    "²",
    "de",
]


@given(st.lists(st.lists(st.sampled_from(BITS), max_size=5), max_size=6), st.sampled_from(";, "))
def test_any_jumble_is_read_or_refused_and_its_doubts_can_be_worded(cells, separator):
    try:
        found = read("\n".join(map(separator.join, cells)), {"year": ["2025"]})
    except Problem as problem:
        assert problem.code in ("no_headings", "not_scores", "no_plays", "empty_file", "broken_row")
    else:
        assert "\n" not in doubts_line(found)
