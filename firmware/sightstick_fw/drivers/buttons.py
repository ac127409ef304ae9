"""The three buttons, each of which pulls its pin to ground."""

from ..compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIX = const(1)
SIGHT = const(2)
MODE = const(4)
WIRES = ("fix", "sight", "mode")  # in the order of their bits
_BOUNCE_MS = const(30)


class Buttons:
    def __init__(self, fix: "Any", sight: "Any", mode: "Any", clock: "Any") -> None:
        self._fix, self._sight, self._mode = fix, sight, mode
        self._clock = clock
        self._down = 0
        self._changed_at = clock.ticks_add(clock.ticks_ms(), -_BOUNCE_MS)

    def poll(self) -> int:
        """The buttons that are down. A change counts at once, and the bounces after it do not."""
        down = (self._fix() | self._sight() << 1 | self._mode() << 2) ^ 7
        if down != self._down:
            now = self._clock.ticks_ms()
            if not 0 <= self._clock.ticks_diff(now, self._changed_at) < _BOUNCE_MS:
                self._down, self._changed_at = down, now
        return self._down
