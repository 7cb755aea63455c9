import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.formats.backup import read_file
from assistant.games.problems import Problem
from assistant.words.voice import explain_file

RECORD = {
    "format": 1,
    "game": "gatitos",
    "players": ["Íñigo", "Ana"],
    "options": {"diners": 9},
    "moves": [{"do": "start", "seat": 0}, {"do": "win_diner", "seat": 1, "points": 4, "side": 1}],
}
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=2)


def records(content):
    return list(read_file(io.BytesIO(content)).records())


def changed(**keys):
    return json.dumps(RECORD | keys).encode()


def with_move(**move):
    return changed(moves=[RECORD["moves"][0], move])


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-32"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("  ", "\u00a0 ").encode(),
        TEXT.replace("Í", "I\u0301").encode(),
        TEXT.replace("4", "4.0").encode(),
        json.dumps(RECORD, sort_keys=True, indent="\t").encode(),
    ],
    ids=["bom", "utf16", "utf32", "ansi", "crlf", "nbsp", "nfd", "float", "reindented"],
)
def test_a_file_that_an_editor_has_been_through_is_the_same_game(content):
    assert records(content) == records(TEXT.encode())


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "The file is empty."),
        (TEXT.encode()[:-20], "cut short at line"),
        (b'{"format": 1,\n "game" "x"}', "not valid JSON near line 2"),
        ("{“format”: 1}".encode(), "curly quote"),
        (b"\x89PNG\r\n\x1a\n\x00\x81", "not text"),
        (TEXT.encode("utf-16-le"), "Save it again as UTF-8"),
        (b"```json\n" + TEXT.encode(), "other text before the JSON"),
        (b"{}\nSent from my phone", "not valid JSON near line 2"),
        (b"[1, 2]", "not a Sobremesa record"),
        (b'{"format": ' + b"9" * 5000 + b"}", "not valid JSON"),
        (changed(extra=json.loads("[" * 20 + "]" * 20)), "nested more than 20"),
        (changed(format=2), "Format 2 is newer"),
        (changed(format=True), "format: It must be a whole number"),
        (changed(game="chess"), "game: “chess” is not one of: carnuta, gatitos"),
        (changed(players=["Ana"]), "players: Gatitos Glotones takes 2 to 8"),
        (changed(players=["Ana", "ANA"]), "Two players are called “ANA”"),
        (changed(players=["Ana", " "]), "players[1]: A name needs"),
        (changed(players=["Ana", "x" * 41]), "41 characters, and 40 is the most"),
        (changed(options={"diners": 4}), "options.diners: It must be a number from 5"),
        (changed(zone="../../etc"), "is not a time zone"),
        (changed(moves=[{"do": "end_turn"}] * 5001), "5000 entries"),
        (with_move(do="fly"), "move 2: This game has no move called “fly”"),
        (with_move(do="win_diner", seat=0), "move 2: points: This is missing"),
        (with_move(do="win_diner", seat=0, points=1000), "from -999 to 999"),
        (with_move(do="win_diner", seat=0, points=1, sides=2), "“sides” does not belong"),
        (with_move(do="win_diner", seat=2, points=1), "move 2: There is no seat 2"),
        (with_move(do="end_turn", at="noon"), "move 2: at: It must be a time"),
        (changed(kind="backup", players=[], boxes={}, games=[7]), "game 1, It must be an object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_place(content, said):
    with pytest.raises(Problem) as raised:
        records(content)
    assert said in explain_file(raised.value)


def test_nesting_twenty_deep_is_within_the_limit():
    assert len(records(changed(extra=json.loads("[" * 19 + "]" * 19)))) == 1


WORDS = st.sampled_from(
    [
        "do",
        "seat",
        "points",
        "from",
        "move",
        "target",
        "at",
        "moves",
        "id",
        "kind",
        "box",
        "backup",
        "boxes",
        "games",
        "carnuta",
        "gatitos",
        "start",
        "undo",
        "amend",
        "insert",
        "join",
        "score",
        "ingredient",
        "day1",
        "per",
        "old",
        "name",
        "faces",
        "order",
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)
MOVES = st.lists(st.builds(lambda do, rest: rest | {"do": do}, WORDS, st.dictionaries(WORDS, JSON)))


@given(
    st.binary()
    | st.builds(lambda key, value: changed(**{key: value}), st.sampled_from(list(RECORD)), JSON)
    | st.builds(
        lambda moves, keys: changed(**keys | {"moves": moves}), MOVES, st.dictionaries(WORDS, JSON)
    )
    | st.builds(lambda box: changed(kind="box", boxes={"carnuta": box}), JSON)
)
def test_any_file_is_read_or_explained_in_one_line(content):
    try:
        assert len(records(content)) <= 1
    except Problem as problem:
        assert len(explain_file(problem).splitlines()) == 1
        assert explain_file(problem).rstrip(")").endswith((".", "?", *"0123456789"))
