from dataclasses import replace
from math import dist

import pytest

from sightstick.maps.model import Area
from tests.support.bare_stick import stick_in_play
from tests.support.scoring import land_map

WOOD = Area("Copse", "wood", ((900, 500), (1100, 500), (1100, 700), (900, 700)), 25.0, 15.0)
MAP = replace(land_map("standard"), hills=(), areas=(WOOD,), walls=())
OBSERVER = (450, 600)


@pytest.fixture
def stick():
    stick = stick_in_play(MAP)
    stick.stand(OBSERVER)
    return stick


def shoot_at(stick, x, y, height_mm=None):
    stick.hand.shoot("sight", x, y, height_mm)
    stick.run()
    return stick.umpire.ruling


def test_clear_blocked_and_too_close(stick):
    assert stick.sight((1300, 1000))["verdict"] == "clear"
    line = stick.sight((1400, 600))
    assert (line["verdict"], line["blocker"]) == ("blocked", "Copse")
    assert stick.umpire.ruling.blocked_at_mm == pytest.approx(450, abs=10)
    line = stick.sight((1350, 800))
    assert (line["verdict"], line["blocker"]) == ("marginal", "Copse")
    assert not stick.umpire.ruling.wants_second_post


def test_a_close_line_from_one_post_asks_for_another(stick):
    stick.stand(OBSERVER, posts=1)
    assert stick.sight((1350, 800))["verdict"] == "marginal"
    assert stick.umpire.ruling.advice == "FIX a second post"


def test_a_dot_on_the_trees_is_not_a_clear_line(stick):
    stick.table.marker = (1400, 600)
    ruling = shoot_at(stick, 1400, 600, height_mm=15)
    assert ruling.range_mm < 700
    assert (ruling.verdict, ruling.doubt) == ("marginal", "Dot may be on Copse")


def test_a_marker_just_inside_the_wood_is_seen_if_the_dot_is_high(stick):
    stick.table.marker = (910, 600)
    assert shoot_at(stick, 910, 600, height_mm=150).verdict == "clear"


@pytest.mark.parametrize(
    ("x", "y", "height_mm", "doubt"),
    [
        (450, 1100, None, "Dot off the table"),
        (450, 1100, 0, "Dot on the cloth"),
        (0, 0, None, "Dot on a post"),
    ],
)
def test_a_dot_that_missed_the_marker_gives_no_verdict(stick, x, y, height_mm, doubt):
    ruling = shoot_at(stick, x, y, height_mm)
    assert (ruling.verdict, ruling.doubt, ruling.advice) == ("marginal", doubt, "SIGHT again")


def test_a_dot_swung_away_during_the_shot_gives_no_verdict(stick):
    stick.navigator.begin_shot()
    stick.hand.swing(15)
    stick.run()
    assert stick.umpire.rule(400).doubt == "The dot wandered"


def test_with_no_fix_or_no_map_it_is_a_tape_measure(stick):
    stick.umpire.sight = None
    stick.stand((300, 300), posts=0)
    line = stick.sight((1200, 200))
    assert (line["verdict"], line["observer"], stick.umpire.ruling.gap_mm) == ("no-fix", None, None)
    assert line["range_mm"] == pytest.approx(dist((300, 300), (1200, 200)), abs=6)
    stick.sight((700, 1000))
    assert stick.umpire.ruling.gap_mm == pytest.approx(dist((1200, 200), (700, 1000)), abs=10)
    stick.stand((350, 300), posts=0)
    stick.sight((700, 1000))
    assert stick.umpire.ruling.gap_mm is None


def test_the_range_is_level_however_high_the_dot(stick):
    stick.table.marker = (450, 1150)
    assert shoot_at(stick, 450, 1150, height_mm=190).range_mm == pytest.approx(
        550, abs=8
    )  # along the beam it is 573


def test_a_verdict_is_withdrawn_if_the_second_post_disagrees(stick):
    stick.stand(OBSERVER, posts=1)
    assert stick.sight((1300, 1000))["verdict"] == "clear"
    stick.table.posts[1] = (1750, 0)
    assert stick.fix((1750, 0)).startswith("Shots disagree")
    assert stick.umpire.ruling.verdict == "no-fix"
