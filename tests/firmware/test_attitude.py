import gzip
from math import asin, atan2, degrees, radians, sin
from random import Random

import numpy as np
import pytest

from sightstick.traces.replay import replay
from sightstick.traces.trace_file import read_trace
from sightstick_fw.locate.navigator import Navigator
from sightstick_fw.settings import Settings
from tests.support.bare_stick import BareStick, stick_in_play
from tests.support.scoring import land_map
from tests.support.single_precision import import_locate

STANDARD = land_map("standard")
BIAS = (0.012, -0.008, 0.015)


def turn(navigator, seconds, degrees_per_s=0.0, bias=BIAS, seed=0):
    """On a turntable, with no tremor to give a pan away."""
    gauss = Random(seed).gauss
    for _ in range(round(seconds * 50)):
        gx, gy, gz = (gauss(part, 4.5e-4) for part in bias)
        force = (gauss(part, 4e-3) for part in (0, 0, 9.81))
        navigator.sample(0.02, gx, gy, gz + radians(degrees_per_s), *force)


def heading_deg(navigator):
    return degrees(atan2(navigator.sin, navigator.cos))


@pytest.mark.parametrize("dot_lit", [True, False])
@pytest.mark.parametrize("degrees_per_s", [1, -1, 0.25])
def test_a_slow_pan_is_not_taken_for_bias(dot_lit, degrees_per_s):
    navigator = Navigator(Settings())
    turn(navigator, 3)
    navigator.aiming = dot_lit
    turn(navigator, 10 / abs(degrees_per_s), degrees_per_s, seed=1)
    navigator.aiming = False
    turn(navigator, 20, seed=2)
    assert abs(heading_deg(navigator)) == pytest.approx(10, abs=0.2)


def test_a_bias_that_jumps_is_learnt_again_and_the_heading_distrusted():
    navigator = Navigator(Settings())
    turn(navigator, 3)
    turn(navigator, 70, bias=(0.012, -0.008, 0.02))
    assert navigator.at_rest
    assert not navigator.homed or navigator.heading_error_rad > abs(radians(heading_deg(navigator)))


@pytest.mark.parametrize("single", [False, True])
def test_a_long_rest_keeps_the_heading_while_the_chip_warms(single):
    navigator = (import_locate("navigator").Navigator if single else Navigator)(Settings())
    turn(navigator, 3)
    for step in range(10 if single else 60):
        turn(navigator, 30, bias=[part + 2e-5 * step for part in BIAS], seed=step)
    assert navigator.homed
    assert navigator.at_rest
    assert abs(heading_deg(navigator)) < 0.1


def test_after_ten_minutes_laid_down_one_post_is_enough():
    stick = stick_in_play(STANDARD, 3)
    stick.stand()
    stick.hand.lay_down(600)
    assert stick.stand(posts=1) == ""
    assert stick.error_mm < 8
    assert not stick.navigator.wants_second_post


def test_pitch_is_known_before_homing_for_the_beam_guard():
    stick = BareStick(STANDARD)
    stick.hand.move(0.6, pitch=radians(15))
    stick.hand.wait(0.3)
    stick.run()
    assert not stick.navigator.homed
    assert stick.navigator.pitch_sin == pytest.approx(sin(radians(15)), abs=0.06)


def test_a_stick_switched_on_in_the_hand_homes_only_when_laid_down():
    stick = BareStick(STANDARD)
    stick.stand((900, 600), posts=0)
    stick.hand.swing(40, 10)
    stick.hand.wait(3)
    assert stick.fix(stick.posts[0]) == "Not homed."
    stick.hand.rest_at_home(3)
    assert stick.stand() == ""
    assert stick.error_mm < 10
    assert degrees(asin(stick.navigator.pitch_sin)) == pytest.approx(degrees(stick.hand.pose.pitch), abs=1.5)


@pytest.mark.parametrize(
    ("name", "start_s", "end_s", "vqf_deg_per_min", "vqf_tilt_deg"),
    [("05_slow_rotation_breaks", 35.4, 178.8, 0.57, 0.34), ("24_tapping", 44.8, 165.5, 0.96, 0.61)],
)
def test_real_recordings_drift_no_more_than_under_vqf(
    outside_cases, name, start_s, end_s, vqf_deg_per_min, vqf_tilt_deg
):
    path = outside_cases / "imu" / f"broad_{name}.csv.gz"
    with gzip.open(path) as file:
        optical = np.loadtxt(file, delimiter=",", skiprows=1)
    lines = replay(STANDARD, read_trace(path), attitude=True)
    t_s = np.array([line["t_s"] for line in lines])
    w, x, y, z = np.array([line["q"] for line in lines]).T
    true_w, true_x, true_y, true_z = optical[np.searchsorted(optical[:, 0], t_s), 7:].T
    # The error, as seen from the room: its scalar part, and its part about the vertical.
    error = (w * true_w + x * true_x + y * true_y + z * true_z) + 1j * (
        z * true_w - w * true_z - x * true_y + y * true_x
    )
    before = np.nanmean(error[(t_s > start_s - 1) & (t_s < start_s)] ** 2)
    after = np.nanmean(error[(t_s > end_s) & (t_s < end_s + 2)] ** 2)
    drift = abs(np.degrees(np.angle(after / before))) * 60 / (end_s - start_s)
    tilt = np.degrees(2 * np.arccos(np.minimum(1, abs(error))))[(t_s > start_s) & (t_s < end_s)]
    assert round(drift, 2) <= vqf_deg_per_min
    assert np.sqrt(np.nanmean(tilt**2)) < vqf_tilt_deg + 0.1
