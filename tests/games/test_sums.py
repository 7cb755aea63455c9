import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.games.problems import Malformed
from assistant.games.sums import parse_sum

TYPED_FORMS = {
    **dict.fromkeys([" 7 ", "+7", "07", "７", "10−3", "7,0", "7.0"], 7),
    **{"4 + 8": 12, "4+8+": 12, "2x4+6": 14, "2*4": 8, "-3": -3, "2×-3": -6, "0": 0},
}
NOT_SCORES = {
    "7,5": "not_whole",
    "1.000": "not_whole",
    "1_0": "stray_character",
    "1e3": "stray_character",
    "abc": "stray_character",
    "2²": "stray_character",
    "4 8": "missing_sign",
    "4++8": "misplaced_sign",
    "×4": "misplaced_sign",
    "-": "no_number",
    "9" * 400: "out_of_range",
    "999+1": "out_of_range",
    "9" * 401: "too_long",
    "+".join("1" * 31): "too_many_terms",
}


@pytest.mark.parametrize(("typed", "value"), TYPED_FORMS.items())
def test_a_number_is_read_however_it_is_typed(typed, value):
    assert parse_sum(typed).value == value


@pytest.mark.parametrize(("typed", "code"), NOT_SCORES.items(), ids=lambda text: text[:9])
def test_what_is_not_a_score_is_refused_with_its_cause(typed, code):
    with pytest.raises(Malformed) as raised:
        parse_sum(typed)
    assert raised.value.code == code


def test_blank_is_not_zero():
    assert parse_sum("  ") is None


@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(0, 6)), min_size=1, max_size=30))
def test_a_sum_of_products_has_its_arithmetic_value(terms):
    typed = "+".join(f"{a}x{b}" for a, b in terms)
    assert parse_sum(typed).terms == tuple(a * b for a, b in terms)


@given(st.text() | st.text("0123456789+-×x., "))
def test_any_text_is_refused_or_reads_the_same_when_shown_again(typed):
    try:
        parsed = parse_sum(typed)
    except Malformed as problem:
        assert problem.code in NOT_SCORES.values()
    else:
        assert parsed is None or parse_sum(parsed.text) == parsed
