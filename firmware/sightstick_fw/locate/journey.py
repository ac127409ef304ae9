"""Dead reckoning from the last fix. It is good to a few centimetres: no fix, but a check on the next one."""

from cmath import rect

from .kalman import HEADING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .footing import Footing
    from .kalman import Kalman

_LEAST_SIGMA_MM = 8.0
_GATE_SIGMAS = 5.0


class Journey:
    def __init__(self, kalman: "Kalman", footing: "Footing") -> None:
        self._kalman, self._footing = kalman, footing
        self.start: complex | None = None  # home's place is not known
        self._slopes: list[tuple[int, complex]] = []

    def begin(self, start: "complex | None", slopes: "list[tuple[int, complex]]") -> None:
        """`slopes` say how that place moves with each state."""
        self.start, self._slopes = start, slopes
        self._footing.travel_mm, self._footing.travel_variance = 0j, 0.0

    def arrive(self, foot: "complex | None", beam: complex) -> bool:
        """Whether the journey could end where a first shot says. If so, it helps a stale heading a little."""
        kalman, old, self._slopes = self._kalman, self._slopes, []
        if self.start is None or foot is None:
            return True
        travel = self._travel_mm()
        miss = foot - self.start - travel
        slopes = old + [(HEADING, 1j * (travel + beam))]
        xx, _, yy = kalman.spread(slopes)
        variance = self._footing.travel_variance + _LEAST_SIGMA_MM**2
        if abs(miss) ** 2 > _GATE_SIGMAS**2 * (variance + xx + yy):
            return False
        if old and xx + yy > variance / 16:
            kalman.place(slopes, miss, variance, variance)
        return True

    def came_from_far_edge(self, y_mm: float, depth_mm: float) -> bool:
        """Turned half round, a table looks the same from its posts. But the way there from home does not."""
        travel = self._travel_mm()
        trusted = self._footing.travel_variance**0.5 < depth_mm / 4
        return trusted and abs(travel) > 50 and y_mm - travel.imag > 0.65 * depth_mm

    def _travel_mm(self) -> complex:
        return self._footing.travel_mm * rect(1, self._kalman.value[HEADING])
