import pytest
from hypothesis import given
from hypothesis import strategies as st

from sightstick.files.numbers import parse_number
from sightstick.files.units import coordinate_mm, parse_length, parse_scale, table_length_mm


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("6'", 1.8288), ('2"', 0.0508), ("150ft", 45.72), ("20 Yards", 18.288), ("1,5 m", 1.5),
        (".5 KM", 500), ("5' 6\"", 1.6764), ('1/2"', 0.0127), ("25 paces", 19.05),
        ("2 nautical miles", 3704), ("3 yds.", 2.7432),
        ("1 000 m", 1000), ("1.125 in", 0.028575), ("6’", 1.8288), ("-2 m", -2),
    ],
)  # fmt: skip
def test_lengths_as_people_spell_them(text, metres):
    assert parse_length(text)[0] == pytest.approx(metres)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("50", "not a length"),
        ("nan m", "not a length"),
        ("2 m 3 yd", "not a length"),
        ("1 1/2 in", "not a length"),
        ("50 yrd", 'Did you mean "yd"'),
        ("1,000 yd", "could be 1000"),
    ],
)
def test_doubtful_lengths_are_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_length(text)


@pytest.mark.parametrize(
    ("text", "ground_m_per_mm", "unit"),
    [
        ("1 mm = 2 yd", 1.8288, "yd"),
        ('1" = 50 Yards', 1.8, "yd"),
        ("50 yd = 1 in", 1.8, "yd"),
        ("1 cm = 25 paces", 1.905, "paces"),
        ("1:1800", 1.8, "m"),
        ("1/1,800", 1.8, "m"),
    ],
)
def test_scales(text, ground_m_per_mm, unit):
    assert parse_scale(text) == (pytest.approx(ground_m_per_mm), unit)


def test_lengths_are_on_the_ground_unless_they_say_otherwise():
    assert table_length_mm("100 yd", 1.8288) == pytest.approx(50)
    assert table_length_mm('1" On Table', 1.8288) == pytest.approx(25.4)
    assert coordinate_mm("6'", "cm") == pytest.approx(1828.8)
    assert coordinate_mm("2,5", "in") == pytest.approx(63.5)


@given(st.integers(-(10**9), 10**9), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_country_s_spelling_gives_the_same_number(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_number(text) == cents / 100
