"""The drivers on simulated chips with no app, called straight from a test."""

from random import Random

from sightstick import samples
from sightstick.maps.load import load_map
from sightstick.sim.cable import Cable
from sightstick.sim.circuit import Circuit
from sightstick.sim.direct_wire import DirectWire, build_board
from sightstick.sim.esp32 import Esp32
from sightstick.sim.flaws import Flaws
from sightstick.sim.hand import Hand
from sightstick.sim.parts import Parts
from sightstick.sim.table import Table
from sightstick_fw.settings import Settings

FRAME_MS = 20
BATTLEFIELD = load_map(samples.path("two-hills"))


class Flawless(Flaws):
    shot_s = 0.5

    def __init__(self):
        super().__init__(Random(0))

    def imu(self, true_sample, t_s):
        return true_sample

    def laser(self, true_range_mm):
        return round(true_range_mm)

    def shot_seconds(self):
        return self.shot_s


class Breadboard:
    def __init__(self, parts=None, first_tick_ms=2**30 - 1000, **changes):
        settings = Settings(changes)
        self.hand, self.flaws = Hand(Table(BATTLEFIELD), settings, Random(1)), Flawless()
        self.circuit = Circuit(self.hand, self.flaws, settings, parts or Parts())
        self.cable = Cable(Random(1))
        self.esp32 = Esp32(self.circuit, self.cable, first_tick_ms)
        self.state = self.esp32.state
        self.board = build_board(DirectWire(self), settings)

    def exchange(self, *call):
        reply = self.esp32.execute(*call)
        if not self.esp32.deep_asleep:
            self.circuit.advance_to(self.esp32.busy_until_us)
        self.esp32.refresh_state()
        return reply

    @property
    def t_s(self):
        return self.circuit.now_us / 1e6

    def poll(self, function, seconds, until=lambda: False):
        """Calls it once a frame, and returns whatever it gave other than None."""
        end_s, given = self.t_s + seconds, []
        while self.t_s < end_s and not until():
            given.append(function())
            self.board.clock.sleep_ms(FRAME_MS)
        return [value for value in given if value is not None]

    def set_missing(self, *parts):
        self.circuit.missing = set(parts)
        self.circuit.settle()
