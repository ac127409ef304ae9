from math import degrees, sin

import pytest

from sightstick.sim.chips.imu import ImuKind
from sightstick.sim.parts import FAULTS, Parts
from sightstick_fw.drivers.imu import BUS_FAULT, CLIPPED, OVERRUN
from tests.support.breadboard import Breadboard


class Reader(Breadboard):
    def __init__(self, parts=None, **settings):
        super().__init__(parts, **settings)
        self.samples = []
        self.read(0.3)

    def read(self, seconds):
        return self.poll(lambda: self.board.imu.poll(lambda *sample: self.samples.append(sample)), seconds)

    def level(self):
        self.hand.move(0.5, held=False, pitch=0.0, roll=0.0)
        self.read(0.7)
        self.samples.clear()

    def turn(self, degrees_, seconds):
        self.hand.move(seconds, held=False, heading=self.hand.pose.heading + degrees_ / degrees(1))

    @property
    def turned_deg(self):
        return degrees(sum(sample[0] * sample[3] for sample in self.samples))


@pytest.mark.parametrize(
    "kind",
    [
        ImuKind(freq_fine=20),
        ImuKind(freq_fine=-20, gyro_first=False),
        ImuKind(identity=0x6C, address=0x6A, fifo_words=438),
    ],
)
def test_a_quarter_turn_reads_ninety_degrees(kind):
    reader = Reader(Parts(imu=kind))
    reader.level()
    reader.turn(90, 1.0)
    assert reader.read(1.2) == []
    assert reader.turned_deg == pytest.approx(90, abs=0.02)
    assert all(0.018 < sample[0] < 0.031 for sample in reader.samples)


@pytest.mark.parametrize("axes", ["+x+y+z", "+y-x+z", "+x-y-z", "-z+y+x", "+y+z+x"])
def test_any_mounting_reads_in_the_sticks_frame(axes):
    reader = Reader(imu_axes=axes)
    pose = reader.hand.pose
    expected = [9.80665 * axis[2] for axis in pose.axes()]
    assert reader.samples[-1][4:] == pytest.approx(expected, abs=0.003)
    assert reader.samples[-1][4] == pytest.approx(9.80665 * sin(pose.pitch), abs=0.003)
    reader.level()
    reader.turn(-30, 0.5)
    reader.read(0.7)
    assert reader.turned_deg == pytest.approx(-30, abs=0.02)


def test_a_brisk_hand_does_not_clip_but_a_blow_is_reported():
    reader = Reader()
    reader.level()
    reader.turn(180, 0.4)  # peaks at 840 deg/s
    assert reader.read(0.6) == []
    for direction in (1, -1):
        reader.hand.knock(degrees=direction * 60)
        assert set(reader.read(0.3)) == {CLIPPED}
    assert reader.board.imu.ok


def test_a_two_second_stall_loses_nothing_and_a_longer_one_is_reported():
    reader = Reader()
    reader.level()
    reader.turn(90, 1.0)
    reader.board.clock.sleep_ms(2000)
    assert reader.read(0.1) == []
    assert reader.turned_deg == pytest.approx(90, abs=0.02)
    reader.board.clock.sleep_ms(3000)
    assert reader.read(0.5) == [OVERRUN]
    assert reader.board.imu.ok


@pytest.mark.parametrize(
    "mishap",
    [
        lambda reader: setattr(reader.circuit.imu, "failures", 1),
        lambda reader: setattr(reader.circuit.imu, "failures", 3),
        lambda reader: setattr(reader.circuit.imu, "corrupt_tags", 1),
        lambda reader: reader.circuit.imu.power_up(reader.circuit.now_us - 20_000),
    ],
    ids=["timeout", "timeouts", "parity", "brown-out"],
)
def test_a_mishap_is_reported_once_and_the_chip_restarted(mishap):
    reader = Reader()
    reader.level()
    mishap(reader)
    assert reader.read(1.2) == [BUS_FAULT]
    reader.turn(40, 0.5)
    assert reader.read(0.7) == []
    assert reader.turned_deg == pytest.approx(40, abs=0.02)


@pytest.mark.parametrize("fault", ["imu-missing", "imu-lsm6dsv", "imu-swapped", "imu-sda-grounded"])
def test_no_sample_comes_from_a_wrong_or_unreachable_chip(fault):
    reader = Reader(FAULTS[fault])
    reader.read(1)
    assert not reader.board.imu.ok and not reader.samples


def test_an_unplugged_chip_is_found_again():
    reader = Reader()
    reader.set_missing("imu")
    assert reader.read(1) == [BUS_FAULT] and not reader.board.imu.ok
    reader.set_missing()
    assert reader.read(0.6) == [] and reader.board.imu.ok
