"""Scenarios and tables as people save them, and what they are told when one is wrong."""

import pytest

from sightstick.errors import SightstickError
from sightstick.naval.odds import Lookout
from sightstick.naval.scenario import MAX_UNITS, load_scenario
from sightstick.naval.tables import estimated_tables, load_tables, save_tables
from tests.support.naval import BLUE, CASES, RED, scenario, write_scenario

CLEAN = "visibility,observer,A,F\n100,A,16700,900\n100,F,12000,800\n7.5,A,1500,90\n7.5,F,1200,0\n"


def tables_from(folder, text):
    (folder / "own.csv").write_bytes(text.encode())
    return load_tables(folder / "own.csv")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My tables,,,\n,,,\n" + CLEAN.replace("7.5,A", ",,,\n7.5,A"),
        "Visibility;Observer;A;F;\n100%;a;16.700;900;\n100%;f;12.000;800;\n7,5%;a;1.500;90;\n7,5%;f;1.200;0;\n",
        'observer,visibility,F,A,Notes\nF,7.5,0,"1,200",fog\n'
        'A,7.5,90,"1,500",\nA,100,900,16700.0,\nF,100,800,12 000,\n',
        CLEAN.replace("100,F", ",F").replace("7.5,F", ",F"),
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, saved):
    tables = tables_from(tmp_path, saved)
    assert tables.yards == tables_from(tmp_path, CLEAN).yards
    assert (tables.ladder, tables.yards[100, "A"], tables.estimated) == (
        [7.5, 100],
        {"A": 16700, "F": 900},
        False,
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1500", "", "line 4, column A: a hole at visibility 7.5, observer A, target A. Allowed: yards"),
        (",800", "", "a hole at visibility 100, observer F, target F"),
        (
            "7.5,F,1200,0\n",
            "",
            "no row for visibility 7.5, observer F. Each of 100, 7.5 needs a row for each of A, F",
        ),
        ("7.5,F", "7.5,A", "line 5: a second row"),
        ("1500", "nan", "not a number"),
        ("1500", "-5", "Allowed: yards from 0"),
        ("observer,", "who,", "the header lacks observer"),
        ("A,F\n", "A,a\n", "two columns"),
    ],
)
def test_a_faulty_table_is_named(tmp_path, old, new, message):
    with pytest.raises(SightstickError, match="own.csv.*" + message):
        tables_from(tmp_path, CLEAN.replace(old, new))


def test_the_estimate_follows_the_horizon_and_is_one_until_it_is_overtyped(tmp_path):
    save_tables(estimated_tables(), tmp_path / "own.csv")
    tables = load_tables(tmp_path / "own.csv")
    assert tables.estimated and tables.ladder == [2, 5, 10, 25, 50, 75, 100]
    assert tables.yards[50, "A"]["E"] == pytest.approx(1.17 * (70**0.5 + 13**0.5) * 2025.4 / 2, abs=5)
    overtyped = (tmp_path / "own.csv").read_text("utf-8").replace("100,A,39650", "100,A,39000")
    assert "estimate in 48 of 49 rows" in tables_from(tmp_path, overtyped).note
    assert not tables_from(tmp_path, overtyped.replace("0\n", "1\n")).estimated


def test_a_surfaced_submarine_is_class_e_whatever_its_size(tmp_path):
    units = [BLUE, RED | {"kind": "submarine", "size": "C"}]
    odds = Lookout(*scenario(tmp_path, units, {"tables": None}, visibility=100)).searches()
    assert [one.max_range_yd for one in odds] == [28_370] * 2


@pytest.mark.parametrize("division", ["blue 1", "Red 1", "Blue", "RED"])
def test_a_division_may_not_be_mistaken_for_a_unit_or_a_side(tmp_path, division):
    with pytest.raises(SightstickError, match=f'call it "{division} Division"'):
        scenario(tmp_path, [BLUE | {"division": division}, RED])


