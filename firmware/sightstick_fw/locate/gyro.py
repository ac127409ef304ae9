"""Keeps the gyro's errors in hand: learns its bias at rest, and counts how the heading goes stale."""

from .attitude import rotate
from .kalman import BIAS, HEADING, SCALE
from .rest import Rest

TYPE_CHECKING = False
if TYPE_CHECKING:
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
_LONG_JOURNEY_S = 8.0
_BLAME_S = 100.0
_NO_PAN_LASTS_S = 60.0


class Gyro:
    def __init__(self, kalman: "Kalman") -> None:
        self._kalman = kalman
        self._rest = Rest()
        self.flat_bias = 0j  # about x and y; the Kalman filter has z's
        self.at_rest = False
        self._flat_variance = 0.0
        self._yaw = self._tilt = 0j
        self._time_s = self._upright_s = self._turn_rad = self._tumble_rad = self._noise = 0.0

    def forget_rest(self) -> None:
        self._rest.disturb()
        self.at_rest = False

    def watch(
        self, dt_s: float, flat: complex, up: float, vertical: "tuple[complex, float]", fresh: bool
    ) -> bool:
        """Takes mean raw rates, and the stick's view of the vertical. True when a steady second was rest.

        With `fresh`, as at home, any steady rate is taken for the bias.
        """
        kalman = self._kalman
        net_flat, net_up = flat - self.flat_bias, up - kalman.value[BIAS]
        block = self._rest.feed(dt_s, flat, up)
        if not self._rest.steady_s:
            self.at_rest = False
        self._time_s += dt_s
        self._upright_s += dt_s * vertical[1]
        self._turn_rad += dt_s * vertical[1] * net_up
        if not self.at_rest:
            self._tumble_rad += dt_s * _dot(net_flat, vertical[0])
            self._noise += dt_s * (_NOISE + _SWING_NOISE * net_up * net_up)
        if not block:
            return False
        self.age()
        self.at_rest = self._learn(vertical, fresh, *block)
        return self.at_rest

    def follow(self, yaw: complex, tilt: complex, footing: "Footing") -> None:
        """On a long journey, blames the bias for a little of each correction of the tilt.

        A correction lags its cause by a few seconds, so it is taken back along the mean attitude of those.
        """
        share = max(0.05, 0.1 / footing.flight_s)
        self._yaw += (yaw - self._yaw) * share
        self._tilt += (tilt - self._tilt) * share
        if footing.flight_s > _LONG_JOURNEY_S:
            false_turn = 1j * footing.lean_rad / _BLAME_S
            flat, up = rotate(complex(self._yaw.real, -self._yaw.imag), -self._tilt, false_turn, 0.0)
            self.flat_bias += flat
            self._kalman.value[BIAS] += up

    def age(self, after_s: float = 0.0) -> bool:
        """Brings the Kalman filter up to date, if it is that far behind."""
        if self._time_s <= after_s:
            return False
        kalman = self._kalman
        kalman.drift(self._turn_rad, self._upright_s)
        kalman.widen(HEADING, self._noise + (_TUMBLE_SCALE * self._tumble_rad) ** 2)
        walk = self._time_s * (_BIAS_WALK_AT_REST if self.at_rest else _BIAS_WALK)
        kalman.widen(BIAS, walk)
        kalman.widen(SCALE, _SCALE_WALK * self._time_s)
        self._flat_variance += walk
        self._time_s = self._upright_s = self._turn_rad = self._tumble_rad = self._noise = 0.0
        return True

    def _learn(
        self, vertical: "tuple[complex, float]", fresh: bool, time_s: float, flat: complex, up: float
    ) -> bool:
        kalman, variance = self._kalman, _NOISE / time_s
        net_flat, net_up = flat - self.flat_bias, up - kalman.value[BIAS]
        pan = abs(complex(abs(net_flat), net_up))
        if fresh or pan > _REST_RAD_S + 4 * self._flat_variance**0.5:
            steady_s = self._rest.steady_s
            if abs(complex(abs(flat), up)) > MAX_BIAS_RAD_S or not (fresh or steady_s > _NO_PAN_LASTS_S):
                return False
            # The bias itself has jumped, and there is no telling for how long that has bent the heading.
            kalman.widen(HEADING, (2 * pan * steady_s) ** 2)
            kalman.start(BIAS, up, variance**0.5)
            self.flat_bias, self._flat_variance = flat, variance
            return True
        # The stick did not turn, so take back what the gyro said that it did.
        kalman.value[HEADING] -= time_s * (_dot(net_flat, vertical[0]) + net_up * vertical[1])
        kalman.drift(-time_s * vertical[1] * net_up, -time_s * vertical[1])
        kalman.update(((BIAS, 1.0),), net_up, variance)
        gain = self._flat_variance / (self._flat_variance + variance)
        self.flat_bias += gain * net_flat
        self._flat_variance *= 1 - gain
        return True


def _dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag
