"""Files are read a block at a time, by either of ijson's parsers."""

import io
import json

import ijson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.formats import text
from assistant.formats.backup import read_contents
from assistant.formats.files import read_json
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from tests.support import histories


@pytest.fixture(params=[ijson.backend, "python"])
def parser(request, monkeypatch):
    """A phone has only the one in Python."""
    for name in ("items", "basic_parse_coro"):
        monkeypatch.setattr(ijson, name, getattr(ijson.get_backend(request.param), name))


def fault(content):
    with pytest.raises(Malformed) as raised:
        read_json(io.BytesIO(content))
    return raised.value.code, raised.value.params


def test_a_fault_far_into_a_file_has_its_line(parser):
    before, _, after = json.dumps(histories.backup(40), indent=1).rpartition('"do":')
    assert len(before) > text.BLOCK
    line = {"line": before.count("\n") + 1}
    assert fault(f'{before}"do"{after}'.encode()) == (Reason.NOT_JSON, line)
    assert fault(f'{before}"do": "fini'.encode()) == (Reason.CUT_SHORT, line)


@pytest.mark.parametrize("encoding", [*text.ENCODINGS, "utf_8_sig"])
def test_a_backup_whose_only_accent_comes_late_is_read_in_any_key_order(encoding, parser):
    backup = json.loads(json.dumps(histories.backup(60)).replace("\\u00cd\\u00f1", "In"))
    backup["games"][-1]["players"][0] = "Begoña"
    written = json.dumps(backup, ensure_ascii=False, sort_keys=True, indent="\t")
    assert written.index("ñ") > text.BLOCK
    contents = read_contents(read_json(io.BytesIO(written.encode(encoding))))
    assert (len(contents.games), list(contents.games)) == (60, backup["games"])


@pytest.mark.parametrize("opening", [30, 31])
def test_a_letter_at_the_end_of_what_the_library_sees_is_not_misread(opening, monkeypatch):
    monkeypatch.setattr(text, "OPENING", opening)
    assert "".join(text.read_text(io.BytesIO(("Begoña" + "ñ" * 40).encode()))).endswith("ññ")


SPANISH = ["Ñ", "é", "Íñigo", "ÑOÑO", "Mª", "1º", "¿Quién?", "«Tía»", "“Ana”", "Agüero", "ñ" * 30]


@given(
    st.lists(st.sampled_from(SPANISH), min_size=1, max_size=4),
    st.sampled_from(text.ENCODINGS),
    st.sampled_from([None, 2, "\t", "\u00a0" * 4]),
)
def test_a_short_spanish_file_is_never_misread(names, encoding, indent):
    written = json.dumps({"players": names}, ensure_ascii=False, indent=indent)
    content = written.replace("\n", "\r\n").encode(encoding)
    assert read_json(io.BytesIO(content)) == {"players": names}


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\u00a0")), max_size=4))
def test_utf8_is_never_misread_whatever_the_names(names):
    content = json.dumps({"players": names}, ensure_ascii=False).encode()
    assert read_json(io.BytesIO(content)) == {"players": names}


def test_half_an_emoji_is_no_crash(parser):
    content = rb'{"format": 1, "game": "carnuta", "players": ["\ud83d", "\udc08"], "moves": []}'
    with pytest.raises(Malformed):
        list(read_contents(read_json(io.BytesIO(content))).records())