def test_any_ladder_and_classes(tmp_path):
    tables_from(tmp_path, CLEAN)
    units = [BLUE | {"size": "f"}, RED | {"speed_kt": 25}]
    odds = Lookout(*scenario(tmp_path, units, {"tables": "own.csv"}, visibility="7,5 %")).searches()
    assert [(one.table, one.max_range_yd, one.chance) for one in odds] == [(100, 12000, 75), (7.5, 90, 0)]


def test_a_scenario_as_people_type_it(tmp_path):
    clean = (CASES / "night-75.toml").read_text()
    (tmp_path / "made-up-tables.csv").write_text((CASES / "made-up-tables.csv").read_text())
    typed = "\ufeff" + clean.replace("\n", "\r\n").replace("speed_kt", "Speed_Kt").replace('"ship"', '"Ship"')
    typed = typed.replace('["Red 5"', '["RED 5"').replace("20 yd", "20 Yards").replace("1800,", '"180 cm",')
    (tmp_path / "typed.toml").write_bytes(typed.encode())
    expected = Lookout(*load_scenario(CASES / "night-75.toml")).searches()
    assert Lookout(*load_scenario(tmp_path / "typed.toml")).searches() == expected


@pytest.mark.parametrize(
    ("red", "top", "conditions", "message"),
    [
        ({}, {}, {"visibility": 60}, "visibility 60 is not on the ladder. Allowed: 100, 75, 74, 50"),
        ({"size": "Q"}, {}, {}, 'unit "Red 1", size: unknown class "Q". Allowed: A, C, E, periscope'),
        ({"size": None}, {}, {}, 'needs a "size". Allowed: A, C, E'),
        (
            {"cued": ["Bleu 1"]},
            {},
            {},
            'unknown unit "Bleu 1". Did you mean "Blue 1". Allowed: Blue 1, Red 1',
        ),
        ({"contacts": ["Ghost"]}, {}, {}, 'contacts: unknown unit "Ghost"'),
        ({"kind": "boat"}, {}, {}, "Allowed: ship, submarine, periscope, aircraft"),
        ({"crew": "elite"}, {}, {}, "Allowed: recruit, novice"),
        ({"speed": 5}, {}, {}, 'Did you mean "speed_kt"'),
        ({"speed_kt": -1}, {}, {}, "at least 0"),
        ({"course": "nan"}, {}, {}, "not a number"),
        ({"at": [1e9, 0]}, {}, {}, "the limit is 1000 m"),
        ({"name": "blue 1"}, {}, {}, "another unit has this name"),
        ({"name": "Red\u001b[2J"}, {}, {}, "printable"),
        ({"side": "BLUE"}, {}, {}, "two sides"),
        ({}, {"format": 2}, {}, "format 2 is newer"),
        ({}, {"scale": None}, {}, '"scale" is missing'),
        ({}, {}, {"feather_chance": 101}, "at most 100"),
    ],
)
def test_a_faulty_scenario_is_named(tmp_path, red, top, conditions, message):
    with pytest.raises(SightstickError, match="scenario.toml.*" + message):
        scenario(tmp_path, [BLUE, RED | red], top, **conditions)


def test_a_class_that_the_rules_call_for_must_be_in_the_tables(tmp_path):
    tables_from(tmp_path, CLEAN)
    with pytest.raises(SightstickError, match=r'no rows for class "E"\. Allowed: A, F'):
        scenario(
            tmp_path, [BLUE, RED | {"kind": "submarine", "size": None}], {"tables": "own.csv"}, visibility=100
        )


def test_too_many_units_are_refused(tmp_path):
    path = write_scenario(tmp_path, [BLUE] + [RED | {"name": f"Red {n}"} for n in range(MAX_UNITS)])
    with pytest.raises(SightstickError, match=f"the limit is {MAX_UNITS}"):
        load_scenario(path)
