"""Watches the foot's velocity, which is zero while it stands, however the stick swings.

A steady drift in that velocity is an error of tilt, or of the accelerometer's offset, and corrects them.
A sudden change is a lift, a slide or a knock. While the foot is carried the tilt coasts on the gyro,
and the velocity adds up to a rough measure of the journey.
"""

from .attitude import rotate, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .attitude import Attitude

GRAVITY = 9.81
# Variances, in metres and seconds.
_STANDING = 9e-6  # of a standing foot's velocity
_LEVER = 4e-6  # of the IMU's place on the stick, which matters in a swing
_CARRIED = 1.5  # of a carried foot's velocity
_LEAN_PER_S = 5e-5  # of the acceleration that a wrong tilt fakes
_LEAN_PER_TUMBLE = 6e-3  # and per second at 1 rad/s of roll or pitch
_LEAN_PER_SWING = 1e-3  # or of yaw
_GATE = 25.0  # five sigma
_TRAVEL_MM_S3 = 0.5  # a journey's error grows with the cube of its time
_TRAVEL_SCALE = 0.012
_FAR_FROM_LEVEL = 0.12  # sin(14° / 2)
_CALM_M_S2 = 0.12
_LANDED_S = 0.25
_SURELY_LANDED_S = 1.15


class Footing:
    def __init__(
        self, attitude: "Attitude", imu_m: "tuple[complex, float]", offset: complex, sigma: float
    ) -> None:
        self._attitude, self._imu_m = attitude, imu_m
        self.offset = offset  # of the accelerometer's x and y, m/s²
        self._offset_variance = sigma * sigma
        self._gravity = GRAVITY
        self.restart()

    def restart(self) -> None:
        """To follow `Attitude.level`."""
        self.standing = True
        self.lean_rad = 0j  # the last correction
        self.travel_mm, self.travel_variance = 0j, 0.0  # since whoever reads them last cleared them
        self._velocity = self._before = self._steady = self._by_velocity = self._flight_mm = 0j
        self._climb = self._climb_before = self._steady_up = self._calm_s = self.flight_s = 0.0
        self._by_lean = -1 + 0j  # how an error of the offset shows in the lean, and in the velocity
        self._covariance = (0.01, 0.0, 0.1)  # of velocity and lean, on each axis
        self._lever, self._lever_up = rotate(self._attitude.yaw, self._attitude.tilt, *self._imu_m)
        self._clear()

    def _clear(self) -> None:
        self._flat = self._flat_twice = 0j
        self._up = self._up_twice = 0.0
        self._yaw, self._tilt = self._attitude.yaw / 2, self._attitude.tilt / 2  # the ends count half

    def push(self, dt_s: float, half_s: float, ax: float, ay: float, az: float) -> None:
        """Follows each turn. Sums the force in the stick's frame, once and twice over time."""
        flat, up = complex(ax, ay) * half_s, az * half_s
        midway, midway_up = self._flat + flat, self._up + up
        self._flat, self._up = midway + flat, midway_up + up
        self._flat_twice += midway * dt_s
        self._up_twice += midway_up * dt_s
        self._yaw += self._attitude.yaw
        self._tilt += self._attitude.tilt

    def check(self, dt_s: float, tumble: float, swing: float) -> bool:
        """Ends a stretch of pushes, given the squared rates in it. True if the foot has just moved."""
        attitude, was_standing = self._attitude, self.standing
        velocity, climb = self._mean_velocity(dt_s)
        vv, vl, ll = self._covariance
        ll += dt_s * (_LEAN_PER_S + _LEAN_PER_TUMBLE * tumble + _LEAN_PER_SWING * swing)
        vv += dt_s * (2 * vl + dt_s * ll)
        vl += dt_s * ll
        heading = attitude.yaw * attitude.yaw
        if abs(attitude.tilt) > _FAR_FROM_LEVEL:  # the offset no longer simply turns with the heading
            self._by_velocity, self._by_lean = 0j, -heading
        by_velocity = self._by_velocity + (self._by_lean + heading) * dt_s
        by_offset = self._offset_variance * abs(by_velocity) ** 2
        noise = _STANDING + _LEVER * (tumble + swing)
        speed_squared = abs(velocity) ** 2 + climb * climb
        self.standing = speed_squared < _GATE * (vv + by_offset + noise)
        if not (was_standing and self.standing):
            self.flight_s += dt_s
            self._flight_mm += 1000 * dt_s * velocity
            calm_s = self._calm(dt_s, velocity, climb)
            if calm_s > _SURELY_LANDED_S and not self.standing:
                vv, ll = vv + speed_squared, ll + abs(self._steady) ** 2 + self._steady_up**2
                self.standing = True
            self.standing = self.standing and calm_s > _LANDED_S
            if self.standing:
                self._land(velocity)
            else:
                noise = _CARRIED

        to_velocity, to_lean = vv / (vv + noise), vl / (vv + noise)
        self._covariance = (vv - to_velocity * vv, vl - to_velocity * vl, ll - to_lean * vl)
        self._by_velocity = by_velocity - to_velocity * by_velocity
        self._by_lean -= to_lean * by_velocity
        slip, lean = to_velocity * velocity, to_lean * velocity
        drift = lean
        if self.standing and by_offset:
            share = by_offset / (by_offset + vv + noise)
            offset = share * velocity / by_velocity
            self._offset_variance += dt_s * 1e-7 - share * self._offset_variance
            self.offset += offset
            slip += self._by_velocity * offset
            lean += self._by_lean * offset
            drift = lean + heading * offset
        # The velocity that was measured is that of half a stretch ago.
        self._velocity -= slip + drift * dt_s / 2
        self._climb -= (to_velocity + to_lean * dt_s / 2) * climb
        self._gravity += to_lean * climb
        self._before, self._climb_before = velocity - slip, climb - to_velocity * climb
        self.lean_rad = lean / GRAVITY
        attitude.right(self.lean_rad)
        self._lever -= self.lean_rad * self._lever_up
        self._clear()
        return was_standing and not self.standing

    def _land(self, velocity: complex) -> None:
        """What velocity is left is error, which grew more or less steadily on the way."""
        false_mm = 500 * self.flight_s * velocity
        self.travel_mm += self._flight_mm - false_mm
        for sigma_mm in _TRAVEL_MM_S3 * self.flight_s**3, _TRAVEL_SCALE * self._flight_mm, false_mm / 3:
            self.travel_variance += abs(sigma_mm) ** 2
        self.flight_s, self._calm_s, self._flight_mm = 0.0, 0.0, 0j

    def _calm(self, dt_s: float, velocity: complex, climb: float) -> float:
        """How long the foot's acceleration has held steady, which it never does in a hand."""
        flat, up = (velocity - self._before) / dt_s, (climb - self._climb_before) / dt_s
        self._calm_s += dt_s
        if abs(flat - self._steady) + abs(up - self._steady_up) > _CALM_M_S2:
            self._steady, self._steady_up, self._calm_s = flat, up, 0.0
        return self._calm_s

    def _mean_velocity(self, dt_s: float) -> "tuple[complex, float]":
        """The IMU's over the stretch, less what swinging and leaning on the foot account for."""
        attitude, half_s = self._attitude, dt_s / 2
        yaw, tilt = unit(self._yaw - attitude.yaw / 2, self._tilt - attitude.tilt / 2)
        gain, gain_up = rotate(yaw, tilt, self._flat - self.offset * dt_s, self._up)
        moved, risen = rotate(yaw, tilt, self._flat_twice - self.offset * (dt_s * half_s), self._up_twice)
        lever, lever_up = rotate(attitude.yaw, attitude.tilt, *self._imu_m)
        velocity = self._velocity + (moved - lever + self._lever) / dt_s
        climb = self._climb + (risen - lever_up + self._lever_up) / dt_s - self._gravity * half_s
        self._lever, self._lever_up = lever, lever_up
        self._velocity += gain
        self._climb += gain_up - self._gravity * dt_s
        return velocity, climb
