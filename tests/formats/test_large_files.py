"""Files are read through a window, which must change neither their values nor their faults."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.formats import scanner, text
from assistant.formats.backup import read_contents
from assistant.formats.files import read_json
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from tests.support import histories

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.text(max_size=80),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=40), inner),
    max_leaves=15,
)


def fault(content):
    with pytest.raises(Malformed) as raised:
        read_json(io.BytesIO(content))
    return raised.value.code, raised.value.params


@given(JSON, st.sampled_from([None, 2]), st.booleans(), st.integers(1, 30))
def test_a_value_is_the_same_wherever_the_blocks_end(value, indent, escaped, size):
    written = json.dumps(value, indent=indent, ensure_ascii=escaped)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanner, "WINDOW", 16)
        reader = scanner.Scanner(written[at : at + size] for at in range(0, len(written), size))
        assert reader.value(0) == value
        reader.end()


@pytest.mark.parametrize("indent", [None, 1])
def test_a_fault_far_into_a_file_has_its_line_and_column(indent):
    before, _, after = json.dumps(histories.backup(200), indent=indent).rpartition('"do":')
    assert len(before) > 4 * scanner.WINDOW
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(f'{before}"do"{after}')
    place = {"line": expected.value.lineno, "column": expected.value.colno}
    assert fault(f'{before}"do"{after}'.encode()) == (Reason.NOT_JSON, place)
    assert fault(f'{before}"do": "fini'.encode())[0] == Reason.CUT_SHORT


@pytest.mark.parametrize("encoding", [*text.ENCODINGS, "utf_8_sig"])
def test_a_backup_whose_only_accent_comes_late_is_read_in_any_encoding_and_key_order(encoding):
    backup = json.loads(json.dumps(histories.backup(100)).replace("\\u00cd\\u00f1", "In"))
    backup["games"][-1]["players"][0] = "Begoña"
    written = json.dumps(backup, ensure_ascii=False, sort_keys=True, indent="\t")
    assert written.index("ñ") > 2 * text.BLOCK
    with io.BytesIO(written.encode(encoding)) as file:
        contents = read_contents(read_json(file))
    assert list(contents.games) == backup["games"]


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


@given(st.lists(st.text(max_size=40), max_size=4))
def test_utf8_is_never_misread_whatever_the_names(names):
    content = json.dumps({"players": names}, ensure_ascii=False).encode()
    assert read_json(io.BytesIO(content)) == {"players": names}


@pytest.mark.parametrize("gap", [20, 300_000])
def test_utf8_with_a_damaged_byte_is_refused_at_that_byte(gap):
    content = '{"players": ["Begoña",'.encode() + b" " * gap + b'"Jos\xe9"]}'
    assert fault(content) == (Reason.NOT_TEXT, {"byte": content.index(b"\xe9") + 1})
