"""Finds whole seconds in which the gyro holds steady. A hand's tremor never does; a slow, even pan may."""

_STEADY_RAD_S = 0.004
_SETTLE_S = 0.55  # for the hand to leave
_BLOCK_S = 0.95


class Rest:
    def __init__(self) -> None:
        self._flat, self._up = 0j, 0.0
        self.disturb()

    def disturb(self) -> None:
        self.steady_s = self._block_s = self._up_sum = 0.0
        self._flat_sum = 0j
        self._held = (0.0, 0j, 0.0)

    def feed(self, dt_s: float, flat: complex, up: float) -> "tuple[float, complex, float] | None":
        """Takes mean rates. At the end of each steady block, gives its length and its mean rates."""
        if abs(flat - self._flat) + abs(up - self._up) > _STEADY_RAD_S:
            self._flat, self._up = flat, up
            self.disturb()
            return None
        self._flat += (flat - self._flat) / 8
        self._up += (up - self._up) / 8
        self.steady_s += dt_s
        if self.steady_s < _SETTLE_S:
            return None
        # A reading counts only when the next is steady too, for a movement starts gently.
        (dt_s, flat, up), self._held = self._held, (dt_s, flat, up)
        block_s = self._block_s = self._block_s + dt_s
        self._flat_sum += flat * dt_s
        self._up_sum += up * dt_s
        if block_s < _BLOCK_S:
            return None
        block = (block_s, self._flat_sum / block_s, self._up_sum / block_s)
        self._block_s, self._flat_sum, self._up_sum = 0.0, 0j, 0.0
        return block
