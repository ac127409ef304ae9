"""Keeps the gyro's errors in hand: learns its bias at rest, and counts how the heading goes stale."""

from .attitude import rotate
from .kalman import BIAS, HEADING, SCALE
from .rest import Rest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .attitude import Attitude
    from .footing import Footing
    from .kalman import Kalman

MAX_BIAS_RAD_S = 0.12  # the datasheet allows 3°/s on each axis
_NOISE = 2e-8  # rad²/s, the datasheet's worst
_BIAS_WALK = 1e-10  # (rad/s)² per second, in a warm hand
_BIAS_WALK_AT_REST = 1e-11
_SCALE_WALK = 2e-11  # per second
_SWING_NOISE = 1e-7  # rad² per second at 1 rad/s
_TUMBLE_SCALE = 0.012  # the scale errors about x and y are never learnt
_REST_RAD_S = 0.0007  # a steady rate further than this from the bias, and beyond doubt, is a pan
_NO_PAN_LASTS_S = 60.0
_LONG_JOURNEY_S = 8.0
_BLAME_S = 100.0
_AGE_S = 1.5


class Gyro:
    """Rates come here with the bias already taken off."""

    def __init__(self, kalman: "Kalman") -> None:
        self._kalman = kalman
        self._rest = Rest()
        self.at_rest = False
        self._flat_bias = self._yaw = self._tilt = 0j  # the Kalman filter has the bias about z
        self._flat_variance = 0.0
        self._time_s = self._upright_s = self._turn_rad = self._tumble_rad = self._noise = 0.0
        self.trim()

    def trim(self) -> None:
        """Puts what has been learnt into effect."""
        self.bias_x, self.bias_y = self._flat_bias.real, self._flat_bias.imag
        self.bias_z, self.gain = self._kalman.value[BIAS], 1 + self._kalman.value[SCALE]

    def forget_rest(self) -> None:
        self._rest.disturb()
        self.at_rest = False

    def watch(self, dt_s: float, flat: complex, up: float, attitude: "Attitude", fresh: bool) -> bool:
        """True when a steady second was rest. With `fresh`, as at home, any steady rate is the bias."""
        block = self._rest.feed(dt_s, flat + self._flat_bias, up + self.bias_z)
        if not self._rest.steady_s:
            self.at_rest = False
        flat_rad, upright_s = _about_vertical(attitude, flat, dt_s)
        self._time_s += dt_s
        self._upright_s += upright_s
        self._turn_rad += upright_s * up
        if not self.at_rest:
            self._tumble_rad += flat_rad
            self._noise += dt_s * (_NOISE + _SWING_NOISE * up * up)
        if block or self._time_s > _AGE_S:
            self.age()
        if block:
            self.at_rest = self._learn(attitude, fresh, *block)
        return bool(block) and self.at_rest

    def follow(self, attitude: "Attitude", footing: "Footing") -> None:
        """On a long journey, blames the bias for a little of each correction of the tilt.

        A correction lags its cause by a few seconds, so it is taken back along the mean attitude of those.
        """
        share = max(0.05, 0.1 / footing.flight_s)
        self._yaw += (attitude.yaw - self._yaw) * share
        self._tilt += (attitude.tilt - self._tilt) * share
        if footing.flight_s > _LONG_JOURNEY_S:
            false_turn = 1j * footing.lean_rad / _BLAME_S
            flat, up = rotate(complex(self._yaw.real, -self._yaw.imag), -self._tilt, false_turn, 0.0)
            self._flat_bias += flat
            self._kalman.value[BIAS] += up

    def heading_sigma_rad(self) -> float:
        """Counts the turn that `age` has yet to, which can matter within a second."""
        heading, turn = self._kalman.covariance[HEADING], self._turn_rad
        by_turn = turn * (2 * heading[SCALE] + turn * self._kalman.covariance[SCALE][SCALE])
        return abs(heading[HEADING] + by_turn) ** 0.5

    def age(self) -> None:
        """Brings the Kalman filter up to date."""
        kalman = self._kalman
        kalman.drift(self._turn_rad, self._upright_s)
        kalman.widen(HEADING, self._noise + (_TUMBLE_SCALE * self._tumble_rad) ** 2)
        walk = self._time_s * (_BIAS_WALK_AT_REST if self.at_rest else _BIAS_WALK)
        kalman.widen(BIAS, walk)
        kalman.widen(SCALE, _SCALE_WALK * self._time_s)
        self._flat_variance += walk
        self._time_s = self._upright_s = self._turn_rad = self._tumble_rad = self._noise = 0.0

    def _learn(self, attitude: "Attitude", fresh: bool, time_s: float, flat: complex, up: float) -> bool:
        """Takes the mean raw rates of a steady second. False if that was a pan."""
        kalman, variance = self._kalman, _NOISE / time_s
        net_flat, net_up = flat - self._flat_bias, up - kalman.value[BIAS]
        pan = abs(complex(abs(net_flat), net_up))
        if fresh or pan > _REST_RAD_S + 4 * self._flat_variance**0.5:
            steady_s = self._rest.steady_s
            if abs(complex(abs(flat), up)) > MAX_BIAS_RAD_S or not (fresh or steady_s > _NO_PAN_LASTS_S):
                return False
            # The bias itself has jumped, and there is no telling for how long that has bent the heading.
            kalman.widen(HEADING, (2 * pan * steady_s) ** 2)
            kalman.start(BIAS, up, variance**0.5)
            self._flat_bias, self._flat_variance = flat, variance
            return True
        # The stick did not turn, so take back what the gyro said that it did.
        flat_rad, upright_s = _about_vertical(attitude, net_flat, time_s)
        kalman.value[HEADING] -= flat_rad + upright_s * net_up
        kalman.drift(-upright_s * net_up, -upright_s)
        kalman.update(((BIAS, 1.0),), net_up, variance)
        gain = self._flat_variance / (self._flat_variance + variance)
        self._flat_bias += gain * net_flat
        self._flat_variance *= 1 - gain
        return True


def _about_vertical(attitude: "Attitude", flat: complex, time_s: float) -> "tuple[float, float]":
    """How far these rates about x and y turn the heading in that time, and how far 1 rad/s about z does."""
    tilt = attitude.tilt
    untilt = complex(tilt.real, -tilt.imag)
    return 2 * time_s * (attitude.yaw * flat * untilt).imag, time_s * (1 - 2 * (tilt * untilt).real)
