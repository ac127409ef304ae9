from math import dist

import pytest

from sightstick.cli import main
from sightstick.link import Stick, connect
from sightstick.sim.player import Player
from sightstick.sim.stick import SimulatedStick
from sightstick.sim.table import Table
from tests.support.crooked import calibrated_games, crooked_stick, shoot_round
from tests.support.playing import TWO_HILLS, choose_in_menu, homed_stick, screen
from tests.support.replays import TWO_POSTS
from tests.support.scoring import land_map, true_verdicts


def start(stick):
    connect(stick.serial()).ask("calibrate", "start")


def test_a_crooked_stick_calibrates_itself_on_micropython_and_then_plays_true():
    with crooked_stick(1, micropython=True) as stick:
        choose_in_menu(stick, "Calibrate")
        shoot_round(stick)
        assert "Good. Saved." in screen(stick)
        saved = stick.store.read_json("calibration")
        assert saved["zero_mm"] == pytest.approx(-stick.flaws.laser_zero_mm, abs=2)
        assert abs(saved["pitch_rad"]) == pytest.approx(0.035, abs=0.012)
        stick.hand.rest_at_home(1)
        stick.run()
        stick.restart()
        stick.run(4)
        link, player = connect(stick.serial()), Player(stick.hand)
        for _ in range(3):
            (check,) = player.play(stick)
            assert dist(link.ask("status", {"after": 0})["rulings"][-1]["observer"], check.observer) < 12
            assert check.verdict in ("marginal", true_verdicts(TWO_HILLS)(check.observer, check.target))


def test_crooked_sticks_meet_the_goals_once_calibrated():
    """Too few lines to tell the marginal share, which the accuracy trial holds to its goal."""
    accuracy = calibrated_games(land_map("standard"), range(5), 1)
    assert accuracy.p95_mm[0] <= TWO_POSTS[0]
    assert accuracy.p95_mm[1] <= TWO_POSTS[1]
    assert accuracy.counts["wrong"] == accuracy.counts["no-fix"] == 0


def test_a_calibration_that_is_no_better_or_poor_is_not_saved():
    with crooked_stick(2) as stick:
        start(stick)
        shoot_round(stick)
        first = stick.store.read_json("calibration")
        stick.hand.rest_at_home(0.5)
        stick.hand.tap("mode", 1.5)
        stick.hand.wait(3)
        stick.run()
        start(stick)
        shoot_round(stick)
        assert "No better" in screen(stick)
        stick.table.posts[2] = (1760, 1200)
        start(stick)
        shoot_round(stick)
        assert "Poor" in screen(stick)
        assert stick.store.read_json("calibration") == first


def test_lifting_the_foot_starts_the_round_again():
    with homed_stick() as stick:
        start(stick)
        stick.hand.place(500, 500)
        for post in (0, 0), (0, 0), (1800, 0):
            stick.hand.fix(post)
        stick.run()
        assert "3 of 9" in screen(stick)
        stick.hand.lift()
        stick.run()
        assert "The foot moved." in screen(stick)


def test_with_no_map_it_says_what_it_needs():
    with SimulatedStick(Table(TWO_HILLS)) as stick:
        stick.run(4)
        start(stick)
        stick.run(0.5)
        assert "First choose a map" in screen(stick)


def test_the_command_guides_shows_and_forgets(tmp_path, capsys):
    port = ["--port", f"sim://{tmp_path}?play&speed=20"]
    assert main(["calibrate", *port]) == 0
    assert "Saved." in capsys.readouterr().out
    assert main(["calibrate", "--show", *port]) == 0
    assert "Gyro scale" in capsys.readouterr().out
    assert main(["calibrate", "--forget", *port]) == 0
    assert "no calibration" in capsys.readouterr().out


def test_a_grade_dismissed_before_the_laptop_saw_it_still_counts_as_saved(monkeypatch, capsys):
    ask = Stick.ask

    def too_late(stick, name, value=None):
        status = ask(stick, name, value)
        if name == "calibrate" and status["result"]:
            ask(stick, name, "stop")
            return ask(stick, name, "status")
        return status

    monkeypatch.setattr(Stick, "ask", too_late)
    assert main(["calibrate", "--port", "sim://?play&speed=20"]) == 0
    assert "\nSaved.\nLaser zero" in capsys.readouterr().out
