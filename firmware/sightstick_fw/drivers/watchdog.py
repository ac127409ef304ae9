"""The ESP32's watchdog, which cannot be stopped once started, even by a soft reset."""

from ..compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DAY_MS = const(86_400_000)


class Watchdog:
    def __init__(self, machine: "Any") -> None:
        self._machine = machine
        self._timer: Any = None

    def start(self, timeout_ms: int) -> None:
        self._timer = self._machine.WDT(timeout=timeout_ms)

    def feed(self) -> None:
        if self._timer:
            self._timer.feed()

    def stretch(self) -> None:
        """Leaves the REPL and mpremote in peace after the program stops."""
        self.start(DAY_MS)  # even if not started here: it may be running from before a soft reset
        self.feed()
