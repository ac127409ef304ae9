"""One reading of the laser, with the mean attitude while it was taken."""

from .attitude import rotate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .attitude import Attitude

AIM_SIGMA_MM = 2.7  # across the beam
RANGE_SIGMA_MM = 1.9  # along it: the laser, and what is left of the stick's lean and build
_MAX_WANDER_MM = 40.0  # twice a rod's width


class Shot:
    """Vectors are level, in the attitude's frame."""

    vector = 0j  # from the foot to the centre of the rod that was hit
    range_mm = 0.0  # its length
    height_mm = 0.0  # of the dot
    aim_sigma_mm = AIM_SIGMA_MM
    steady = True  # False if the dot wandered too far for the mean to tell what it hit

    def __init__(self, attitude: "Attitude", stand: int) -> None:
        self.stand = stand  # shots with the same number were taken from the same spot; -1 if on the move
        self._first = self._yaw = attitude.yaw
        self._tilt = attitude.tilt
        self._wander = 0.0
        self._yaw, self._tilt = self._yaw / 1000, self._tilt / 1000  # in case no sample comes

    def add(self, dt_s: float, yaw: complex, tilt: complex) -> None:
        """Takes twice the mean attitude over a sample."""
        self._yaw += yaw * dt_s
        self._tilt += tilt * dt_s
        self._wander = max(self._wander, abs(yaw - 2 * self._first))

    def finish(self, reach_mm: float, side_mm: float, up_mm: float) -> None:
        """Takes the rod's centre in the stick's frame."""
        length = abs(complex(abs(self._yaw), abs(self._tilt)))
        self.yaw, self.tilt = self._yaw / length, self._tilt / length
        self.vector, self.height_mm = rotate(self.yaw, self.tilt, complex(reach_mm, side_mm), up_mm)
        self.range_mm = abs(self.vector)
        wander_mm = self._wander * self.range_mm
        self.steady = wander_mm < _MAX_WANDER_MM
        self.aim_sigma_mm = max(AIM_SIGMA_MM, wander_mm / 4)
